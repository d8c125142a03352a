import type { Place, PlaceType } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';

export interface PlaceSearch {
  search?: string;
  regionId?: number;
  parentId?: number | null;
  type?: PlaceType;
  limit: number;
  offset: number;
}

/** Search as one types: the places of that name, likeliest first, then those with a name that starts so. */
export function searchPlaces(
  gazetteer: Gazetteer,
  { search: name, regionId: withinId, parentId, type, limit, offset }: PlaceSearch,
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
