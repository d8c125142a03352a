import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Referent } from '../domain/mention.js';
import type { PlaceSummary } from '../domain/place.js';

export function isWithin(placeId: number, regionId: number, gazetteer: GazetteerView): boolean {
  return placeId === regionId || gazetteer.ancestorsOf(placeId).some(({ id }) => id === regionId);
}

/** One division is the other or holds it. An unknown one fits any. */
export function divisionsAgree(a: number | null, b: number | null, gazetteer: GazetteerView): boolean {
  return a === null || b === null || isWithin(a, b, gazetteer) || isWithin(b, a, gazetteer);
}

/**
 * The place that a name on a page means today: the gazetteer may have gained, lost or merged it since the page was
 * read. Short names are left to the page's own reading, which had their context.
 */
export function placeMeant(name: string, read: Referent, gazetteer: GazetteerView): PlaceSummary | null {
  const known = read.placeId === null ? null : gazetteer.summaryOf(read.placeId);
  if (known !== null || read.ambiguousIds.length > 0) return known;
  const fitting = gazetteer
    .placesNamed(name)
    .filter(({ place, matchedAs }) => matchedAs !== 'short' && (place.level === null || read.parentId !== null))
    .filter(({ place }) => divisionsAgree(place.parentId, read.parentId, gazetteer));
  return new Set(fitting.map(({ place }) => place.id)).size === 1 ? fitting[0].place : null;
}
