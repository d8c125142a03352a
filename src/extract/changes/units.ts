import type { Mention, Span } from '../../domain/mention.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { looksLikeName } from '../../spatial/relations/recover-names.js';

/** A place as a notice names it. Offsets are into the block. */
export interface Unit extends Span {
  /** Folded. */
  name: string;
  /** Set where it may stand in another block than its act, as in a table. */
  blockIndex?: number;
}

/** One sentence of a block, with every aside in brackets blanked out. */
export interface Sentence {
  text: string;
  /** Where `text` starts in its block. */
  offset: number;
  mentions: readonly Mention[];
}

const ENDING = '(?:[省市县区旗盟州镇乡村]|街道|苏木|公社|嘎查)';
const DIVISION = new RegExp(`^[\\p{Script=Han}\\p{Cs}]{1,20}(?<=${ENDING})$`, 'u');
const SEPARATOR = new RegExp(
  `[、,]|(?<=${ENDING}|[ )会处域制])(?:及其所辖的?|以及|及|与|和(?=\\p{Script=Han}{3}|.县|[郊城矿新东西南北]区))`,
  'gu',
);
const QUALIFIER =
  /^(?:[ “"「]|原(?!平市|平县|阳县|州区)|你[省市区县]的?|由|新设立?的?|新的|所[属辖]的?|[县地]级的?|[市省]辖(?!区$)|现在?的)+/;
const TRAILER = /(?:[ ”"」]|的?(?:行政)?建制|(?<=街道)办事处|(?<=社区)居民?委员?会|(?<=村)民?委员?会)+$/;
/** 江油、三台、安县等三县: the last item says what all are. */
const COUNTED = new RegExp(
  `等?(?:\\d{1,3}|[一二两三四五六七八九十]{1,3}) ?个?(?:市辖|行政|建制)?(${ENDING}|社区|街道办事处)+$`,
);
/** The larger division that a chain opens with: the 云川市 of 云川市青石区. */
const CONTAINER =
  /^(?:.{2,}?(?:省|自治区|自治州|地区|市|盟)|.+?(?:县|(?<!红)旗)|.{2,}?(?<!社|地)区(?=.+(?:[镇乡村]|街道|社区)$)|.{2,}?(?:镇|乡|街道)(?=.+(?:村|社区)$))(?:所[辖属]的?|管辖的|下辖的|的)?(?=..)(?!.*开发区$|街道$|社区$)/;

const NOT_A_NAME =
  /[的了等各其该从 \d]|^并|^(?:省|国家|市)级|..乡镇$|^.乡镇$|^[一两二三四五六七八九十]个|部分|行政|政府|撤销|设立|辖|^(?:自治.|地区|街道|社区|乡镇|[县地]级市|[你本全我]..?|县市|区县|新县|新市|建制镇)$/;

/** The divisions that a part of a sentence lists; nothing if any item is something else. */
export function divisionsIn({ text, offset }: Sentence, { start, end }: Span): Unit[] {
  const list = text.slice(start, end).replace(TRAILER, '');
  const counted = list.includes('、') || list.includes('和') ? COUNTED.exec(list) : null;
  const items = list.slice(0, counted?.index);
  const units: Unit[] = [];
  let from = 0;
  for (const { 0: mark, index } of [...items.matchAll(SEPARATOR), { 0: '', index: items.length }]) {
    const unit = index > from ? unitOf(items.slice(from, index), offset + start + from, counted !== null) : undefined;
    if (unit === null) return [];
    if (unit !== undefined) units.push(unit);
    from = index + mark.length;
  }
  return units;
}

function unitOf(item: string, offset: number, mayLackEnding: boolean): Unit | null {
  let name = item.replace(TRAILER, '');
  const end = offset + name.length;
  for (let shorter = name; ; name = shorter) {
    shorter = name.replace(QUALIFIER, '');
    if (shorter === name) shorter = name.replace(CONTAINER, '');
    if (
      shorter === name ||
      shorter.length < 2 ||
      (/^(?:地区|新区|矿区|林区|特区)$/.test(shorter) && !name.endsWith(`市${shorter}`))
    )
      break;
  }
  const isName =
    (DIVISION.test(name) || (mayLackEnding && name.length <= 5)) && name.length >= 2 && !NOT_A_NAME.test(name);
  return isName ? { name, start: end - name.length, end } : null;
}

/** The place of any kind whose name ends a part of a sentence. */
export function placeEnding(sentence: Sentence, span: Span): Unit | null {
  const divisions = divisionsIn(sentence, span);
  const quoted = /[“"「]([^“”"「」]{2,20})[”"」](?:的..)? *$/.exec(sentence.text.slice(span.start, span.end));
  if (quoted) return typedUnit(sentence, span.start + quoted.index + 1, quoted[1]);
  const written = sentence.text.slice(span.start, span.end).trimEnd();
  const end = sentence.offset + span.start + written.length;
  const mention = sentence.mentions.find((found) => found.end === end);
  // Grammar knows a division's bounds better than the tagger, unless other words stand before it.
  if (
    divisions.length === 1 &&
    (mention === undefined || divisions[0].name.length <= Math.max(5, mention.name.length))
  ) {
    return divisions[0];
  }
  if (mention === undefined) return typedUnit(sentence, span.start, written);
  return {
    name: sentence.text.slice(mention.start - sentence.offset, end - sentence.offset),
    start: mention.start,
    end,
  };
}

/** The place of any kind whose name opens a part of a sentence. */
export function placeOpening(sentence: Sentence, span: Span): Unit | null {
  const written = sentence.text.slice(span.start, span.end);
  const quoted = /^ ?[“"「]([^“”"「」]{2,20})[”"」]/.exec(written);
  if (quoted) return typedUnit(sentence, span.start + quoted[0].length - quoted[1].length - 1, quoted[1]);
  const run = written.split(/、|的|后$|并|给/)[0];
  const [division] = divisionsIn(sentence, { start: span.start, end: span.start + run.length });
  const mention = sentence.mentions.find(({ start }) => start === sentence.offset + span.start);
  return (
    division ??
    typedUnit(sentence, span.start, run.trimEnd()) ??
    (mention ? typedUnit(sentence, span.start, written.slice(0, mention.name.length)) : null)
  );
}

/** What a renaming with no subject of its own renames: the name that the sentence opened with, or last gave. */
export function nameBefore({ text, offset, mentions }: Sentence, before: number): Unit | null {
  const earlier = mentions.filter(({ end }) => end - offset <= before);
  const given = earlier.findLast(({ start }) => /[名称]为?[“"「]?$/.test(text.slice(0, start - offset)));
  // After 原名 with a name that the tagger missed, the opening name is the present one.
  const mention =
    earlier.find(({ end }) => text[before - 1] === '(' && end - offset === before - 1) ??
    given ??
    (earlier[0]?.start === offset && !/[名称]/.test(text.slice(0, before)) ? earlier[0] : undefined);
  if (mention === undefined || !/^(?:[”"」 ,(]|始?[建创成位于])/.test(text.slice(mention.end - offset))) return null;
  return { name: text.slice(mention.start - offset, mention.end - offset), start: mention.start, end: mention.end };
}

function typedUnit({ offset }: Sentence, start: number, name: string): Unit | null {
  if (name.length < 2 || placeTypeOf(name) === null || !looksLikeName(name)) return null;
  return { name, start: offset + start, end: offset + start + name.length };
}
