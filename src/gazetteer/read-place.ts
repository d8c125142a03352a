import type { Database } from '../db/database.js';
import type { Place, PlaceName, PlaceSource, WorldDate } from '../domain/place.js';
import { type PlaceRecord, readList, resolveRecord } from './records.js';

/** Deeper than any real hierarchy. Dated transfers could otherwise lead round in a circle. */
export const MAX_DEPTH = 32;

/** The whole place, or null if it did not exist on `asOf`. Names and parents are those of that date. */
export function readPlace(db: Database, placeId: number, asOf?: WorldDate): Place | null {
  const record = resolveRecord(db, placeId, asOf);
  if (record === null || (asOf !== undefined && !heldOn(record, asOf))) return null;
  const { id, type, level, code, location, validFrom, validTo, internal, columns } = record;
  const allNames = readList(db, id, 'names');
  const names = asOf === undefined ? allNames : namesOn(allNames, asOf);
  const ancestors = ancestorsOn(db, id, asOf);
  return {
    id,
    name: names[0].name,
    type,
    level,
    code,
    parentId: ancestors[0]?.id ?? null,
    parents: ancestors.map(({ name }) => name).reverse(),
    names,
    location,
    relations: readList(db, id, 'relations').map((relation) => ({
      ...relation,
      referenceId: relation.referenceId === null ? null : (resolveRecord(db, relation.referenceId)?.id ?? null),
    })),
    sources: sourcesOf(db, record),
    externalIds: Object.fromEntries(readList(db, id, 'externalIds').map(({ scheme, value }) => [scheme, value])),
    columns,
    internal,
    validFrom,
    validTo,
  };
}

/** The containing places on a date, or today, nearest first. */
export function ancestorsOn(db: Database, placeId: number, asOf?: WorldDate): { id: number; name: string }[] {
  const parentOf = db.sql<{ id: number; name: string }>(
    'SELECT parent.id, parent.name FROM places JOIN places parent ON parent.id = places.parent_id WHERE places.id = ?',
  );
  const parentOn = (id: number, date: WorldDate): { id: number; name: string } | undefined => {
    const former = firstToEndAfter(readList(db, id, 'formerParents'), date);
    const parentId = former === undefined ? parentOf.get(id)?.id : former.parentId;
    const parent = parentId == null ? null : resolveRecord(db, parentId, date);
    return parent === null
      ? undefined
      : { id: parent.id, name: namesOn(readList(db, parent.id, 'names'), date)[0].name };
  };
  const ancestors: { id: number; name: string }[] = [];
  for (let id = placeId; ancestors.length < MAX_DEPTH; ) {
    const parent = asOf === undefined ? parentOf.get(id) : parentOn(id, asOf);
    if (parent === undefined) break;
    ancestors.push(parent);
    id = parent.id;
  }
  return ancestors;
}

/** A period holds from its first date up to, but not on, its last. */
export function heldOn({ validFrom, validTo }: Pick<PlaceName, 'validFrom' | 'validTo'>, date: WorldDate): boolean {
  return (validFrom === null || validFrom <= date) && (validTo === null || date < validTo);
}

/** The main name of that date first, without the names that came later. */
function namesOn(names: PlaceName[], date: WorldDate): PlaceName[] {
  const formerNames = names.filter(({ kind }) => kind === 'former');
  const main = firstToEndAfter(formerNames, date) ?? names[0];
  const others = names.filter((name) => name !== main && name.kind !== 'main' && (name.validFrom ?? '') <= date);
  return [{ ...main, kind: 'main' }, ...others];
}

function firstToEndAfter<Item extends { validTo: WorldDate | null }>(items: Item[], date: WorldDate): Item | undefined {
  const endOf = (item: Item): string => item.validTo ?? '';
  return items.filter((item) => date < endOf(item)).sort((a, b) => endOf(a).localeCompare(endOf(b)))[0];
}

function sourcesOf(db: Database, { id, createdBy, location }: PlaceRecord): PlaceSource[] {
  const origin = db.sql<Pick<PlaceSource, 'source' | 'licence'>>('SELECT source, licence FROM batches WHERE id = ?');
  const sources = readList(db, id, 'sources');
  for (const implied of [origin.get(createdBy), location]) {
    if (implied?.source == null || sources.some(({ source }) => source === implied.source)) continue;
    sources.push({ source: implied.source, sentence: null, licence: implied.licence });
  }
  return sources;
}
