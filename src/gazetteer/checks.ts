import { ToposcoutError } from '../domain/errors.js';
import type { Location } from '../domain/location.js';
import { nameKey } from '../text/fold.js';

export const MAX_NAME_LENGTH = 200;
/** For a point that a user gives without a radius. */
export const GIVEN_RADIUS_METRES = 50;

export function checkName(name: string): void {
  if (nameKey(name) === '') throw new ToposcoutError('invalid', 'A name cannot be empty.');
  if (name.length > MAX_NAME_LENGTH) {
    throw new ToposcoutError('limit', `"${name.slice(0, 20)}…" is over ${MAX_NAME_LENGTH} characters: not a name.`);
  }
}

export function checkLocation(location: Location | null | undefined): void {
  if (location == null) return;
  const { lon, lat, radiusMetres } = location;
  if (!(Math.abs(lon) <= 180 && Math.abs(lat) <= 90)) {
    throw new ToposcoutError(
      'invalid',
      `${lon}, ${lat} is not on the Earth. Give longitude, then latitude, in degrees.`,
    );
  }
  if (!(radiusMetres >= 0 && Number.isFinite(radiusMetres))) {
    throw new ToposcoutError('invalid', 'A radius must be a number of metres, 0 or more.');
  }
}
