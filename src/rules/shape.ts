import { collapseSpace } from '../page/tree.js';

/** `number` is mostly digits, as codes, prices and coordinates are; `text` is anything but a long bare number. */
export const SHAPES = ['number', 'text', 'any'] as const;
export type Shape = (typeof SHAPES)[number];

/** Titles such as 798 or 1912 are still text. */
const MAX_DIGITS_OF_TEXT = 4;
/** The common cases, which need no look-up in Unicode's tables. */
const PLAIN_NUMBER = /^\d[\d.]*$/;
const STARTS_IN_HAN = /^[\u4e00-\u9fa5]/;
const LETTER = /\p{L}/u;
const LETTERS = /\p{L}/gu;
const DIGITS = /\p{Nd}/gu;

export function shapeOf(values: readonly string[]): Shape {
  const lettered = values.filter((value) => LETTER.test(value));
  if (lettered.length === 0 && values.every((value) => hasShape(value, 'number'))) return 'number';
  // 3号 or 25km on the sample says little of other pages.
  return values.length > 0 && lettered.length === values.length && !values.some((value) => hasShape(value, 'number'))
    ? 'text'
    : 'any';
}

export function hasShape(value: string, shape: Shape): boolean {
  if (shape === 'any') return true;
  if (shape === 'number' && PLAIN_NUMBER.test(value)) return true;
  if (shape === 'text')
    return STARTS_IN_HAN.test(value) || LETTER.test(value) || (value.match(DIGITS)?.length ?? 0) <= MAX_DIGITS_OF_TEXT;
  if (!LETTER.test(value)) return /\p{Nd}/u.test(value);
  return (value.match(DIGITS)?.length ?? 0) >= (value.match(LETTERS)?.length ?? 0);
}

/** Without the colon that parts it from its label, and with white space collapsed. */
export function tidyValue(text: string): string {
  return /[\s:：]/.test(text) ? collapseSpace(text).replace(/^ ?[:：]? ?| $/g, '') : text;
}

export function endsInColon(text: string): boolean {
  return text.endsWith(':') || text.endsWith('：');
}
