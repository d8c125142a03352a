import type { WorldDate } from '../domain/place.js';
import { collapseSpace, parseMarkup, textOf } from '../page/tree.js';
import { dateOf, datesIn } from '../text/dates.js';
import { foldText } from '../text/fold.js';

const MAX_URL_LENGTH = 2_000;
const MAX_ITEM_LENGTH = 100;
const MAX_ITEMS = 50;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const ENGLISH_DATE = new RegExp(
  `(?:\\b(\\d{1,2})(?:st|nd|rd|th)? )?\\b(${MONTHS.join('|')})[a-z]{0,6}\\.? (?:(\\d{1,2})(?:st|nd|rd|th)?,? )?(\\d{4})`,
);
const FORMAT_OF_MEDIA_TYPE: readonly [RegExp, string][] = [
  [/spreadsheetml/, 'XLSX'],
  [/ms-excel/, 'XLS'],
  [/tab-separated/, 'TSV'],
  [/netcdf/, 'NC'],
  [/plain/, 'TXT'],
];

/** Markup's texts often hold HTML. */
export function plainText(text: string, maxLength: number): string {
  const start = text.slice(0, 2 * maxLength);
  if (!/<\/?[a-z]|&#?\w{2,8};/i.test(start)) return collapseSpace(start).trim().slice(0, maxLength);
  const tree = parseMarkup(start.replace(/<\/(?:p|li|div)>/gi, '$& '), 'html');
  return textOf(tree, tree[0]).slice(0, maxLength);
}

/** The distinct items of lists such as `冰川，冻土; snow cover`. Chinese words are also parted by spaces. */
export function itemsOf(texts: readonly string[]): string[] {
  const items = texts
    .slice(0, MAX_ITEMS)
    .flatMap((text) => text.split(/[,;，；、|\n]|(?<=\p{sc=Han}) +(?=\p{sc=Han})/u, MAX_ITEMS))
    .map((item) =>
      collapseSpace(item)
        .trim()
        .replace(/^\[?"|"\]?$/g, ''),
    )
    .filter((item) => /\p{L}/u.test(item) && item.length <= MAX_ITEM_LENGTH);
  return [...new Set(items)].slice(0, MAX_ITEMS);
}

export function dateIn(text: string): WorldDate | null {
  const folded = foldText(text.slice(0, MAX_ITEM_LENGTH)).trim().toLowerCase();
  const [, dayBefore, month, dayAfter, year] = ENGLISH_DATE.exec(folded) ?? [];
  if (year) return dateOf(Number(year), MONTHS.indexOf(month) + 1, Number(dayBefore ?? dayAfter) || null);
  const [, bareYear, bareMonth] = /^([12]\d{3})(?:-(\d\d))?$/.exec(folded) ?? [];
  return bareYear ? dateOf(Number(bareYear), Number(bareMonth) || null) : (datesIn(folded)[0]?.date ?? null);
}

/** Absolute, and only if it is http or https: a profile's addresses become links. */
export function webAddress(address: string, base: string): string | null {
  const url = address.length <= MAX_URL_LENGTH ? URL.parse(address.trim(), base) : null;
  return url !== null && /^https?:$/.test(url.protocol) ? url.href : null;
}

/** `text/csv` and `.csv` are both `CSV`. */
export function formatName(format: string): string | null {
  const type = format.slice(0, MAX_ITEM_LENGTH).toLowerCase();
  const known = FORMAT_OF_MEDIA_TYPE.find(([pattern]) => pattern.test(type))?.[1];
  return known ?? /^(?:\w+\/(?:x-)?|\.)?([a-z\d]{2,10})$/.exec(type)?.[1].toUpperCase() ?? null;
}

/** One name for the many addresses of a Creative Commons licence, so that they count as one. */
export function licenceName(licence: string): string {
  const [, code, version] =
    /creativecommons\.org\/(?:licenses|publicdomain)\/([a-z-]{2,10})\/(\d\.\d)/i.exec(licence) ?? [];
  if (code === undefined) return licence;
  return code === 'zero' ? `CC0 ${version}` : `CC ${code.toUpperCase()} ${version}`;
}
