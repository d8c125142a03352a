import { pointOnFeature } from '@turf/point-on-feature';
import type { Geometry, Position } from 'geojson';
import { ToposcoutError } from '../../domain/errors.js';
import { type Datum, type Location, TRUST_ORDER, type Wgs84Point } from '../../domain/location.js';
import { parseAngleCell, parseDegrees } from '../../spatial/coordinates/degrees.js';
import { toWgs84 } from '../../spatial/datum.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { GIVEN_RADIUS_METRES } from '../checks.js';
import { cleanGeometry, mapPositions, parseGeometryCell, partsOf, positionsOf } from '../shapes.js';
import { parseDatum, type Role } from './columns.js';
import type { Details } from './details.js';

/** Rounding, and a return trip through another datum, move a point by less than this. */
export const SAME_POINT_METRES = 1;
const METHODS = ['given', 'stated', 'estimated'] as const;

export interface LocationDefaults {
  datum: Datum;
  source: string;
  licence: string | null;
}

/** Null if the row has no position. `written` is null where the point was only derived from a line or an area. */
export function draftLocation(
  cell: (role: Role) => string,
  givenGeometry: unknown,
  defaults: LocationDefaults,
  details: Details | null,
): Location | null {
  const shape = cleanGeometry(givenGeometry ?? (cell('geometry') === '' ? null : parseGeometryCell(cell('geometry'))));
  // A feature's attributes may hold projected or stale coordinates: its geometry counts.
  const isOurs = cell('placeId') !== '';
  let position = shape?.type === 'Point' ? shape.coordinates : null;
  if (position === null && (givenGeometry == null || isOurs)) position = positionIn(cell);
  if (position?.[0] === 0 && position[1] === 0) position = null;
  const drawn = shape?.type === 'Point' ? null : shape;
  if (position === null && drawn === null) return null;
  const datum = cell('datum') === '' ? defaults.datum : parseDatum(cell('datum'));
  if (datum === null) refuse(`the datum "${cell('datum')}" is not WGS-84, CGCS2000, GCJ-02 or BD-09`);
  const convert = ([lon, lat]: Position): Wgs84Point => toWgs84({ lon, lat, datum });
  const geometry = drawn && datum !== 'wgs84' ? mapPositions(drawn, (at) => Object.values(convert(at))) : drawn;
  const { lon, lat } = position === null ? pointOn(geometry as Geometry) : convert(position);
  const location: Location = {
    lon,
    lat,
    radiusMetres: radiusIn(cell('radius')),
    method: 'given',
    trust: 'user',
    source: defaults.source,
    licence: defaults.licence,
    written: position && { lon: position[0], lat: position[1], datum },
    geometry,
  };
  return isOurs ? asExported(location, cell, details) : location;
}

/** An exported position keeps its origin, unless the user has moved it since. */
function asExported(location: Location, cell: (role: Role) => string, details: Details | null): Location {
  const exported = details?.at && { lon: details.at[0], lat: details.at[1] };
  if (details !== null && (!exported || distanceMetres(exported, location) > SAME_POINT_METRES)) {
    return { ...location, radiusMetres: GIVEN_RADIUS_METRES };
  }
  return {
    ...location,
    ...exported,
    method: METHODS.find((method) => method === cell('method')) ?? 'given',
    trust: TRUST_ORDER.find((trust) => trust === cell('trust')) ?? 'user',
    source: cell('source') || null,
    licence: cell('licence') || null,
    written: details === null ? location.written : (details.written ?? null),
  };
}

function positionIn(cell: (role: Role) => string): Position | null {
  let [lon, lat] = [cell('lon'), cell('lat')];
  if (lon === '' && lat === '') {
    if (cell('point') === '') return null;
    [lon, lat] = splitPair(cell('point'));
  }
  if (lon === '' || lat === '')
    refuse(`it has a ${lon === '' ? 'latitude but no longitude' : 'longitude but no latitude'}`);
  const [x, y] = [degreesIn(lon, 'longitude'), degreesIn(lat, 'latitude')];
  if (Math.abs(y) > 90) refuse(`the latitude ${lat} is over 90°: longitude and latitude may have changed places`);
  return [x, y];
}

/** Longitude first, unless the hemispheres or the values say otherwise. */
function splitPair(text: string): [string, string] {
  const inner = text.slice(0, 100).replace(/^[[(（]|[\])）]$/g, '');
  const parts = inner.split(/[,，;；、/]/.test(inner) ? /[,，;；、/]/ : /\s+/).map((part) => part.trim());
  const [first, second] = parts.map(parseAngleCell);
  if (parts.length !== 2 || !first || !second) refuse(`"${inner}" is not a longitude and a latitude`);
  return first.axis === 'lat' || Math.abs(second.degrees) > 90 ? [parts[1], parts[0]] : [parts[0], parts[1]];
}

function degreesIn(text: string, axis: string): number {
  const degrees = parseDegrees(text) ?? (/^[-+]?[\d.]+e[-+]?\d+$/i.test(text) ? Number(text) : Number.NaN);
  if (Math.abs(degrees) <= 180) return degrees;
  const hint = Math.abs(Number(text)) > 10_000 ? ': import projected coordinates as a Shapefile or GeoPackage' : '';
  return refuse(`the ${axis} "${text.slice(0, 40)}" is not an angle in degrees${hint}`);
}

function radiusIn(text: string): number {
  const metres = text === '' ? GIVEN_RADIUS_METRES : Number(text.replace(/ ?(m|米)$/, ''));
  return metres >= 0 && Number.isFinite(metres) ? metres : refuse(`the radius "${text}" is not a number of metres`);
}

/** On the largest part, so that a province's point is not on an island. */
function pointOn(geometry: Geometry): Wgs84Point {
  const parts = partsOf(geometry).map((part) => ({ part, size: positionsOf(part).length }));
  const { part } = parts.reduce((best, next) => (next.size > best.size ? next : best));
  const [lon, lat] =
    part.type === 'LineString'
      ? part.coordinates[part.coordinates.length >> 1]
      : pointOnFeature(part).geometry.coordinates;
  return { lon, lat };
}

function refuse(cause: string): never {
  throw new ToposcoutError('invalid', cause);
}
