import { PageFailure } from '../domain/fetched-page.js';

const MAX_URL_LENGTH = 2_048;
const MAX_SEGMENTS = 20;
const MAX_PARAMETERS = 16;
const MAX_REPEATS = 3;
const CALENDAR_PARAMETER = /[?&](?:y|year|date|day|month|ym)=([2-9]\d{3})/i;

/** Why a link looks like one of an endless series, or null. */
export function trapRefusal(url: URL, thisYear: number = new Date().getFullYear()): PageFailure | null {
  const trap = (sign: string): PageFailure => new PageFailure('trap', `it looks like a crawler trap: ${sign}`);
  if (url.href.length > MAX_URL_LENGTH) return trap(`the address is over ${MAX_URL_LENGTH} characters long`);
  const segments = url.pathname.split('/').filter((segment) => segment !== '');
  if (segments.length > MAX_SEGMENTS) return trap(`the path is over ${MAX_SEGMENTS} folders deep`);
  // Numbers repeat in honest paths, such as /2011/11/11/11.html and division codes.
  if (repeats(segments.filter((segment) => !/^\d+$/.test(segment)))) return trap('its path repeats itself');
  if (url.search === '') return null;
  const names = [...url.searchParams.keys()];
  if (names.length > MAX_PARAMETERS || repeats(names)) return trap('its parameters pile up');
  return Number(url.search.match(CALENDAR_PARAMETER)?.[1]) > thisYear + 1 ? trap('a calendar far ahead') : null;
}

function repeats(parts: string[]): boolean {
  const sorted = parts.toSorted();
  return sorted.some((part, index) => part === sorted[index + MAX_REPEATS]);
}
