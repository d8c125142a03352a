import type { WorldDate } from '../domain/place.js';
import { foldText } from '../text/fold.js';

const YEAR_FIRST = /^(\d{4})(?: ?[-/.年] ?(?:(\d{1,2})(?: ?[-/.月] ?(?:(\d{1,2})[日号]?(?:[T ]\d[\d:.+Z -]*)?)?)?)?)?$/;

/** A typed date: 2019, 2019-3, 2019/3/21, 2019年3月21日 or 20190321. Null for others: 3/4/2019 can be read two ways. */
export function parseWorldDate(text: string): WorldDate | null {
  const folded = foldText(text).trim();
  const [, year, month, day] = YEAR_FIRST.exec(folded) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(folded) ?? [];
  if (year === undefined) return null;
  const date = [year, month, day].flatMap((part) => part?.padStart(2, '0') ?? []).join('-');
  const instant = new Date(date);
  return !Number.isNaN(instant.getTime()) && instant.toISOString().startsWith(date) ? date : null;
}
