import type { Span } from '../../domain/mention.js';
import { nodeAt, type TextBlock } from '../../page/blocks.js';
import { isInShiftedArea } from '../shifted-area.js';
import { type Angle, angleOf, MARKED_ANGLE, parseAngleCell } from './degrees.js';
import { type FoundPoint, type Pair, pairOf, parsePair, speaksForItself } from './found-point.js';
import { datumNamedIn } from './keys.js';

/** A longitude or a latitude, or a range of either. */
interface Half extends Span {
  blockIndex: number;
  axis: 'lon' | 'lat';
  least: number;
  most: number;
  stepDegrees: number;
}

const MAY_HOLD_POINT = /\d ?[°º˚⁰度]|\d\.\d/;
const ANGLE = String.raw`(?:${MARKED_ANGLE}|\d{1,3}(?:\.\d{1,20})?(?![\d.]))`;
const WORD = '[东西]经|[南北]纬|[经纬]度|(?<![a-z])(?:longitude|latitude|lng|lon|lat)';
const NOTE = String.raw`(?: ?\([^()]{1,12}\))?`;
const LEAD = String.raw`(?:(${WORD})${NOTE}(?:坐标|范围|值)?(?:为|是|在|约|介于|从|自){0,2}[ :=]{0,3}|(?<![a-z\d])(?<![°′″'"])([NSEW])[ :]{0,2}|(?<![\d.]))`;
const TRAIL = String.raw`(?: ?([NSEW])(?![a-z]|\d)|([NSEW])(?=\d))?`;
const HALF = new RegExp(
  String.raw`${LEAD}(-?)(${ANGLE})${TRAIL}(?: ?(?:[~\-—–―─〜∼至到]{1,2}) ?(?:[东西]经|[南北]纬|[NSEW])?(${ANGLE})(?: ?([NSEW])(?![a-z]))?)?`,
  'gi',
);
const BARE_PAIR = new RegExp(
  String.raw`(?<![\d.])(?:(-?\d{1,3}\.\d{2,20}) ?[,;、/ ] ?(-?\d{1,3}\.\d{2,20})(?![\d.°])|(${MARKED_ANGLE}) ?[,;、/ ] ?(${MARKED_ANGLE}))`,
  'g',
);
const PAIR_CUE = /(?:坐标|座标|经纬度?|gps|定位|coordinates?)[^,。;]{0,16}$/i;
const AXIS_LABEL = new RegExp(`(?:^|[^经])(${WORD})${NOTE}[ :]{0,2}$`, 'i');
/** The sky has longitudes and latitudes too. */
const CELESTIAL = /[黄赤银]$/;
const CUE_LENGTH = 30;
const MAX_GAP = 25;
/** A label and its value may each have a block. */
const MAX_BLOCKS_APART = 2;

/** The coordinates that a page's text states. */
export function pointsInProse(blocks: readonly TextBlock[], isTaken: (block: TextBlock) => boolean): FoundPoint[] {
  const halves: Half[] = [];
  const bare: FoundPoint[] = [];
  for (const [blockIndex, block] of blocks.entries()) {
    if (!MAY_HOLD_POINT.test(block.folded) || isTaken(block)) continue;
    const inBlock = halvesIn(blocks, blockIndex);
    for (const half of inBlock) halves.push(half);
    if (inBlock.length < 2) for (const point of barePairsIn(blocks, blockIndex)) bare.push(point);
  }
  return [...pairHalves(halves, blocks), ...bare];
}

function halvesIn(blocks: readonly TextBlock[], blockIndex: number): Half[] {
  const { folded } = blocks[blockIndex];
  const halves: Half[] = [];
  for (const match of folded.matchAll(HALF)) {
    const [whole, word, leadLetter, sign, first, spacedLetter, joinedLetter, second, lastLetter] = match;
    const above = whole === folded ? AXIS_LABEL.exec(blocks[blockIndex - 1]?.folded.slice(-CUE_LENGTH) ?? '') : null;
    const letter = leadLetter ?? spacedLetter ?? joinedLetter ?? lastLetter;
    const label = word ?? above?.[1];
    // A letter alone also marks roads (S205), models and watts.
    const isLettered = letter !== undefined && /[NSEW]/.test(letter) && /\D\d\d|[°º˚⁰度]/.test(first);
    if ((label === undefined && !isLettered) || CELESTIAL.test(folded.charAt(match.index - 1))) continue;
    const ends = [first, second ?? first].map(angleOf) as [Angle | null, Angle | null];
    if (ends[0] === null || ends[1] === null) continue;
    const isNegative = sign === '-' || /^[西南]/.test(label ?? '') || /[SW]/.test(letter ?? '');
    const degrees = [ends[0].degrees, ends[1].degrees].map((value) => (isNegative ? -value : value));
    halves.push({
      blockIndex,
      start: match.index,
      end: match.index + whole.length,
      axis: (label === undefined ? /[EW]/.test(letter) : /经|lo|ln/i.test(label)) ? 'lon' : 'lat',
      least: Math.min(...degrees),
      most: Math.max(...degrees),
      stepDegrees: ends[0].stepDegrees,
    });
  }
  return halves;
}

