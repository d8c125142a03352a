import type { GazetteerView } from '../domain/gazetteer-view.js';

/** A place lies within itself. */
export function isWithin(placeId: number, regionId: number, gazetteer: GazetteerView): boolean {
  return placeId === regionId || gazetteer.ancestorsOf(placeId).some(({ id }) => id === regionId);
}

export function isStrictlyWithin(placeId: number, regionId: number, gazetteer: GazetteerView): boolean {
  return placeId !== regionId && isWithin(placeId, regionId, gazetteer);
}

/** One division is the other or holds it. An unknown one fits any. */
export function divisionsAgree(a: number | null, b: number | null, gazetteer: GazetteerView): boolean {
  return a === null || b === null || isWithin(a, b, gazetteer) || isWithin(b, a, gazetteer);
}

/** `inner` says all that `outer` does of where a place is. */
export function isAsExact(inner: number | null, outer: number | null, gazetteer: GazetteerView): boolean {
  return outer === null || (inner !== null && isWithin(inner, outer, gazetteer));
}
