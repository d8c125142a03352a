import { foldUnit } from '../text/fold.js';

export const HAN = 0;
export const DIGIT = 1;
export const LETTER = 2;
const NUMERAL = 3;
export const MARK = 4;

/** Stands before and after a text. */
export const EDGE = 0;

const NUMERALS = '〇零一二三四五六七八九十百千万两';
/** Each group is read as its first character. */
const ALIKE = ['“「『‘', '”」』’', '《〈', '》〉', '[【〔', ']】〕', '·•・‧', '-—–―~～', '|丨│'];

/** The unit that the features see: folded, with one digit for all digits and one letter for each case. */
export const PLAIN_UNITS = new Uint16Array(0x10000);
/** By plain unit. */
export const CHARACTER_KINDS = new Uint8Array(0x10000).fill(MARK);

for (let unit = 0; unit < PLAIN_UNITS.length; unit++) {
  const folded = foldUnit(unit);
  if (folded >= 0x30 && folded <= 0x39) PLAIN_UNITS[unit] = 0x30;
  else if (folded >= 0x41 && folded <= 0x5a) PLAIN_UNITS[unit] = 0x41;
  else if (folded >= 0x61 && folded <= 0x7a) PLAIN_UNITS[unit] = 0x61;
  else PLAIN_UNITS[unit] = Math.max(folded, 0x20);
}
for (const group of ALIKE) {
  for (const character of group) PLAIN_UNITS[character.charCodeAt(0)] = group.charCodeAt(0);
}
// The surrogates are those of the ideographic planes, whose rare characters stand mostly in village names.
CHARACTER_KINDS.fill(HAN, 0x3400, 0xa000).fill(HAN, 0xd840, 0xd8c0).fill(HAN, 0xdc00, 0xe000);
CHARACTER_KINDS[0x30] = DIGIT;
CHARACTER_KINDS[0x41] = CHARACTER_KINDS[0x61] = LETTER;
for (const numeral of NUMERALS) CHARACTER_KINDS[numeral.charCodeAt(0)] = NUMERAL;

const HAN_PATTERN = /[\u2e80-\u2fdf\u3400-\u9fff\ud840-\ud8bf\uf900-\ufaff]/;

export function hasHan(text: string): boolean {
  return HAN_PATTERN.test(text);
}

/** The most characters that are labelled together. */
export const MAX_RUN_LENGTH = 512;

/** Where the run that begins at `start` ends: after its sentence, or failing that at a mark, within the limit. */
export function endOfRun(text: string, start: number): number {
  const limit = Math.min(text.length, start + MAX_RUN_LENGTH);
  for (let at = start; at < limit; at++) {
    const unit = text.charCodeAt(at);
    if (unit === 0x3002 || unit === 0x0a) return at + 1;
  }
  if (limit === text.length) return limit;
  for (let end = limit; end > start + MAX_RUN_LENGTH / 2; end--) {
    if (CHARACTER_KINDS[PLAIN_UNITS[text.charCodeAt(end - 1)]] === MARK) return end;
  }
  return limit;
}