function pairHalves(halves: readonly Half[], blocks: readonly TextBlock[]): FoundPoint[] {
  const adjoin = (a: Half | undefined, b: Half | undefined): boolean => {
    if (a === undefined || b === undefined || b.blockIndex - a.blockIndex > MAX_BLOCKS_APART) return false;
    const { folded } = blocks[a.blockIndex];
    if (a.blockIndex === b.blockIndex)
      return b.start - a.end <= MAX_GAP && !folded.slice(a.end, b.start).includes('。');
    return folded.length - a.end + b.start <= MAX_GAP / 2;
  };
  const points: FoundPoint[] = [];
  for (let at = 0; at < halves.length; at++) {
    let [first, second] = [halves[at], halves[at + 1]];
    if (!adjoin(first, second)) continue;
    if (first.axis === second.axis) {
      // 西起东经…，东至东经…，南起北纬…，北至北纬…
      const [third, fourth] = [halves[at + 2], halves[at + 3]];
      if (!adjoin(second, third) || !adjoin(third, fourth) || third.axis === first.axis) continue;
      if (third.axis !== fourth.axis) continue;
      [first, second] = [spanning(first, second), spanning(third, fourth)];
      at += 2;
    }
    const point = pointOfHalves(first, second, blocks);
    if (point !== null) points.push(point);
    at++;
  }
  return points;
}

function spanning(a: Half, b: Half): Half {
  const end = a.blockIndex === b.blockIndex ? b.end : a.end;
  return { ...a, end, least: Math.min(a.least, b.least), most: Math.max(a.most, b.most) };
}

function pointOfHalves(first: Half, second: Half, blocks: readonly TextBlock[]): FoundPoint | null {
  const middleOf = ({ least, most, stepDegrees }: Half) => ({ degrees: (least + most) / 2, stepDegrees, axis: null });
  let [lon, lat] = first.axis === 'lon' ? [first, second] : [second, first];
  const pair = pairOf(middleOf(lon), middleOf(lat));
  if (pair === null) return null;
  if (pair.lon !== middleOf(lon).degrees) [lon, lat] = [lat, lon];
  const isOneBlock = first.blockIndex === second.blockIndex;
  const point = inText(pair, blocks, first.blockIndex, {
    start: first.start,
    end: isOneBlock ? second.end : first.end,
  });
  if (!isOneBlock) point.quote += ` ${blocks[second.blockIndex].text.slice(second.start, second.end)}`;
  if (lon.least < lon.most || lat.least < lat.most) point.range = [lon.least, lat.least, lon.most, lat.most];
  return lat.least >= -90 && lat.most <= 90 ? point : null;
}

function barePairsIn(blocks: readonly TextBlock[], blockIndex: number): FoundPoint[] {
  const { folded } = blocks[blockIndex];
  const points: FoundPoint[] = [];
  for (const match of folded.matchAll(BARE_PAIR)) {
    const [whole, , , firstAngle, secondAngle] = match;
    const pair =
      firstAngle === undefined
        ? parsePair(whole.replace('、', ','), null)
        : pairOf(parseAngleCell(firstAngle), parseAngleCell(secondAngle));
    if (pair === null) continue;
    const isCued = PAIR_CUE.test(textBefore(blocks, blockIndex, match.index));
    const isPlain = firstAngle === undefined ? speaksForItself(pair) && whole.includes(',') : pair.stepDegrees < 0.02;
    if (firstAngle === undefined ? isCued || isPlain : (isCued || isPlain) && isInShiftedArea(pair)) {
      points.push(inText(pair, blocks, blockIndex, { start: match.index, end: match.index + whole.length }));
    }
  }
  return points;
}

/** The words before an offset; before a block's start, the end of the label above it. */
function textBefore(blocks: readonly TextBlock[], blockIndex: number, offset: number): string {
  if (offset > 1) return blocks[blockIndex].folded.slice(Math.max(0, offset - CUE_LENGTH), offset);
  return blocks[blockIndex - 1]?.folded.slice(-CUE_LENGTH) ?? '';
}

function inText(pair: Pair, blocks: readonly TextBlock[], blockIndex: number, span: Span): FoundPoint {
  const block = blocks[blockIndex];
  const before = textBefore(blocks, blockIndex, span.start).replace(/^.*[。;\d]\d{3}|^.*。/, '');
  const after = /^[ ,]?\([^()]*\)/.exec(block.folded.slice(span.end, span.end + CUE_LENGTH))?.[0] ?? '';
  return {
    ...pair,
    form: 'text',
    node: nodeAt(block, span.start),
    quote: block.text.slice(span.start, span.end),
    datum: datumNamedIn(before + block.folded.slice(span.start, span.end) + after),
    inText: { blockIndex, ...span },
  };
}
