import type { Geometry, GeometryCollection, Position } from 'geojson';
import { ToposcoutError } from '../domain/errors.js';

type Simple = Exclude<Geometry, GeometryCollection>;
type Nested = Position | Nested[];

/** How many arrays lie around a position. */
const DEPTHS: Readonly<Record<Simple['type'], number>> = {
  Point: 0,
  MultiPoint: 1,
  LineString: 1,
  MultiLineString: 2,
  Polygon: 2,
  MultiPolygon: 3,
};
const MAX_COLLECTION_DEPTH = 8;

function refuse(cause: string): never {
  throw new ToposcoutError('invalid', cause);
}

/** Two-dimensional GeoJSON in one form: rings closed and wound as RFC 7946 says. Null if empty; throws if invalid. */
export function cleanGeometry(given: unknown, depth = 0): Geometry | null {
  if (given === null || given === undefined) return null;
  const { type, coordinates, geometries } = given as {
    type: Geometry['type'];
    coordinates: unknown;
    geometries: unknown;
  };
  if (type === 'GeometryCollection' && Array.isArray(geometries) && depth < MAX_COLLECTION_DEPTH) {
    return joinParts(geometries.flatMap((part) => partsOf(cleanGeometry(part, depth + 1))));
  }
  if (type === 'GeometryCollection' || !Object.hasOwn(DEPTHS, type)) refuse('its geometry is not GeoJSON');
  if (coordinates == null || (Array.isArray(coordinates) && coordinates.length === 0)) return null;
  const clean = (nested: unknown, level: number): Nested => {
    if (!Array.isArray(nested) || nested.length === 0) refuse(`its ${type} has a part without coordinates`);
    if (level === 0) return checkedPosition(nested);
    const items = nested.map((item) => clean(item, level - 1));
    if (level === 1 && type.endsWith('Polygon')) {
      if (String(items[0]) !== String(items.at(-1))) items.push(items[0]);
      if (items.length < 4) refuse('its polygon has a ring of fewer than three corners');
    }
    return level === 1 && type.endsWith('String') && items.length === 1 ? [items[0], items[0]] : items;
  };
  const parts = partsOf({ type, coordinates: clean(coordinates, DEPTHS[type]) } as Simple);
  for (const part of parts) {
    if (part.type !== 'Polygon') continue;
    for (const [index, ring] of part.coordinates.entries())
      if (clockwiseArea(ring) * (index === 0 ? 1 : -1) > 1e-12) ring.reverse();
  }
  return joinParts(parts);
}

/** Twice the area in square degrees; negative if the ring runs anticlockwise. */
function clockwiseArea(ring: Position[]): number {
  return ring.slice(1).reduce((sum, [lon, lat], at) => sum + (lon - ring[at][0]) * (lat + ring[at][1]), 0);
}

function checkedPosition(given: unknown[]): Position {
  const [lon, lat] = given
    .slice(0, 2)
    .map((each) => (typeof each === 'string' && /^-?\d+\.?\d*$/.test(each.slice(0, 40)) ? Number(each) : each));
  if (typeof lon !== 'number' || typeof lat !== 'number') refuse('its geometry has a coordinate that is no number');
  // World maps overshoot the 180th meridian a little.
  if (Math.abs(lon) <= 181 && Math.abs(lat) <= 90.001) {
    return [Math.max(-180, Math.min(180, lon)), Math.max(-90, Math.min(90, lat))];
  }
  const cause = Math.abs(lat) <= 180 && Math.abs(lon) <= 90 ? 'latitude comes first' : 'the file lacks its projection';
  return refuse(`${lon}, ${lat} is no longitude and latitude: it seems that ${cause}`);
}

/** Single points, lines and polygons. */
export function partsOf(geometry: Geometry | null): Simple[] {
  if (geometry === null) return [];
  if (geometry.type === 'GeometryCollection') return geometry.geometries.flatMap(partsOf);
  if (!geometry.type.startsWith('Multi')) return [geometry];
  return geometry.coordinates.map((coordinates) => ({ type: geometry.type.slice(5), coordinates }) as Simple);
}

export function joinParts(parts: Simple[]): Geometry | null {
  if (parts.length < 2) return parts[0] ?? null;
  if (parts.some(({ type }) => type !== parts[0].type)) return { type: 'GeometryCollection', geometries: parts };
  return { type: `Multi${parts[0].type}`, coordinates: parts.map(({ coordinates }) => coordinates) } as Simple;
}

export function mapPositions(geometry: Geometry, move: (position: Position) => Position): Geometry {
  if (geometry.type === 'GeometryCollection') {
    return { type: geometry.type, geometries: geometry.geometries.map((part) => mapPositions(part, move)) };
  }
  const map = (nested: Nested, level: number): Nested =>
    level === 0 ? move(nested as Position) : (nested as Nested[]).map((item) => map(item, level - 1));
  return { type: geometry.type, coordinates: map(geometry.coordinates, DEPTHS[geometry.type]) } as Simple;
}

export function positionsOf(geometry: Geometry | null): Position[] {
  return partsOf(geometry).flatMap(({ type, coordinates }) => [coordinates].flat(DEPTHS[type]) as Position[]);
}

export function toWkt(geometry: Geometry): string {
  if (geometry.type === 'GeometryCollection')
    return `GEOMETRYCOLLECTION (${geometry.geometries.map(toWkt).join(', ')})`;
  const text = (nested: Nested, level: number): string =>
    level === 0 ? nested.join(' ') : `(${(nested as Nested[]).map((item) => text(item, level - 1)).join(', ')})`;
  const body = text(geometry.coordinates, DEPTHS[geometry.type]);
  return `${geometry.type.toUpperCase()} ${geometry.type === 'Point' ? `(${body})` : body}`;
}

/** A cell of well-known text or GeoJSON, as input for `cleanGeometry`. */
export function parseGeometryCell(text: string): unknown {
  try {
    if (text.startsWith('{')) return JSON.parse(text);
    const upper = text.toUpperCase().replace(/^SRID=\d+;/, '');
    const parts = [...upper.matchAll(/((?:MULTI)?(?:POINT|LINESTRING|POLYGON)) ?(?:ZM?|M)? ?(\([-+\d.E\s,()]*)/g)];
    if (parts.length === 0 && !upper.endsWith('EMPTY')) throw new Error('No geometry');
    const geometries = parts.map(([, word, body], index) => {
      const type = (Object.keys(DEPTHS) as Simple['type'][]).find((known) => known.toUpperCase() === word);
      const closesCollection = upper.startsWith('GEOMETRYCOLLECTION') && index === parts.length - 1;
      const brackets = body.slice(0, body.lastIndexOf(')') + (closesCollection ? 0 : 1));
      const json = brackets.replace(/[^\s(),][^(),]*/g, (numbers) => `[${numbers.trim().split(/\s+/).map(Number)}]`);
      const nested = JSON.parse(json.replaceAll('(', '[').replaceAll(')', ']'));
      if (type === 'MultiPoint') return { type, coordinates: nested.map((point: Nested[]) => point.flat()) };
      return { type, coordinates: type === 'Point' ? nested[0] : nested };
    });
    return geometries.length === 1 ? geometries[0] : { type: 'GeometryCollection', geometries };
  } catch {
    return refuse(`"${text.slice(0, 30)}" is neither well-known text nor GeoJSON`);
  }
}
