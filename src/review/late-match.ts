import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Wgs84Point } from '../domain/location.js';
import type { Referent } from '../domain/mention.js';
import type { PlaceSummary } from '../domain/place.js';
import { divisionsAgree, isAsExact } from '../spatial/containment.js';
import { distanceMetres } from '../spatial/geometry.js';
import { extentOf, liesOutside } from '../spatial/locate/extent.js';

/**
 * The place that a name on a page means today: the gazetteer may have gained, lost or merged it since the page was
 * read. Short names are left to the page's own reading, which had their context.
 * @param point where the page puts it
 */
export function placeMeant(
  name: string,
  read: Referent,
  gazetteer: GazetteerView,
  point?: Wgs84Point,
): PlaceSummary | null {
  const known = read.placeId === null ? null : gazetteer.summaryOf(read.placeId);
  if (known !== null || read.ambiguousIds.length > 0) return known;
  const fitting = gazetteer
    .placesNamed(name)
    .filter(({ place, matchedAs }) => matchedAs !== 'short' && (place.level === null || read.parentId !== null))
    .filter(
      ({ place }) =>
        fitsDivision(place, read.parentId, gazetteer) && (point === undefined || mayLieAt(place, point, gazetteer)),
    );
  return new Set(fitting.map(({ place }) => place.id)).size === 1 ? fitting[0].place : null;
}

/** A record that is vaguer than the page could be any of the namesakes, unless its position is in that division. */
function fitsDivision(place: PlaceSummary, divisionId: number | null, gazetteer: GazetteerView): boolean {
  if (divisionId === null || isAsExact(place.parentId, divisionId, gazetteer)) return true;
  const division = divisionsAgree(place.parentId, divisionId, gazetteer) ? gazetteer.summaryOf(divisionId) : null;
  if (division?.level === 'township' && division.parentId === place.parentId) return true;
  const extent = division && extentOf(division, gazetteer);
  return (
    extent !== null && place.location !== null && distanceMetres(place.location, extent.centre) <= extent.radiusMetres
  );
}

function mayLieAt(place: PlaceSummary, point: Wgs84Point, gazetteer: GazetteerView): boolean {
  const parent = place.parentId === null ? null : gazetteer.summaryOf(place.parentId);
  const extent = (parent && extentOf(parent, gazetteer)) ?? extentOf(place, gazetteer);
  return extent === null || !liesOutside(point, 0, extent);
}
