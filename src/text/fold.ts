// The character table alone loads in a millisecond; OpenCC's converter takes longer than a whole `lookup`.
import traditionalToSimplified from 'opencc-js/dict/TSCharacters';

/** Radicals that PDFs and some sites print for the character; NFKC has no mapping for these. */
const RADICAL_LOOK_ALIKES =
  '⺟母⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑长⻒长⻓长⻔门⻘青⻙韦⻚页⻛风⻜飞⻝食⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻬齐⻮齿⻰龙⻳龟⼾户';
/** Variant forms common in place names that OpenCC's table leaves alone. */
const VARIANTS = '峯峰裡里裏里祕秘牀床羣群';

/** NFKC is applied to these ranges only: elsewhere it damages º and ″, which coordinates need. */
const COMPATIBILITY_RANGES = [
  [0x2e80, 0x2fd5], // radicals
  [0xf900, 0xfad9], // compatibility ideographs
  [0xfe50, 0xfe6b], // small punctuation
  [0xff01, 0xff5e], // full-width ASCII
];

const FOLDED_UNIT = buildTable();

function buildTable(): Uint16Array {
  const table = new Uint16Array(0x10000);
  for (let unit = 0; unit < table.length; unit++) table[unit] = unit;
  for (const pair of traditionalToSimplified.split('|')) {
    if (pair.length === 3) table[pair.charCodeAt(0)] = pair.charCodeAt(2);
  }
  for (const [first, last] of COMPATIBILITY_RANGES) {
    for (let unit = first; unit <= last; unit++) {
      const plain = String.fromCharCode(unit).normalize('NFKC');
      if (plain.length === 1) table[unit] = table[plain.charCodeAt(0)];
    }
  }
  const pairs = `${RADICAL_LOOK_ALIKES}${VARIANTS}\u3000 \u00a0 \t `;
  for (let at = 0; at < pairs.length; at += 2) table[pairs.charCodeAt(at)] = pairs.charCodeAt(at + 1);
  // Follow chains, so that folding twice changes nothing.
  for (let unit = 0; unit < table.length; unit++) table[unit] = table[table[table[unit]]];
  return table;
}

export function foldUnit(codeUnit: number): number {
  return FOLDED_UNIT[codeUnit];
}

/**
 * The text in simplified script with half-width letters, digits and punctuation, one code unit for one, so that
 * offsets carry over. For matching only: it also turns 乾潭 into 干潭.
 */
export function foldText(text: string): string {
  let at = 0;
  while (at < text.length && FOLDED_UNIT[text.charCodeAt(at)] === text.charCodeAt(at)) at++;
  if (at === text.length) return text;
  const bytes = Buffer.allocUnsafe(text.length * 2);
  for (at = 0; at < text.length; at++) {
    const unit = FOLDED_UNIT[text.charCodeAt(at)];
    bytes[2 * at] = unit;
    bytes[2 * at + 1] = unit >> 8;
  }
  return bytes.toString('utf16le');
}

/** Equal for two spellings of one name: script, width, case, spaces, quotes and middle dots make no difference. */
export function nameKey(name: string): string {
  return foldText(name)
    .replace(/[\s\u200b-\u200d·•・‧"'“”‘’「」『』《》]/g, '')
    .toLowerCase();
}
