import type { Wgs84Box, WrittenPoint } from '../../domain/location.js';
import { distanceMetres, METRES_PER_DEGREE } from '../geometry.js';
import { isInShiftedArea } from '../shifted-area.js';

const MIN_RADIUS_METRES = 30;
/** GCJ-02 numbers lie some 500 m from the true position, and BD-09 ones 1,300 m. */
const UNKNOWN_DATUM_METRES = 1_000;
/** Four in five points of a box lie within about this share of half its diagonal. */
const RANGE_SHARE = 0.7;

/** The doubt in a written position: from its last digit, its range and its datum. */
export function radiusMetresOf(written: WrittenPoint, stepDegrees: number, range?: Wgs84Box): number {
  const roundingMetres = (stepDegrees * METRES_PER_DEGREE) / 2;
  const datumMetres = written.datum === 'unknown' && isInShiftedArea(written) ? UNKNOWN_DATUM_METRES : 0;
  const rangeMetres = range ? RANGE_SHARE * distanceMetres(written, { lon: range[0], lat: range[1] }) : 0;
  return Math.round(Math.max(MIN_RADIUS_METRES, Math.hypot(roundingMetres, datumMetres, rangeMetres)));
}
