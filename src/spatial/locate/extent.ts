import type { MultiPolygon, Polygon } from 'geojson';
import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Wgs84Point } from '../../domain/location.js';
import type { DivisionLevel, PlaceSummary, PlaceType } from '../../domain/place.js';
import { distanceMetres, meanPoint, medianPoint, radiusAround, sortedDistancesMetres } from '../geometry.js';
import { CITY_REACH_METRES, COUNTY_SPACING_SHARE, TOWN_RADIUS_METRES } from './calibration.js';
import { drawnExtent, liesBeyond } from './drawn-extent.js';

/** How much ground a known place covers. */
export interface Extent {
  /** Its point; of a division, the seat. */
  centre: Wgs84Point;
  /** The middle of the places in it, which a seat on a town's new outskirts is not. */
  middle: Wgs84Point;
  /** Holds four in five of the places in it. */
  radiusMetres: number;
  /** Nothing in it lies farther from the centre. */
  outerMetres: number;
  boundary: Polygon | MultiPolygon | null;
}

/** For a division of which only a point is known. */
const TYPICAL_RADIUS_METRES: Readonly<Record<DivisionLevel, number>> = {
  province: 250_000,
  prefecture: 70_000,
  county: 25_000,
  township: 7_000,
  village: 2_000,
};
/** Features that one point stands for only roughly. */
const FEATURE_RADIUS_METRES: Partial<Record<PlaceType, number>> = {
  sea: 30_000,
  water: 8_000,
  landform: 4_000,
  area: 3_000,
  transport: 1_500,
  sight: 800,
  settlement: 800,
};
const SITE_RADIUS_METRES = 300;
const MIN_SAMPLES = 3;

/** Keyed by the summary, which a gazetteer replaces when it changes. */
const extents = new WeakMap<PlaceSummary, Extent | null>();

export function extentOf(place: PlaceSummary, gazetteer: GazetteerView): Extent | null {
  let extent = extents.get(place);
  if (extent === undefined) {
    extent =
      (place.location?.geometry && drawnExtent(place, place.location.geometry)) ?? inferredExtent(place, gazetteer);
    extents.set(place, extent);
  }
  return extent;
}

/** Whether a point, give or take `slackMetres`, cannot be in the place. */
export function liesOutside(
  point: Wgs84Point,
  slackMetres: number,
  { centre, outerMetres, boundary }: Extent,
): boolean {
  if (distanceMetres(point, centre) > outerMetres + slackMetres) return true;
  return boundary !== null && liesBeyond(point, slackMetres, boundary);
}

function inferredExtent(place: PlaceSummary, gazetteer: GazetteerView): Extent | null {
  const { level, location, type } = place;
  const subdivisions = level === null ? [] : gazetteer.subdivisionsOf(place.id);
  const samples = pointsOf(subdivisions);
  const centre = location ?? (samples.length > 0 ? meanPoint(samples) : null);
  if (centre === null) return null;
  const doubtMetres = location?.radiusMetres ?? 0;
  if (level === null) {
    const radiusMetres = Math.hypot(doubtMetres, (type && FEATURE_RADIUS_METRES[type]) ?? SITE_RADIUS_METRES);
    return { centre, middle: centre, radiusMetres, outerMetres: 10 * radiusMetres, boundary: null };
  }
  // Hong Kong and Macao rank as provinces, and are no larger than a county.
  const typicalMetres = TYPICAL_RADIUS_METRES[place.name.endsWith('特别行政区') ? 'county' : level];
  let spreadMetres = spreadAmongNeighbours(place, centre, gazetteer) ?? typicalMetres;
  let outerMetres = 3 * spreadMetres + 3 * typicalMetres;
  if (samples.length >= MIN_SAMPLES && level !== 'township') {
    // The fewer of its subdivisions have a point, the less those say of its size.
    const unlocatedShare = 1 - samples.length / subdivisions.length;
    const leastMetres = Math.max(0.5, unlocatedShare) * spreadMetres;
    outerMetres =
      1.5 * radiusAround(centre, samples, 1) +
      Math.max(2 * typicalMetres, unlocatedShare * outerMetres, 3 * leastMetres);
    spreadMetres = Math.max(
      Math.hypot(radiusAround(centre, samples), TOWN_RADIUS_METRES[level]),
      (level === 'county' ? 1 : unlocatedShare) * leastMetres,
    );
  }
  return {
    centre,
    middle: middleOf(place, centre, gazetteer),
    radiusMetres: Math.hypot(doubtMetres, spreadMetres, SITE_RADIUS_METRES),
    outerMetres: outerMetres + 2 * doubtMetres,
    boundary: null,
  };
}

/** The size of a county or township, told from how far the second nearest seat of its own level is. */
function spreadAmongNeighbours(
  { level, parentId }: PlaceSummary,
  seat: Wgs84Point,
  gazetteer: GazetteerView,
): number | null {
  if (parentId === null || (level !== 'county' && level !== 'township')) return null;
  // The nearest of all is the division itself.
  const distances = sortedDistancesMetres(seat, pointsOf(gazetteer.subdivisionsOf(parentId)));
  if (distances.length <= MIN_SAMPLES) return null;
  return level === 'township'
    ? distances[2]
    : Math.hypot(COUNTY_SPACING_SHARE * distances[2], TOWN_RADIUS_METRES.county);
}

/** Where the townships around a city's seat are densest. A county town has too few for that to beat its seat. */
function middleOf(place: PlaceSummary, seat: Wgs84Point, gazetteer: GazetteerView): Wgs84Point {
  const isCity = place.level === 'prefecture' || place.name.endsWith(place.level === 'county' ? '区' : '市');
  if (!isCity) return seat;
  const townships = gazetteer
    .subdivisionsOf(place.id)
    .flatMap((below) => (below.level === 'county' ? gazetteer.subdivisionsOf(below.id) : below));
  const points = pointsOf(townships).filter((point) => distanceMetres(point, seat) < CITY_REACH_METRES);
  return points.length < MIN_SAMPLES ? seat : medianPoint([seat, ...points]);
}

function pointsOf(places: readonly PlaceSummary[]): Wgs84Point[] {
  return places.flatMap(({ location }) => location ?? []);
}
