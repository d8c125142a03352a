import type { Datum, Wgs84Box, Wgs84Point } from '../../domain/location.js';
import type { Span } from '../../domain/mention.js';
import type { PageNode } from '../../page/tree.js';
import { foldText } from '../../text/fold.js';
import { isInShiftedArea, isOnMainland } from '../shifted-area.js';
import { type CellAngle, parseAngleCell } from './degrees.js';

/** Two numbers that make a position, in a datum yet to be settled. */
export interface Pair extends Wgs84Point {
  /** The size of the last digit given, in degrees. */
  stepDegrees: number;
}

/** A datum, or Google's, which is GCJ-02 on the mainland and WGS-84 elsewhere. */
export type DatumClue = Datum | 'google';

export type PointForm = 'text' | 'table' | 'attribute' | 'map-link' | 'script' | 'meta' | 'microdata' | 'json-ld';

/** A position on a page, before it is paired with a name. */
export interface FoundPoint extends Pair {
  form: PointForm;
  node: PageNode;
  /** The words or markup that give it. */
  quote: string;
  /** What its own words or markup say of the datum. */
  datum?: DatumClue;
  /** The name that its own markup or table row gives it. */
  name?: string;
  /** The middle of a map's view, which need not be any place. */
  isViewCentre?: boolean;
  range?: Wgs84Box;
  inText?: Span & { blockIndex: number };
}

export function datumAt(clue: DatumClue, point: Wgs84Point): Datum {
  if (clue !== 'google') return clue;
  return isOnMainland(point) ? 'gcj02' : 'wgs84';
}

/** Angles said to be longitude and latitude. They change places where only that makes sense of them. */
export function pairOf(lon: CellAngle | null, lat: CellAngle | null): Pair | null {
  if (lon === null || lat === null || (lon.axis !== null && lon.axis === lat.axis)) return null;
  // Sites write 0,0 for a position that they lack.
  if (lon.degrees === 0 && lat.degrees === 0) return null;
  const stepDegrees = Math.min(lon.stepDegrees, lat.stepDegrees);
  const given = { lon: lon.degrees, lat: lat.degrees, stepDegrees };
  const swapped = { lon: lat.degrees, lat: lon.degrees, stepDegrees };
  const isSwapped = lon.axis === 'lat' || lat.axis === 'lon' || Math.abs(given.lat) > 90 || isInShiftedArea(swapped);
  const pair = isSwapped ? swapped : given;
  return Math.abs(pair.lat) <= 90 ? pair : null;
}

export function pairOfCells(lon: string, lat: string): Pair | null {
  return pairOf(parseAngleCell(lon), parseAngleCell(lat));
}

const TWO_DECIMALS = /^[\s[(]*(-?\d{1,3}\.\d+)\s*(?:[,;|_/]|\s|%2C)\s*(-?\d{1,3}\.\d+)(?:,-?[\d.]+)?[\s\])]*$/i;
const MAX_PAIR_LENGTH = 100;

/** Two decimals in one value. With no `order`, null unless the numbers themselves tell which is which. */
export function parsePair(text: string, order: 'lon,lat' | 'lat,lon' | null): Pair | null {
  const match = text.length > MAX_PAIR_LENGTH ? null : TWO_DECIMALS.exec(text);
  if (match === null) return null;
  const pair = order === 'lat,lon' ? pairOfCells(match[2], match[1]) : pairOfCells(match[1], match[2]);
  return pair !== null && (order !== null || Math.abs(pair.lon) > 90 || isInShiftedArea(pair)) ? pair : null;
}

/** Two angles that fill a cell or a field, in either order. Null where nothing tells which is the longitude. */
export function parsePairCell(text: string): Pair | null {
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

/** Whether numbers that nothing calls coordinates can be nothing else: four decimals or more, and in China. */
export function speaksForItself(pair: Pair): boolean {
  return pair.stepDegrees < 2e-4 && isInShiftedArea(pair);
}
