import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Geometry, MultiPolygon, Polygon, Position } from 'geojson';
import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Wgs84Point } from '../../domain/location.js';
import type { DivisionLevel, PlaceSummary, PlaceType } from '../../domain/place.js';
import { distanceMetres, distanceToLineMetres, meanPoint } from '../geometry.js';
import { TOWN_RADIUS_METRES } from './calibration.js';

/** How much ground a known place covers. */
export interface Extent {
  /** Its point; of a division, the seat. */
  centre: Wgs84Point;
  /** Holds four in five of the places in it. */
  radiusMetres: number;
  /** Nothing in it lies farther from the centre. */
  outerMetres: number;
  boundary: Polygon | MultiPolygon | null;
  /** Points spread over it: its subdivisions, or a grid within its boundary. */
  samples: readonly Wgs84Point[];
}

/** For a division of which only a point is known. */
const TYPICAL_RADIUS_METRES: Readonly<Record<DivisionLevel, number>> = {
  province: 250_000,
  prefecture: 70_000,
  county: 25_000,
  township: 7_000,
  village: 2_000,
};
const DISTRICT_RADIUS_METRES = 15_000;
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
const GRID_LINES = 9;
/** Boundaries are generalised, and points are in doubt by their datum. */
const BOUNDARY_TOLERANCE_METRES = 2_000;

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
  if (boundary === null || booleanPointInPolygon([point.lon, point.lat], boundary)) return false;
  const rings = boundary.type === 'Polygon' ? boundary.coordinates : boundary.coordinates.flat();
  return rings.every((ring) => distanceToLineMetres(point, ring) > slackMetres + BOUNDARY_TOLERANCE_METRES);
}

function inferredExtent(place: PlaceSummary, gazetteer: GazetteerView): Extent | null {
  const { level, location, type, parentId } = place;
  const samples = level === null ? [] : pointsOf(gazetteer.subdivisionsOf(place.id));
  const centre = location ?? (samples.length > 0 ? meanPoint(samples) : null);
  if (centre === null) return null;
  const doubtMetres = location?.radiusMetres ?? 0;
  if (level === null) {
    const radiusMetres = Math.hypot(doubtMetres, (type && FEATURE_RADIUS_METRES[type]) ?? SITE_RADIUS_METRES);
    return { centre, radiusMetres, outerMetres: 10 * radiusMetres, boundary: null, samples };
  }
  // Hong Kong and Macao rank as provinces, and are no larger than a county.
  const typicalMetres = TYPICAL_RADIUS_METRES[place.name.endsWith('特别行政区') ? 'county' : level];
  let spreadMetres = level === 'county' && place.name.endsWith('区') ? DISTRICT_RADIUS_METRES : typicalMetres;
  let outerMetres = 6 * typicalMetres;
  if (samples.length >= MIN_SAMPLES && level !== 'township') {
    const distances = sortedDistances(centre, samples);
    spreadMetres = Math.hypot(fourInFive(distances), TOWN_RADIUS_METRES[level]);
    outerMetres = 1.5 * distances[distances.length - 1] + typicalMetres;
  } else if (level === 'township' && parentId !== null) {
    // The nearest is the township itself.
    const neighbours = sortedDistances(centre, pointsOf(gazetteer.subdivisionsOf(parentId))).slice(1, 1 + MIN_SAMPLES);
    if (neighbours.length === MIN_SAMPLES) spreadMetres = neighbours[1];
    outerMetres = 3 * spreadMetres + 2 * typicalMetres;
  }
  const radiusMetres = Math.hypot(doubtMetres, spreadMetres, SITE_RADIUS_METRES);
  return { centre, radiusMetres, outerMetres: outerMetres + 2 * doubtMetres, boundary: null, samples };
}

function drawnExtent({ location }: PlaceSummary, geometry: Geometry): Extent | null {
  const corners = positionsOf(geometry).map(([lon, lat]) => ({ lon, lat }));
  if (location === null || corners.length < 2) return null;
  const boundary = geometry.type === 'Polygon' || geometry.type === 'MultiPolygon' ? geometry : null;
  const grid = boundary === null ? [] : gridWithin(boundary, corners);
  const samples = grid.length >= MIN_SAMPLES ? grid : corners;
  return {
    centre: location,
    radiusMetres: Math.max(1, fourInFive(sortedDistances(location, samples))),
    outerMetres:
      corners.reduce((most, at) => Math.max(most, distanceMetres(location, at)), 0) + BOUNDARY_TOLERANCE_METRES,
    boundary,
    samples: grid,
  };
}

function gridWithin(boundary: Polygon | MultiPolygon, corners: readonly Wgs84Point[]): Wgs84Point[] {
  const linesOf = (axis: keyof Wgs84Point): number[] => {
    const least = corners.reduce((value, corner) => Math.min(value, corner[axis]), 180);
    const most = corners.reduce((value, corner) => Math.max(value, corner[axis]), -180);
    return Array.from({ length: GRID_LINES }, (_, line) => least + ((most - least) * (line + 0.5)) / GRID_LINES);
  };
  const lats = linesOf('lat');
  return linesOf('lon')
    .flatMap((lon) => lats.map((lat) => ({ lon, lat })))
    .filter(({ lon, lat }) => booleanPointInPolygon([lon, lat], boundary));
}

function positionsOf(geometry: Geometry): Position[] {
  if (geometry.type === 'GeometryCollection') return geometry.geometries.flatMap(positionsOf);
  if (geometry.type === 'Point') return [geometry.coordinates];
  if (geometry.type === 'MultiPoint' || geometry.type === 'LineString') return geometry.coordinates;
  return geometry.type === 'MultiPolygon' ? geometry.coordinates.flat(2) : geometry.coordinates.flat();
}

function pointsOf(places: readonly PlaceSummary[]): Wgs84Point[] {
  return places.flatMap(({ location }) => location ?? []);
}

function sortedDistances(from: Wgs84Point, points: readonly Wgs84Point[]): number[] {
  return points.map((point) => distanceMetres(from, point)).sort((a, b) => a - b);
}

function fourInFive(sorted: readonly number[]): number {
  return sorted[Math.floor(0.8 * sorted.length)];
}
