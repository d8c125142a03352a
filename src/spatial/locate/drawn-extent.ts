import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Geometry, MultiPolygon, Polygon, Position } from 'geojson';
import type { Wgs84Point } from '../../domain/location.js';
import type { PlaceSummary } from '../../domain/place.js';
import { distanceMetres, distanceToLineMetres, radiusAround } from '../geometry.js';
import type { Extent } from './extent.js';

const GRID_LINES = 9;
const MIN_GRID_POINTS = 3;
/** Boundaries are generalised, and points are in doubt by their datum. */
const BOUNDARY_TOLERANCE_METRES = 2_000;

/** Whether a point, give or take `slackMetres`, lies beyond a boundary. */
export function liesBeyond(point: Wgs84Point, slackMetres: number, boundary: Polygon | MultiPolygon): boolean {
  if (booleanPointInPolygon([point.lon, point.lat], boundary)) return false;
  const rings = boundary.type === 'Polygon' ? boundary.coordinates : boundary.coordinates.flat();
  return rings.every((ring) => distanceToLineMetres(point, ring) > slackMetres + BOUNDARY_TOLERANCE_METRES);
}

/** The extent of a place whose line or boundary was imported. */
export function drawnExtent({ location }: PlaceSummary, geometry: Geometry): Extent | null {
  const corners = positionsOf(geometry).map(([lon, lat]) => ({ lon, lat }));
  if (location === null || corners.length < 2) return null;
  const boundary = geometry.type === 'Polygon' || geometry.type === 'MultiPolygon' ? geometry : null;
  const grid = boundary === null ? [] : gridWithin(boundary, corners);
  const samples = grid.length >= MIN_GRID_POINTS ? grid : corners;
  return {
    centre: location,
    middle: location,
    radiusMetres: Math.max(1, radiusAround(location, samples)),
    outerMetres:
      corners.reduce((most, at) => Math.max(most, distanceMetres(location, at)), 0) + BOUNDARY_TOLERANCE_METRES,
    boundary,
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
