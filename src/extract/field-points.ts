import type { Datum, WrittenPoint } from '../domain/location.js';
import { parseAngleCell } from '../spatial/coordinates/degrees.js';
import { type Pair, pairOf, pairOfCells, parsePair } from '../spatial/coordinates/found-point.js';
import { radiusMetresOf } from '../spatial/coordinates/precision.js';
import { isInShiftedArea } from '../spatial/shifted-area.js';
import { foldText } from '../text/fold.js';

const MAX_PAIR_LENGTH = 100;

/** A record's position, from its two coordinate fields or its one. */
export function pointOf(
  { longitude, latitude, coordinate }: Partial<Record<'longitude' | 'latitude' | 'coordinate', { text: string }>>,
  datum: Datum | null,
): { written: WrittenPoint; radiusMetres: number } | null {
  const pair = longitude && latitude ? pairOfCells(longitude.text, latitude.text) : pairIn(coordinate?.text ?? '');
  if (pair === null) return null;
  const written: WrittenPoint = { lon: pair.lon, lat: pair.lat, datum: datum ?? 'unknown' };
  return { written, radiusMetres: radiusMetresOf(written, pair.stepDegrees) };
}

/** Two angles in one text, in either order. Null where nothing tells which is the longitude. */
function pairIn(text: string): Pair | null {
  if (text.length > MAX_PAIR_LENGTH) return null;
  const angles = foldText(text)
    .replace(/[()[\]]/g, '')
    .replace(/(?:经度|lo?ng?(?:itude)?) ?[:=]?/i, ' E')
    .replace(/(?:纬度|lat(?:itude)?) ?[:=]?/i, ' N')
    .trim();
  for (const gap of angles.matchAll(/[\s,;/|、]+|(?=[东西]经|[南北]纬)|(?<=[NSEW])(?=\d)/g)) {
    const first = parseAngleCell(angles.slice(0, gap.index));
    const second = parseAngleCell(angles.slice(gap.index + gap[0].length));
    const pair = pairOf(first, second);
    if (pair !== null && (first?.axis || second?.axis || Math.abs(pair.lon) > 90 || isInShiftedArea(pair))) return pair;
  }
  return parsePair(text, null);
}
