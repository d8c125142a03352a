import { bearing } from '@turf/bearing';
import { destination } from '@turf/destination';
import { distance } from '@turf/distance';
import type { Polygon, Position } from 'geojson';
import { DIRECTIONS, type Direction, type UncertainPoint, type Wgs84Point } from '../domain/location.js';

export function distanceMetres(a: Wgs84Point, b: Wgs84Point): number {
  return distance([a.lon, a.lat], [b.lon, b.lat], { units: 'meters' });
}

/** Clockwise from north. */
export function bearingDegreesOf(direction: Direction): number {
  return DIRECTIONS.indexOf(direction) * 45;
}

export function oppositeOf(direction: Direction): Direction {
  return DIRECTIONS[(DIRECTIONS.indexOf(direction) + 4) % 8];
}

export function bearingDegreesFrom(reference: Wgs84Point, target: Wgs84Point): number {
  return bearing([reference.lon, reference.lat], [target.lon, target.lat]);
}

/** Where `target` lies as seen from `reference`. */
export function directionFrom(reference: Wgs84Point, target: Wgs84Point): Direction {
  return DIRECTIONS[Math.round((bearingDegreesFrom(reference, target) + 360) / 45) % 8];
}

export function offsetPoint(from: Wgs84Point, bearingDegrees: number, metres: number): Wgs84Point {
  const [lon, lat] = destination([from.lon, from.lat], metres, bearingDegrees, { units: 'meters' }).geometry
    .coordinates;
  return { lon, lat };
}

export const METRES_PER_DEGREE = 111_195;

/** For points a few hundred kilometres apart at most. */
export function meanPoint(points: readonly Wgs84Point[], weights?: readonly number[]): Wgs84Point {
  let [lon, lat, total] = [0, 0, 0];
  for (const [index, point] of points.entries()) {
    const weight = weights?.[index] ?? 1;
    lon += weight * (point.lon - points[0].lon);
    lat += weight * (point.lat - points[0].lat);
    total += weight;
  }
  return { lon: points[0].lon + lon / total, lat: points[0].lat + lat / total };
}

const MEDIAN_ROUNDS = 8;
const MEDIAN_SMOOTHING_METRES = 500;

/** The point with the least summed distance to the others (Weiszfeld's iteration). */
export function medianPoint(points: readonly Wgs84Point[]): Wgs84Point {
  let median = meanPoint(points);
  for (let round = 0; round < MEDIAN_ROUNDS; round++) {
    const weights = points.map((point) => 1 / (distanceMetres(point, median) + MEDIAN_SMOOTHING_METRES));
    median = meanPoint(points, weights);
  }
  return median;
}

/** On the plane that touches the earth at the point, which is exact enough for a line nearby. */
export function distanceToLineMetres({ lon, lat }: Wgs84Point, line: readonly Position[]): number {
  const eastScale = Math.cos((lat * Math.PI) / 180);
  let nearest = Number.POSITIVE_INFINITY;
  for (let at = 1; at < line.length; at++) {
    const x = (line[at - 1][0] - lon) * eastScale;
    const y = line[at - 1][1] - lat;
    const dx = (line[at][0] - line[at - 1][0]) * eastScale;
    const dy = line[at][1] - line[at - 1][1];
    const along = Math.min(1, Math.max(0, -(x * dx + y * dy) / (dx * dx + dy * dy) || 0));
    nearest = Math.min(nearest, (x + along * dx) ** 2 + (y + along * dy) ** 2);
  }
  return Math.sqrt(nearest) * METRES_PER_DEGREE;
}

const CIRCLE_CORNERS = 32;

/** Anticlockwise, as GeoJSON wants an outer ring. */
export function circleAround({ lon, lat, radiusMetres }: UncertainPoint): Polygon {
  const northDegrees = radiusMetres / METRES_PER_DEGREE;
  const eastDegrees = Math.min(180, northDegrees / Math.cos((lat * Math.PI) / 180));
  const rounded = (degrees: number): number => Math.round(degrees * 1e6) / 1e6;
  const ring: Position[] = [];
  for (let corner = 0; corner < CIRCLE_CORNERS; corner++) {
    const angle = (2 * Math.PI * corner) / CIRCLE_CORNERS;
    ring.push([rounded(lon + eastDegrees * Math.cos(angle)), rounded(lat + northDegrees * Math.sin(angle))]);
  }
  return { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
}

export function sortedDistancesMetres(from: Wgs84Point, points: readonly Wgs84Point[]): number[] {
  return points.map((point) => distanceMetres(from, point)).sort((a, b) => a - b);
}

/** The radius that holds this share of the points. */
export function radiusAround(centre: Wgs84Point, points: readonly Wgs84Point[], share = 0.8): number {
  return sortedDistancesMetres(centre, points)[Math.min(points.length - 1, Math.floor(share * points.length))];
}
