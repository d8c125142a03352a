import type { Database } from '../db/database.js';
import type { Location, Trust } from '../domain/location.js';
import type { PlaceName } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { bandOf } from './bands.js';
import { pinyinOf } from './pinyin.js';
import type { PlaceLists, PlaceRecord } from './records.js';
import { shortNamesOf } from './short-name.js';

// Writes that are not logged. Apart from the starter data, they are reached only through the change log.

export type PlaceValues = Omit<PlaceRecord, 'id' | 'createdBy'>;

export type NewName = Pick<PlaceName, 'name' | 'kind' | 'trust'> & Partial<PlaceName>;

export interface NewPlace extends Partial<Omit<PlaceValues, 'mergedInto'>> {
  /** For a caller that counts on from `nextPlaceId` itself. */
  id?: number;
  name: string;
  trust: Trust;
  /** The main name is an approved standard name. Honoured only with the trust `user`. */
  standard?: boolean;
  /** The main name's own date and trust, where they differ from the place's. */
  main?: Partial<Pick<PlaceName, 'trust' | 'validFrom' | 'standard'>>;
  /** Names beside the main one. A division's short names are added by themselves. */
  names?: readonly NewName[];
  externalIds?: Readonly<Record<string, string>>;
}

const LOCATION_COLUMNS = `band, lon, lat, radius_metres, method, location_trust, location_source, licence,
  written_lon, written_lat, written_datum, geometry`;
const PLACES = `places (id, name, type, level, code, parent_id, trust, internal, valid_from, valid_to, created_by,
  columns, ${LOCATION_COLUMNS})`;
const UPDATE_LOCATION = `UPDATE places SET (${LOCATION_COLUMNS}) = (?${', ?'.repeat(11)}) WHERE id = ?`;

/** With its keys in the order that `readList` gives, so that equal names have equal JSON. */
export function completeName({ name, kind, trust, standard, validFrom = null, validTo = null }: NewName): PlaceName {
  return { name, kind, standard: standard === true && trust === 'user', trust, validFrom, validTo };
}

/** Never one that an undone place had. */
export function nextPlaceId(db: Database): number {
  return (db.sql<number>("SELECT seq FROM sqlite_sequence WHERE name = 'places'").pluck().get() ?? 0) + 1;
}

export function insertPlace(db: Database, batchId: number, place: NewPlace): number {
  const { name, trust, standard, level = null } = place;
  const placeId = place.id ?? nextPlaceId(db);
  db.insert(PLACES, [
    placeId,
    name,
    place.type ?? null,
    level,
    place.code ?? null,
    place.parentId ?? null,
    trust,
    Number(place.internal ?? false),
    place.validFrom ?? null,
    place.validTo ?? null,
    batchId,
    columnsCell(place.columns),
    ...locationCells(place.location ?? null),
  ]);
  const names: NewName[] = [{ trust, standard, ...place.main, name, kind: 'main' }, ...(place.names ?? [])];
  for (const short of level === null ? [] : shortNamesOf(name)) names.push({ name: short, kind: 'short', trust });
  const keys = new Set<string>();
  for (const [position, each] of names.entries()) {
    const key = nameKey(each.name);
    // A name can come back, so a dated one is no repeat.
    if (keys.has(key) && each.validTo == null) continue;
    if (each.validTo == null) keys.add(key);
    insertName(db, placeId, position, completeName(each), key);
  }
  for (const [scheme, value] of Object.entries(place.externalIds ?? {})) {
    db.insert('external_ids', [placeId, scheme, value]);
  }
  return placeId;
}

export function writeValue<Field extends keyof PlaceValues>(
  db: Database,
  placeId: number,
  field: Field,
  value: PlaceValues[Field],
): void {
  if (field === 'location') {
    db.sql(UPDATE_LOCATION).run(...locationCells(value as Location | null), placeId);
    return;
  }
  let cell: unknown = value;
  if (field === 'columns') cell = columnsCell(value as PlaceValues['columns']);
  if (field === 'internal') cell = Number(value);
  const column = field.replace(/[A-Z]/, '_$&').toLowerCase();
  db.sql(`UPDATE places SET ${column} = ? WHERE id = ?`).run(cell, placeId);
}

export function insertItem<List extends keyof PlaceLists>(
  db: Database,
  placeId: number,
  list: List,
  item: PlaceLists[List],
): void {
  if (list === 'names') {
    const last = db.sql<number | null>('SELECT max(position) FROM place_names WHERE place_id = ?').pluck().get(placeId);
    insertName(db, placeId, (last ?? 0) + 1, item as PlaceName, nameKey((item as PlaceName).name));
  } else if (list === 'externalIds') {
    const { scheme, value } = item as PlaceLists['externalIds'];
    db.sql('INSERT OR REPLACE INTO external_ids VALUES (?, ?, ?)').run(placeId, scheme, value);
  } else {
    db.insert('place_facts (place_id, list, item)', [placeId, list, JSON.stringify(item)]);
  }
}

export function deleteItem<List extends keyof PlaceLists>(
  db: Database,
  placeId: number,
  list: List,
  item: PlaceLists[List],
): void {
  if (list === 'names') {
    const { name, kind, validFrom, validTo } = item as PlaceName;
    db.sql(
      'DELETE FROM place_names WHERE place_id = ? AND name = ? AND kind = ? AND valid_from IS ? AND valid_to IS ?',
    ).run(placeId, name, kind, validFrom, validTo);
  } else if (list === 'externalIds') {
    const { scheme } = item as PlaceLists['externalIds'];
    db.sql('DELETE FROM external_ids WHERE place_id = ? AND scheme = ?').run(placeId, scheme);
  } else {
    db.sql('DELETE FROM place_facts WHERE place_id = ? AND list = ? AND item = ?').run(
      placeId,
      list,
      JSON.stringify(item),
    );
  }
}

function insertName(db: Database, placeId: number, position: number, item: PlaceName, key: string): void {
  const { name, kind, standard, trust, validFrom, validTo } = item;
  const pinyin = pinyinOf(key);
  db.insert('place_names', [placeId, position, name, key, pinyin, kind, Number(standard), trust, validFrom, validTo]);
}

function columnsCell(columns: PlaceValues['columns'] = {}): string | null {
  const json = JSON.stringify(columns);
  return json === '{}' ? null : json;
}

function locationCells(location: Location | null): unknown[] {
  if (location === null) return Array(12).fill(null);
  const { lon, lat, radiusMetres, method, trust, source, licence, written, geometry } = location;
  return [
    bandOf(lat),
    lon,
    lat,
    radiusMetres,
    method,
    trust,
    source,
    licence,
    written?.lon ?? null,
    written?.lat ?? null,
    written?.datum ?? null,
    geometry === null ? null : JSON.stringify(geometry),
  ];
}
