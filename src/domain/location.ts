import type { Geometry } from 'geojson';

export type Datum = 'wgs84' | 'gcj02' | 'bd09';

export interface Wgs84Point {
  lon: number;
  lat: number;
}

export type Wgs84Box = [west: number, south: number, east: number, north: number];

/** The numbers as the source gave them, in degrees of its own datum. */
export interface WrittenPoint {
  lon: number;
  lat: number;
  datum: Datum | 'unknown';
}

export const DIRECTIONS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** Most trusted first. */
export const TRUST_ORDER = ['user', 'official', 'page', 'starter', 'estimate'] as const;
export type Trust = (typeof TRUST_ORDER)[number];

/** A point and the circle around it that holds the true position four times in five. */
export interface UncertainPoint extends Wgs84Point {
  radiusMetres: number;
}

export interface Location extends UncertainPoint {
  /** `given` by an import or a person, `stated` by a page, or `estimated` from relations and divisions. */
  method: 'given' | 'stated' | 'estimated';
  trust: Trust;
  /** A URL, file name or data set. */
  source: string | null;
  licence: string | null;
  written: WrittenPoint | null;
  /** A line or an area in WGS-84, where more than the point is known. */
  geometry: Geometry | null;
}
