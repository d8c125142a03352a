import type { Database } from '../db/database.js';
import type { Wgs84Box, Wgs84Point } from '../domain/location.js';
import { DIVISION_LEVELS } from '../domain/place.js';
import { distanceMetres } from '../spatial/geometry.js';

// Points are indexed by band of latitude, then longitude, in a plain B-tree. An R*Tree costs several times more to
// fill, and rounds to float32.
const BANDS_PER_DEGREE = 50;
const METRES_PER_DEGREE = 111_190;
const FIRST_RING_METRES = 500;

interface PlacePoint extends Wgs84Point {
  id: number;
}

export function bandOf(lat: number): number {
  return Math.floor(lat * BANDS_PER_DEGREE);
}

export function isInBox({ lon, lat }: Wgs84Point, [west, south, east, north]: Wgs84Box): boolean {
  return lat >= south && lat <= north && (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);
}

/** From south to north. A box whose west is greater than its east crosses the 180th meridian. */
export function* pointsInBox(db: Database, [west, south, east, north]: Wgs84Box): Generator<PlacePoint> {
  if (west > east) {
    yield* pointsInBox(db, [west, south, 180, north]);
    yield* pointsInBox(db, [-180, south, east, north]);
    return;
  }
  const inBand = db.sql<PlacePoint>(
    'SELECT id, lon, lat FROM places WHERE band = ? AND lon BETWEEN ? AND ? AND lat BETWEEN ? AND ?',
  );
  for (let band = bandOf(Math.max(south, -90)); band <= bandOf(Math.min(north, 90)); band++) {
    yield* inBand.all(band, west, east, south, north);
  }
}

/** The ids of current divisions, the largest first. */
export function largestDivisionsInBox(db: Database, [west, south, east, north]: Wgs84Box, limit: number): number[] {
  const atLevel = db.sql<number>(
    `SELECT id FROM places WHERE level = @level AND lat BETWEEN @south AND @north
       AND iif(@west <= @east, lon BETWEEN @west AND @east, lon >= @west OR lon <= @east)
       AND merged_into IS NULL AND valid_to IS NULL LIMIT @limit`,
  );
  const ids: number[] = [];
  for (const level of DIVISION_LEVELS) {
    ids.push(...atLevel.pluck().all({ level, west, south, east, north, limit: limit - ids.length }));
  }
  return ids;
}

/** Nearest first. Rings widen only as far as the caller reads, so a wide radius costs nothing in a dense area. */
export function* pointsNear(db: Database, centre: Wgs84Point, radiusMetres: number): Generator<PlacePoint> {
  const widest = Math.min(radiusMetres, 181 * METRES_PER_DEGREE);
  for (let inner = -1, outer = Math.min(FIRST_RING_METRES, widest); inner < widest; ) {
    const ring: { point: PlacePoint; metres: number }[] = [];
    for (const point of pointsInBox(db, boxAround(centre, outer))) {
      const metres = distanceMetres(centre, point);
      if (metres > inner && metres <= outer) ring.push({ point, metres });
    }
    for (const { point } of ring.sort((a, b) => a.metres - b.metres || a.point.id - b.point.id)) yield point;
    [inner, outer] = [outer, Math.min(outer * 2, widest)];
  }
}

function boxAround({ lon, lat }: Wgs84Point, metres: number): Wgs84Box {
  const height = metres / METRES_PER_DEGREE;
  const width = height / Math.cos((Math.min(90, Math.abs(lat) + height) * Math.PI) / 180);
  if (width >= 180) return [-180, lat - height, 180, lat + height];
  const wrapped = (degrees: number): number => (Math.abs(degrees) > 180 ? degrees - 360 * Math.sign(degrees) : degrees);
  return [wrapped(lon - width), lat - height, wrapped(lon + width), lat + height];
}
