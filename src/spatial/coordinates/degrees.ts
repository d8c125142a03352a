import { foldText } from '../../text/fold.js';

const NUMBER = String.raw`\d{1,3}(?:\.\d{1,20})?`;
const DEGREE_MARK = '[°º˚⁰度]';
const MINUTE_MARK = `[′'’‘ʹ´΄ˊ\`分]`;
const SECOND_MARK = `(?:[″"”“ʺ〃〞秒]|[′'’‘ʹ´]{2})`;

/** Regular-expression source for an angle with a degree mark in folded text, such as `31º14'` or `40度05分11.98秒`. */
export const MARKED_ANGLE =
  `${NUMBER} ?${DEGREE_MARK}` +
  `(?: ?${NUMBER} ?${MINUTE_MARK}(?: ?${NUMBER} ?(?:${SECOND_MARK}|${MINUTE_MARK})|${NUMBER})?|${NUMBER})?`;

export interface Angle {
  degrees: number;
  /** The size of the last digit given, in degrees. */
  stepDegrees: number;
}

/** The angle whose degrees, minutes and seconds are the numbers in `text`; null if they cannot be. */
export function angleOf(text: string): Angle | null {
  const parts = text.match(/\d+(?:\.\d+)?/g);
  if (parts === null || parts.length > 3) return null;
  let degrees = 0;
  let stepDegrees = 1;
  for (const [index, part] of parts.entries()) {
    const decimals = part.split('.')[1]?.length ?? 0;
    // Rounding leaves 60″ in real tables.
    if ((index > 0 && Number(part) > 60) || (decimals > 0 && index < parts.length - 1)) return null;
    degrees += Number(part) / 60 ** index;
    stepDegrees = 10 ** -decimals / 60 ** index;
  }
  return degrees <= 180 ? { degrees, stepDegrees } : null;
}

const HEMISPHERE = '[东西]经|[南北]纬|[NSEW]';
const UNMARKED_ANGLE = String.raw`${NUMBER}(?:[ :\-d]${NUMBER}){0,2}|\d{1,3},\d{1,20}`;
const CELL = new RegExp(
  `^(${HEMISPHERE})?[ :]{0,2}([-+−])? ?(${MARKED_ANGLE}|${UNMARKED_ANGLE}) ?(${HEMISPHERE})?$`,
  'i',
);

export interface CellAngle extends Angle {
  /** Known where the cell names its hemisphere. */
  axis: 'lon' | 'lat' | null;
}

/** One signed angle that fills a cell or an attribute. */
export function parseAngleCell(text: string): CellAngle | null {
  const match = CELL.exec(foldText(text).replace(/\s+/g, ' ').trim());
  if (match === null) return null;
  const [, before, sign, digits, after] = match;
  const angle = angleOf(digits.replace(',', '.'));
  const hemisphere = before ?? after;
  const axis = hemisphere === undefined ? null : /[经EW]/i.test(hemisphere) ? 'lon' : 'lat';
  if (angle === null || (axis === 'lat' && angle.degrees > 90)) return null;
  const isNegative = (sign !== undefined && sign !== '+') || /[西南WS]/i.test(hemisphere ?? '');
  return { degrees: isNegative ? -angle.degrees : angle.degrees, stepDegrees: angle.stepDegrees, axis };
}

/** The degrees in one table cell, such as `118.78`, `东经118°46′48″` or `31º14＇N`. West and south are negative. */
export function parseDegrees(text: string): number | null {
  if (!/^-?\d{1,3}\.\d+$/.test(text)) return parseAngleCell(text)?.degrees ?? null;
  return Math.abs(Number(text)) <= 180 ? Number(text) : null;
}
