import { InvalidArgumentError, Option } from 'commander';
import { ToposcoutError } from '../domain/errors.js';
import type { Datum, Wgs84Box, Wgs84Point } from '../domain/location.js';
import type { PlaceType, WorldDate } from '../domain/place.js';
import { parseWorldDate } from '../gazetteer/world-date.js';
import { PLACE_TYPE_CHOICES, placeTypeNamed } from '../settings/place-types.js';

// Parsers for the values of options and arguments, and the options that several commands share.

const DATUMS: Readonly<Record<string, Datum>> = { wgs84: 'wgs84', cgcs2000: 'wgs84', gcj02: 'gcj02', bd09: 'bd09' };

export function datumOption(ofWhat: string): Option {
  const names = Object.keys(DATUMS).join(', ');
  return new Option('--datum <name>', `the datum ${ofWhat}: ${names}`).argParser((text) => {
    const key = text.toLowerCase().replace(/[-_ ]/g, '');
    if (Object.hasOwn(DATUMS, key)) return DATUMS[key];
    throw new InvalidArgumentError(`Give one of ${names}.`);
  });
}

export function encodingOption(ofWhat: string): Option {
  return new Option('--encoding <name>', `the encoding of ${ofWhat}, such as gbk (default: detected)`);
}

export function offsetOption(): Option {
  return new Option('--offset <n>', 'how many to pass over').argParser((text) =>
    text === '0' ? 0 : positiveInteger(text),
  );
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

/** For ids that are given one after another, or with commas. */
export function moreIds(text: string, earlier: number[] = []): number[] {
  for (const id of text.split(/[,，]/).filter(Boolean).map(positiveInteger))
    if (!earlier.includes(id)) earlier.push(id);
  return earlier;
}

export function share(text: string): number {
  if (!/^(0?\.\d+|0|1(\.0*)?)$/.test(text)) throw new InvalidArgumentError('Give a number from 0 to 1.');
  return Number(text);
}

export function worldDate(text: string): WorldDate {
  const date = parseWorldDate(text);
  if (date === null) throw new InvalidArgumentError('Give a date with the year first, such as 2019-03-21 or 2019.');
  return date;
}

export function placeType(text: string): PlaceType {
  const type = placeTypeNamed(text);
  if (type === undefined) throw new InvalidArgumentError(`Give one of ${PLACE_TYPE_CHOICES}.`);
  return type;
}

/** For an option that can be repeated, or given with commas. */
export function placeTypes(text: string, earlier: PlaceType[] = []): PlaceType[] {
  return [...earlier, ...text.split(/[,，]/).map(placeType)];
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** In the datum that the command is given. */
export function lonLat(text: string): Wgs84Point {
  const [lon, lat] = degreePairs(text, 2, 'Give longitude,latitude in degrees, such as 94.81,40.04.');
  return { lon, lat };
}

export function bbox(text: string): Wgs84Box {
  const advice = 'Give west,south,east,north in degrees, such as 94,39.5,95.5,40.5.';
  const [west, south, east, north] = degreePairs(text, 4, advice);
  if (south > north) throw new InvalidArgumentError(advice);
  return [west, south, east, north];
}

export function metres(text: string): number {
  const [, digits, unit = 'm'] = /^(\d+(?:\.\d+)?) ?(m|km|米|公里|千米)?$/i.exec(text) ?? [];
  if (digits === undefined) throw new InvalidArgumentError('Give a distance, such as 500m or 5km.');
  return Number(digits) * (/^(m|米)$/i.test(unit) ? 1 : 1_000);
}

function degreePairs(text: string, count: number, advice: string): number[] {
  const numbers = text
    .trim()
    .split(/[,，\s]+/)
    .map((part) => (part === '' ? Number.NaN : Number(part)));
  const fit = numbers.every((degrees, index) => Math.abs(degrees) <= (index % 2 === 0 ? 180 : 90));
  if (numbers.length !== count || !fit) throw new ToposcoutError('invalid', advice);
  return numbers;
}

/** For a repeatable option such as `--column name=村名`. */
export function keyAndValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=＝]+)[=＝](.*)$/s.exec(text) ?? [];
  if (key === undefined) throw new InvalidArgumentError('Give two texts joined by "=".');
  return { ...earlier, [key.trim()]: value.trim() };
}
