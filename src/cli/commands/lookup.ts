import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { Datum, Wgs84Box, Wgs84Point } from '../../domain/location.js';
import type { PlaceType, WorldDate } from '../../domain/place.js';
import type { Gazetteer } from '../../gazetteer/gazetteer.js';
import type { LookupPage } from '../../gazetteer/lookup.js';
import { addCommand, requireWith, wantsJson, withWorkspace } from '../command.js';
import {
  bbox,
  datumOption,
  lonLat,
  metres,
  offsetOption,
  placeTypes,
  positiveInteger,
  worldDate,
} from '../option-values.js';
import { note, printJson } from '../output.js';
import { printPlace, printPlaces } from '../print-places.js';

const DEFAULT_RADIUS_METRES = 5_000;
const PAGE_SIZE = { table: 20, json: 1_000 };

interface LookupFlags {
  id?: number;
  prefix?: boolean;
  within?: string;
  near?: string;
  radius?: number;
  bbox?: Wgs84Box;
  datum?: Datum;
  type?: PlaceType[];
  asOf?: WorldDate;
  limit?: number;
  offset?: number;
}

export function addLookupCommand(program: Command): void {
  const command = addCommand(
    program,
    'lookup [name...]',
    'find places by any of their names, pinyin or code, or by where they lie',
    'lookup 敦煌',
    'lookup chaoyang --within 长春市',
    'lookup --near 94.66,40.14 --radius 10km',
    'lookup 瓜州县 --as-of 2005',
  )
    .option('--id <id>', 'the place with this id, also one that was merged', positiveInteger)
    .option('--prefix', 'the name is only the start of one')
    .option('--within <place>', 'inside this division')
    .option('--near <lon,lat or place>', 'nearest to here first')
    .option('--radius <distance>', 'with --near, such as 500m (default: 5km)', metres)
    .option('--bbox <west,south,east,north>', 'inside this box', bbox)
    .addOption(datumOption('of --near and --bbox'))
    .option('--type <type>', 'of these types', placeTypes)
    .option('--as-of <date>', 'the places, names and parents of that date', worldDate)
    .option(
      '--limit <n>',
      `at most this many (default: ${PAGE_SIZE.table}, or ${PAGE_SIZE.json} with --json)`,
      positiveInteger,
    )
    .addOption(offsetOption());
  command.action(async (words: string[], flags: LookupFlags) => {
    const name = words.length === 0 ? undefined : words.join(' ');
    if ([name, flags.id, flags.within, flags.near, flags.bbox, flags.type].every((given) => given === undefined)) {
      throw new ToposcoutError('invalid', 'Give a name, or --id, --within, --near, --bbox or --type.');
    }
    requireWith(command, '--radius', '--near');
    if (flags.bbox === undefined) requireWith(command, '--datum', '--near');
    const limit = flags.limit ?? PAGE_SIZE[wantsJson(command) ? 'json' : 'table'];
    const { matches, more } = await withWorkspace(command, ({ gazetteer }) => find(gazetteer, name, flags, limit));
    if (wantsJson(command)) matches.forEach(printJson);
    else if (matches.length === 1) printPlace(matches[0]);
    else if (matches.length > 1) printPlaces(matches);
    if (more) note(`There are more. Narrow it with --within, or give --offset ${(flags.offset ?? 0) + limit}.`);
    if (matches.length === 0)
      note(`No place matches.${name && !flags.prefix ? ' For names that start so, give --prefix.' : ''}`);
  });
}

async function find(
  gazetteer: Gazetteer,
  name: string | undefined,
  flags: LookupFlags,
  limit: number,
): Promise<LookupPage> {
  const { id, prefix, asOf, datum = 'wgs84', offset } = flags;
  if (id !== undefined) {
    gazetteer.byId(id);
    const place = gazetteer.get(id, asOf);
    return { matches: place === null ? [] : [{ ...place, matchedAs: null, distanceMetres: null }], more: false };
  }
  const toWgs84 = datum === 'wgs84' ? null : (await import('../../spatial/datum.js')).toWgs84;
  const convert = (lon: number, lat: number): Wgs84Point => toWgs84?.({ lon, lat, datum }) ?? { lon, lat };
  const centreOf = (text: string): Wgs84Point => {
    if (/^[-\d.]+[,，\s]/.test(text)) return convert(lonLat(text).lon, lonLat(text).lat);
    const place = gazetteer.identify(text);
    if (place.location !== null) return place.location;
    throw new ToposcoutError('invalid', `${place.name} has no position. Give --near as longitude,latitude.`);
  };
  const corners = flags.bbox && [convert(flags.bbox[0], flags.bbox[1]), convert(flags.bbox[2], flags.bbox[3])];
  return gazetteer.lookup({
    name,
    prefix,
    withinId: flags.within === undefined ? undefined : gazetteer.identify(flags.within).id,
    near:
      flags.near === undefined
        ? undefined
        : { centre: centreOf(flags.near), radiusMetres: flags.radius ?? DEFAULT_RADIUS_METRES },
    box: corners && [corners[0].lon, corners[0].lat, corners[1].lon, corners[1].lat],
    types: flags.type,
    asOf,
    limit,
    offset,
  });
}
