import type { Wgs84Box } from '../domain/location.js';
import type { Place, PlaceSummary, PlaceType } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { distanceMetres } from '../spatial/geometry.js';

const LABELS_IN_BOX = 180;
const LABELS_NEAR_MIDDLE = 80;
/** A wider view is about regions, and has no use for the villages at its middle. */
const MAX_NEAR_METRES = 50_000;

interface PlaceSearch {
  search?: string;
  withinId?: number;
  parentId?: number | null;
  type?: PlaceType;
  limit: number;
  offset: number;
}

/** Search as one types: the places of that name, likeliest first, then those with a name that starts so. */
export function searchPlaces(
  gazetteer: Gazetteer,
  { search: name, withinId, parentId, type, limit, offset }: PlaceSearch,
): { items: Place[]; more: boolean } {
  const conditions = { name, withinId, parentId, types: type && [type] };
  if (name === undefined) {
    const { matches, more } = gazetteer.lookup({ ...conditions, limit, offset });
    return { items: matches, more };
  }
  const end = offset + limit;
  const pages = [false, true].map((prefix) => gazetteer.lookup({ ...conditions, prefix, limit: end }));
  const found = [...new Map(pages.flatMap(({ matches }) => matches).map((place) => [place.id, place])).values()];
  return { items: found.slice(offset, end), more: found.length > end || pages.some(({ more }) => more) };
}

/** Larger divisions first. Where a box holds too many places for all, those around its middle are among them. */
export function placesToLabel(gazetteer: Gazetteer, box: Wgs84Box): PlaceSummary[] {
  const [west, south, east, north] = box;
  const inBox = gazetteer.placesInBox(box, LABELS_IN_BOX);
  const middle = { lon: (west + east) / 2, lat: (south + north) / 2 };
  const radiusMetres = distanceMetres(middle, { lon: west, lat: south });
  if (inBox.length < LABELS_IN_BOX || radiusMetres > MAX_NEAR_METRES) return inBox;
  const near = gazetteer.placesNear(middle, radiusMetres, LABELS_NEAR_MIDDLE);
  return [...new Map([...inBox, ...near].map((place) => [place.id, place])).values()];
}
