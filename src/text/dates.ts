import type { Span } from '../domain/mention.js';
import type { WorldDate } from '../domain/place.js';
import { parseNumeral } from './numerals.js';

interface FoundDate extends Span {
  date: WorldDate;
}

const SMALL = '(\\d{1,2}|[一二三四五六七八九十廿卅]{1,3})';
const DATE = new RegExp(
  `(?<![\\d〇零○一二三四五六七八九])(?:((?:1\\d|20)\\d\\d|[一二][〇零○oO0一二三四五六七八九]{3}) ?年(?!代|级|前|历史|的历史)(?: ?${SMALL} ?月(?: ?${SMALL} ?[日号])?)?` +
    '|((?:19|20)\\d\\d)([-/.])(\\d{1,2})\\5(\\d{1,2})(?!\\d(?!\\d:)))',
  'g',
);

/** The dates in a folded text: 2019年, 2019年3月21日, 二〇一九年三月, 2019-03-21, 2019/3/21. */
export function datesIn(folded: string): FoundDate[] {
  return [...folded.matchAll(DATE)].flatMap((match) => {
    const parts = match[1] ? [match[1], match[2], match[3]] : [match[4], match[6], match[7]];
    const date = dateOf(...parts.map((part) => (part === undefined ? null : numberOf(part))));
    return date === null ? [] : [{ date, start: match.index, end: match.index + match[0].length }];
  });
}

function numberOf(part: string): number | null {
  return parseNumeral(/^\d+$/.test(part) ? part : part.replace(/[oO0]/g, '〇'));
}

/** Null where the calendar has no such day. */
export function dateOf(
  year: number | null = null,
  month: number | null = null,
  day: number | null = null,
): WorldDate | null {
  if (year === null) return null;
  if (month === null) return String(year);
  const instant = new Date(Date.UTC(year, month - 1, day ?? 1));
  if (instant.getUTCMonth() !== month - 1 || instant.getUTCFullYear() !== year) return null;
  return instant.toISOString().slice(0, day === null ? 7 : 10);
}
