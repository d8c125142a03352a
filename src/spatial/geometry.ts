import { bearing } from '@turf/bearing';
import { destination } from '@turf/destination';
import { distance } from '@turf/distance';
import { DIRECTIONS, type Direction, type Wgs84Point } from '../domain/location.js';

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

/** Where `target` lies as seen from `reference`. */
export function directionFrom(reference: Wgs84Point, target: Wgs84Point): Direction {
  const degrees = bearing([reference.lon, reference.lat], [target.lon, target.lat]);
  return DIRECTIONS[Math.round((degrees + 360) / 45) % 8];
}

export function offsetPoint(from: Wgs84Point, bearingDegrees: number, metres: number): Wgs84Point {
  const [lon, lat] = destination([from.lon, from.lat], metres, bearingDegrees, { units: 'meters' }).geometry
    .coordinates;
  return { lon, lat };
}
