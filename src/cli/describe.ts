import type { UncertainPoint } from '../domain/location.js';
import type { RelativePosition } from '../domain/relation.js';
import { DIRECTION_WORDS, lengthText } from '../spatial/locate/steps.js';

export function describePoint(location: UncertainPoint | null): string {
  if (location === null) return '';
  return `${location.lon.toFixed(5)}, ${location.lat.toFixed(5)} ±${lengthText(location.radiusMetres)}`;
}

/** Such as "25 km south-east of 敦煌市". */
export function describeRelation({ topology, direction, metres, term }: RelativePosition, reference: string): string {
  const distance = metres === null ? '' : `${lengthText(metres)} `;
  if (direction !== null)
    return `${distance}${topology === 'within' ? 'in the ' : ''}${DIRECTION_WORDS[direction]} of ${reference}`;
  if (metres !== null) return `${distance}from ${reference}`;
  return topology === 'within' ? `in ${reference}` : `${topology ?? 'by'} ${reference} (${term})`;
}

/** 2026-03-21 14:05, as Swedish writes it. */
export function localTime(timestamp: string): string {
  return new Date(timestamp).toLocaleString('sv').slice(0, 16);
}

/** Cut to fit a table's cell. */
export function shorten(text: string, maxLength: number): string {
  const characters = [...text];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : text;
}

/** Such as "1 page" or "2 pages". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

const REASON_TEXTS: ReadonlyMap<string, string> = new Map([
  ['place-not-named', 'does not name the place'],
  ['below-threshold', 'scores under --threshold'],
  ['learnt-filter', 'the trained filter dropped it'],
  ['site-rule', 'a site rule reads it'],
  ['new', 'not read before'],
  ['archived', 'taken from the archive'],
  ['robots', 'robots.txt forbids it'],
  ['denied', 'ruled out by --allow or --deny'],
  ['trap', 'looks like a crawler trap'],
  ['no-location', 'has no position'],
  ['other-term', 'another spatial term'],
  ['stale', 'last asked long ago'],
  ['resumed', 'left from the unfinished run'],
]);

/** Why a page was kept or dropped, or a query is asked, in words. `--json` keeps the codes. */
export function describeReason(code: string): string {
  return REASON_TEXTS.get(code) ?? code.replaceAll('-', ' ');
}

/** A page's detail is a message, or its relevance code followed by any warnings. */
export function describeDetail(detail: string): string {
  return detail.replace(/^[a-z]+(?:-[a-z]+)+(?=;|$)/, describeReason);
}
