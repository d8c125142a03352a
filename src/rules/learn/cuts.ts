import type { FieldPath } from '../rule.js';

/** How a value is cut out of a longer text. */
export interface Cut {
  bounds: Pick<FieldPath, 'after' | 'nth' | 'before'>;
  /** It follows a label, such as `地址：` or `lng=`. */
  isLabelled: boolean;
}

const CONTEXT_LENGTH = 40;
/** A Chinese label may be spaced out (地 址), a Latin one may have two words. */
const LABEL_AT_END =
  /(?:(?<!\p{L})\p{sc=Han} \p{sc=Han}|\p{sc=Han}{1,8}|(?:[A-Z][a-z]+ )?[A-Za-z_][\w-]*)["']? ?[:：=] ?["'[(]{0,2}$/u;
const DELIMITER_AT_END = /[^\p{L}\p{N}\s] ?$/u;
const WORD_AT_END = /(?:\p{sc=Han}{1,2}|[A-Za-z]+) ?$/u;
const CALL_AT_END = /[A-Za-z]+\( ?["'[]?$/;

/** The texts around a value that are most likely the template's own, and so stand on other pages too. */
export function cutAround(text: string, start: number, end: number): Cut {
  const lead = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const label = LABEL_AT_END.exec(lead)?.[0];
  const bounds: Cut['bounds'] = {};
  if (start > 0) {
    const ending = [CALL_AT_END, DELIMITER_AT_END, WORD_AT_END].map((pattern) => pattern.exec(lead)?.[0]).find(Boolean);
    bounds.after = (label ?? ending)?.trimEnd() ?? lead.slice(-1);
    const nth = text.slice(0, start).split(bounds.after).length - 1;
    if (nth > 1) bounds.nth = nth;
  }
  if (end < text.length) bounds.before = closing(text.slice(start, end), text.slice(end, end + CONTEXT_LENGTH));
  return { bounds, isLabelled: label !== undefined };
}

function closing(value: string, rest: string): string {
  const opening = /^ ?(?:\p{sc=Han}{1,8}[:：]|[A-Za-z]+:?|.)/su.exec(rest)?.[0] ?? rest;
  // What follows a space may be the next value rather than the template's.
  if (/^ [\p{L}\p{N}]+$/u.test(opening) && !value.includes(' ') && !/^ [a-z]/.test(opening)) return ' ';
  let length = opening.length;
  while (length < rest.length && value.includes(rest.slice(0, length))) length++;
  return rest.slice(0, length);
}
