import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { UncertainPoint } from '../domain/location.js';
import type { PlaceType } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import type { Settings } from '../settings/settings.js';
import { isWithin } from '../spatial/containment.js';
import { distanceMetres } from '../spatial/geometry.js';
import { extentOf, liesOutside } from '../spatial/locate/extent.js';

/** What the gazetteer is about. An empty list sets no bound. */
export interface Territory {
  divisionIds: number[];
  types: PlaceType[];
}

export type Standing = 'inside' | 'outside' | 'unknown';

/** Without boundaries, a point is taken to lie where the known places around it do. */
const NEIGHBOURS = 3;
const NEIGHBOUR_RADIUS_METRES = 100_000;
const MAX_TELLING_RADIUS_METRES = 30_000;

export function territoryOf(settings: Pick<Settings, 'territory' | 'territoryTypes'>, gazetteer: Gazetteer): Territory {
  const divisionIds = settings.territory.map((name) => gazetteer.identify(name).id);
  return { divisionIds: divisionIds.sort((a, b) => a - b), types: settings.territoryTypes.toSorted() };
}

/** Whether a place lies in the territory, from the smallest place known to hold it (or itself) and its position. */
export function standingIn(
  { divisionIds }: Territory,
  holderId: number | null,
  location: UncertainPoint | null,
  gazetteer: GazetteerView,
): Standing {
  if (divisionIds.length === 0) return 'inside';
  const isInside = (placeId: number): boolean => divisionIds.some((id) => isWithin(placeId, id, gazetteer));
  if (holderId !== null && isInside(holderId)) return 'inside';
  const isElsewhere = (placeId: number): boolean =>
    gazetteer.summaryOf(placeId)?.level != null && !divisionIds.some((id) => isWithin(id, placeId, gazetteer));
  const holders = holderId === null ? [] : [holderId, ...gazetteer.ancestorsOf(holderId).map(({ id }) => id)];
  if (holders.some(isElsewhere)) return 'outside';
  if (location === null) return 'unknown';

  const extents = divisionIds.map((id) => gazetteer.summaryOf(id)).map((place) => place && extentOf(place, gazetteer));
  if (extents.every((extent) => extent !== null && liesOutside(location, location.radiusMetres, extent)))
    return 'outside';
  const isRemote = extents.every(
    (extent) =>
      extent !== null && distanceMetres(location, extent.centre) > 2 * extent.radiusMetres + location.radiusMetres,
  );
  if (location.radiusMetres > MAX_TELLING_RADIUS_METRES) return isRemote ? 'outside' : 'unknown';
  if (extents.every((extent) => extent?.boundary)) return 'inside';
  const neighbours = gazetteer.placesNear(location, NEIGHBOUR_RADIUS_METRES, NEIGHBOURS).map(({ id }) => isInside(id));
  if (neighbours.length === 0) return isRemote ? 'outside' : 'unknown';
  if (new Set(neighbours).size > 1) return 'unknown';
  return neighbours[0] ? 'inside' : 'outside';
}

/** A page that places things outside the territory, and nothing inside it, leads the crawl nowhere useful. */
export function speaksOfOutside(territory: Territory, claims: readonly Claim[], gazetteer: GazetteerView): boolean {
  if (territory.divisionIds.length === 0) return false;
  const standings = new Set(
    claims.flatMap(({ about, evidence }) =>
      evidence.zone === 'chrome' ? [] : standingIn(territory, about.placeId ?? about.parentId, null, gazetteer),
    ),
  );
  return standings.has('outside') && !standings.has('inside');
}

/** Whether a text, such as a link's, is the name of known places that all lie outside the territory. */
export function namesOnlyOutside(territory: Territory, text: string, gazetteer: GazetteerView): boolean {
  if (territory.divisionIds.length === 0) return false;
  // Townships' short names are everyday words, such as 新华 and 文化.
  const places = gazetteer
    .placesNamed(text)
    .filter(({ place, matchedAs }) => matchedAs === 'main' || place.level !== 'township');
  return (
    places.length > 0 && places.every(({ place }) => standingIn(territory, place.id, null, gazetteer) === 'outside')
  );
}
