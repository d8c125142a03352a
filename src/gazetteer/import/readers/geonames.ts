import { createInterface } from 'node:readline';
import { placeTypeOf } from '../../../ner/place-type.js';
import { foldText } from '../../../text/fold.js';
import { MAX_NAME_LENGTH } from '../../checks.js';
import { FEATURE_CLASS_OF_TYPE, TYPE_OF_FEATURE_CLASS } from '../../feature-classes.js';
import type { TextFile } from '../../tables/input-file.js';
import type { Source, SourceRow } from '../source.js';
import { joinNames } from './features.js';

const COLUMN_COUNT = 19;
/** Far above the ids that GeoNames has given out. */
export const FIRST_OWN_GEONAME_ID = 1_000_000_000;
/** The dump's columns from the eighth on, which are kept as the user's own. */
export const GEONAMES_COLUMNS = [
  'feature_code',
  'country_code',
  'cc2',
  'admin1',
  'admin2',
  'admin3',
  'admin4',
  'population',
  'elevation',
  'dem',
  'timezone',
  'modified',
];
const PLACE_HEADERS = ['name', 'aliases', 'lat', 'lon', 'type'];
const HEADERS = [...PLACE_HEADERS, ...GEONAMES_COLUMNS];
const COMPANIONS: readonly [RegExp, string][] = [
  [/^[A-Z]{2}\.[^\t]+\t[^\t]*\t[^\t]*\t\d+$/, 'list of admin codes'],
  [/^\d+\t\d+\t[^\t]*$/, 'hierarchy'],
  [/^\d+\t\d+\t[^\t]*\t[^\t]+(\t[^\t]*){4,6}$/, 'list of alternate names'],
  [/^[A-Z]{2}\t[A-Z]{3}\t\d{3}\t/, 'list of countries'],
  [/^[A-Z]{2}(\t[^\t]*){8}\t-?[\d.]+\t-?[\d.]+\t\d?$/, 'list of postal codes'],
];

function firstDataLine(head: string): string {
  return head.split(/\r?\n/).find((line) => line.trim() !== '' && !line.startsWith('#')) ?? '';
}

export function isGeoNamesDump(head: string): boolean {
  return /^\d+(\t[^\t]*){3}\t-?[\d.]*\t-?[\d.]*\t[A-Z]?(\t[^\t]*){12}$/.test(firstDataLine(head));
}

/** Which of GeoNames' other files this is, if any. They hold no places. */
export function geoNamesCompanion(head: string): string | null {
  return COMPANIONS.find(([pattern]) => pattern.test(firstDataLine(head)))?.[1] ?? null;
}

export function geoNamesSource(file: TextFile): Source {
  async function* rows(): AsyncGenerator<SourceRow> {
    let number = 0;
    for await (const line of createInterface({ input: file.stream(), crlfDelay: Number.POSITIVE_INFINITY })) {
      number++;
      if (line.trim() !== '' && !line.startsWith('#')) yield geoNamesRow(number, line.split('\t'));
    }
  }
  return {
    unit: 'line',
    rows: rows(),
    shareRead: file.shareRead,
    statesDatum: true,
    licence: 'CC BY 4.0',
  };
}

function geoNamesRow(number: number, fields: string[]): SourceRow {
  if (fields.length !== COLUMN_COUNT) {
    return { number, headers: HEADERS, cells: [], fault: `it has ${fields.length} columns, not ${COLUMN_COUNT}` };
  }
  const [id, given, , alternates, lat, lon, featureClass, ...rest] = fields;
  const names = [given, ...alternates.split(',')].filter((name) => name !== '' && name.length <= MAX_NAME_LENGTH);
  // In China the dump's own name is pinyin, and pages use the Chinese one.
  const chinese = /^(CN|HK|MO|TW)$/.test(rest[1]) ? names.filter((name) => /^\p{sc=Han}+$/u.test(name)) : [];
  const name = chinese.find((each) => each === given || foldText(each) === each) ?? chinese[0] ?? given;
  const guessed = placeTypeOf(name);
  const type =
    guessed && FEATURE_CLASS_OF_TYPE[guessed] === featureClass ? guessed : TYPE_OF_FEATURE_CLASS[featureClass];
  const aliases = joinNames(names.filter((other) => other !== name));
  const cells = [name, aliases, lat, lon, type ?? '', ...rest];
  // A row that one of our exports numbered has nothing of GeoNames' in it.
  if (Number(id) >= FIRST_OWN_GEONAME_ID) return { number, headers: PLACE_HEADERS, cells, isMapped: true };
  return { number, headers: HEADERS, cells, isMapped: true, externalIds: { geonames: id } };
}
