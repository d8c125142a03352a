import type { Datum, WrittenPoint } from '../domain/location.js';
import { type CellAngle, parseAngleCell } from '../spatial/coordinates/degrees.js';
import { isInShiftedArea } from '../spatial/shifted-area.js';
import { foldText } from '../text/fold.js';

const METRES_PER_DEGREE = 111_000;
const MIN_RADIUS_METRES = 30;
/** How far GCJ-02 and BD-09 numbers commonly lie from the WGS-84 position. */
const UNKNOWN_DATUM_METRES = 700;
const MAX_PAIR_LENGTH = 100;

export interface FieldPoint {
  written: WrittenPoint;
  radiusMetres: number;
}

export function pointOfCells(longitude: string, latitude: string, datum: Datum | null): FieldPoint | null {
  const lon = parseAngleCell(longitude);
  const lat = parseAngleCell(latitude);
  return lon && lat && pointOf(lon, lat, datum);
}

/** Two angles in one text, in either order. Null where nothing tells which is the longitude. */
export function pointOfPair(text: string, datum: Datum | null): FieldPoint | null {
  if (text.length > MAX_PAIR_LENGTH) return null;
  const pair = foldText(text)
    .replace(/[()[\]]/g, '')
    .replace(/(?:经度|lo?ng?(?:itude)?) ?[:=]?/i, ' E')
    .replace(/(?:纬度|lat(?:itude)?) ?[:=]?/i, ' N')
    .replace(/^([^,]+\.[^,]+,[^,]+),[-\d. ]+$/, '$1') // KML adds a height
    .trim();
  for (const gap of pair.matchAll(/[\s,;/|、]+|(?=[东西]经|[南北]纬)|(?<=[NSEW])(?=\d)/g)) {
    const first = parseAngleCell(pair.slice(0, gap.index));
    const second = parseAngleCell(pair.slice(gap.index + gap[0].length));
    if (first === null || second === null) continue;
    const readings = [pointOf(first, second, datum), pointOf(second, first, datum)].filter((point) => point !== null);
    const likely = readings.length === 1 ? readings : readings.filter(({ written }) => isInShiftedArea(written));
    if (likely.length === 1) return likely[0];
  }
  return null;
}

function pointOf(lon: CellAngle, lat: CellAngle, datum: Datum | null): FieldPoint | null {
  // Sites write 0,0 for a position that they lack.
  const isUnset = lon.degrees === 0 && lat.degrees === 0;
  if (lon.axis === 'lat' || lat.axis === 'lon' || Math.abs(lat.degrees) > 90 || isUnset) return null;
  const written: WrittenPoint = { lon: lon.degrees, lat: lat.degrees, datum: datum ?? 'unknown' };
  const roundingMetres = (Math.min(lon.stepDegrees, lat.stepDegrees) * METRES_PER_DEGREE) / 2;
  const doubtMetres = datum === null && isInShiftedArea(written) ? UNKNOWN_DATUM_METRES : MIN_RADIUS_METRES;
  return { written, radiusMetres: Math.round(Math.max(roundingMetres, doubtMetres)) };
}
