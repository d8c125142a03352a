import { DIVISION_LEVELS, type DivisionLevel } from './place.js';

/** How many of a code's twelve digits each level uses. */
const DIGITS_BY_LEVEL = [2, 4, 6, 9, 12];

export function levelOfCode(code: string): DivisionLevel {
  let used = code.length;
  while (code[used - 1] === '0') used--;
  return DIVISION_LEVELS[DIGITS_BY_LEVEL.findIndex((digits) => used <= digits)];
}

/** The codes that the containing divisions would have, nearest first. */
export function parentCodesOf(code: string): string[] {
  const above = DIGITS_BY_LEVEL.slice(0, DIVISION_LEVELS.indexOf(levelOfCode(code)));
  return above.map((digits) => code.slice(0, digits).padEnd(12, '0')).reverse();
}

/** Code lists have rows such as 市辖区 that only group others, and are no places. */
export function isPlaceholderDivision(name: string): boolean {
  return /^(市辖区|市辖县|县)$|直辖县级行政(区划|单位)$/.test(name);
}

/** In twelve digits; null if the text is not a code of 2, 4, 6, 9 or 12 digits that starts with a province's. */
export function parseDivisionCode(text: string): string | null {
  const isCode = /^(1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[12])(\d\d|\d{4}|\d{7}|\d{10})?$/.test(text);
  return isCode ? text.padEnd(12, '0') : null;
}
