import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Location, Trust } from '../domain/location.js';
import type { PlaceName, PlaceRelation, PlaceSource, PlaceSummary, WorldDate } from '../domain/place.js';

/** A row of `places`: the fields that hold one value. */
export interface PlaceRecord extends PlaceSummary {
  /** Who vouches for the type, code and parent. */
  trust: Trust;
  internal: boolean;
  validFrom: WorldDate | null;
  mergedInto: number | null;
  createdBy: number;
  columns: Record<string, string>;
}

/** The fields that hold a list, by the type of their items. */
export interface PlaceLists {
  names: PlaceName;
  externalIds: { scheme: string; value: string };
  relations: PlaceRelation;
  sources: PlaceSource;
  formerParents: { parentId: number | null; validTo: WorldDate };
}

export const LIST_FIELDS: readonly (keyof PlaceLists)[] = [
  'names',
  'externalIds',
  'relations',
  'sources',
  'formerParents',
];

export function noSuchPlace(placeId: number): ToposcoutError {
  return new ToposcoutError('not-found', `No place has the id ${placeId}. Find it with: toposcout lookup`);
}

/** The row as it stands, merged or not. */
export function readRecord(db: Database, placeId: number): PlaceRecord | null {
  // Arrays, as better-sqlite3 takes three times as long to build an object of this many columns.
  const row = db
    .sql<never[]>(
      `SELECT name, type, level, code, parent_id, trust, internal, valid_from, valid_to, merged_into, created_by,
         columns, lon, lat, radius_metres, method, location_trust, location_source, licence,
         written_lon, written_lat, written_datum, geometry
       FROM places WHERE id = ?`,
    )
    .raw()
    .get(placeId);
  if (row === undefined) return null;
  const [name, type, level, code, parentId, trust, internal, validFrom, validTo, mergedInto, createdBy, columns] = row;
  return {
    id: placeId,
    name,
    type,
    level,
    code,
    parentId,
    location: locationOf(row.slice(12)),
    validTo,
    validFrom,
    trust,
    internal: internal === 1,
    mergedInto,
    createdBy,
    columns: columns === null ? {} : JSON.parse(columns),
  };
}

function locationOf(cells: never[]): Location | null {
  const [lon, lat, radiusMetres, method, trust, source, licence, writtenLon, writtenLat, datum, geometry] = cells;
  if (lon === null) return null;
  const written = datum === null ? null : { lon: writtenLon, lat: writtenLat, datum };
  return { lon, lat, radiusMetres, method, trust, source, licence, written, geometry: JSON.parse(geometry) };
}

/** The record that an id stands for, after merges. A place merged after `asOf` still stands for itself. */
export function resolveRecord(db: Database, placeId: number, asOf?: WorldDate): PlaceRecord | null {
  let record = readRecord(db, placeId);
  while (record?.mergedInto != null && !(asOf !== undefined && record.validTo !== null && asOf < record.validTo)) {
    record = readRecord(db, record.mergedInto);
  }
  return record;
}

export function readList<List extends keyof PlaceLists>(db: Database, placeId: number, list: List): PlaceLists[List][] {
  if (list === 'names') return readNames(db, placeId) as PlaceLists[List][];
  if (list === 'externalIds') {
    return db.sql<PlaceLists[List]>('SELECT scheme, value FROM external_ids WHERE place_id = ?').all(placeId);
  }
  const items = db.sql<string>('SELECT item FROM place_facts WHERE place_id = ? AND list = ? ORDER BY id').pluck();
  return items.all(placeId, list).map((item) => JSON.parse(item));
}

function readNames(db: Database, placeId: number): PlaceName[] {
  return db
    .sql<never[]>('SELECT name, kind, standard, trust, valid_from, valid_to FROM place_names WHERE place_id = ?')
    .raw()
    .all(placeId)
    .map(([name, kind, standard, trust, validFrom, validTo]): PlaceName => {
      return { name, kind, standard: standard === 1, trust, validFrom, validTo };
    })
    .sort((a, b) => Number(b.kind === 'main') - Number(a.kind === 'main'));
}
