import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Wgs84Box, Wgs84Point } from '../domain/location.js';
import type { NameKind, Place, PlaceType, WorldDate } from '../domain/place.js';
import { distanceMetres } from '../spatial/geometry.js';
import { nameKey } from '../text/fold.js';
import { isInBox, pointsInBox, pointsNear } from './bands.js';
import { idsCalled, idsWithPrefix } from './name-search.js';
import { ancestorsOn, heldOn, readPlace } from './read-place.js';
import { noSuchPlace, readRecord, resolveRecord } from './records.js';

const DEFAULT_LOOKUP_LIMIT = 20;
const MAX_LOOKUP_LIMIT = 10_000;

/** Every condition given must hold. With none, all places are listed. */
export interface LookupQuery {
  /** Any name of the place, in either script or in pinyin, alone or after its parents (长春市朝阳区); or its code. */
  name?: string;
  /** `name` is only the start of a name. */
  prefix?: boolean;
  /** Inside this place, at any depth. */
  withinId?: number;
  /** Directly under this place; null for the places that have no parent. */
  parentId?: number | null;
  divisionsOnly?: boolean;
  /** Matches then come nearest first. */
  near?: { centre: Wgs84Point; radiusMetres: number };
  box?: Wgs84Box;
  types?: readonly PlaceType[];
  /** Only places that existed on this date, with their names and parents of then. */
  asOf?: WorldDate;
  limit?: number;
  offset?: number;
}

export interface LookupMatch extends Place {
  matchedAs: NameKind | null;
  distanceMetres: number | null;
}

export interface LookupPage {
  matches: LookupMatch[];
  /** Whether a greater `offset` gives further matches. */
  more: boolean;
}

interface Candidate {
  id: number;
  matchedAs?: NameKind;
}

export function lookUp(db: Database, given: LookupQuery): LookupPage {
  const { limit = DEFAULT_LOOKUP_LIMIT, offset = 0, near, asOf } = given;
  if (limit > MAX_LOOKUP_LIMIT) {
    throw new ToposcoutError('limit', `A lookup gives at most ${MAX_LOOKUP_LIMIT} places at once. Page, or export.`);
  }
  if (given.name !== undefined && nameKey(given.name) === '') {
    throw new ToposcoutError('invalid', 'The name is empty. Give a name, such as 敦煌.');
  }
  const within = given.withinId === undefined ? undefined : resolveRecord(db, given.withinId, asOf);
  if (within === null) throw noSuchPlace(given.withinId as number);
  const query = { ...given, withinId: within?.id };
  // Names come in their own order, so all must be seen before the nearest is known.
  const needsSorting = near !== undefined && query.name !== undefined;
  const found: (Candidate & { metres: number | null })[] = [];
  const seen = new Set<number>();
  for (const candidate of candidatesFor(db, query)) {
    if (seen.has(candidate.id)) continue;
    seen.add(candidate.id);
    const fit = fitOf(db, candidate.id, query);
    if (fit !== null && found.push({ ...candidate, ...fit }) > offset + limit && !needsSorting) break;
  }
  if (needsSorting) found.sort((a, b) => Number(a.metres) - Number(b.metres));
  const matches = found.slice(offset, offset + limit).flatMap(({ id, matchedAs = null, metres }) => {
    const place = readPlace(db, id, asOf);
    return place === null ? [] : [{ ...place, matchedAs, distanceMetres: metres }];
  });
  return { matches, more: found.length > offset + limit };
}

function candidatesFor(
  db: Database,
  { name, prefix, near, box, withinId, parentId, divisionsOnly, asOf, types }: LookupQuery,
): Iterable<Candidate> {
  const coded = name === undefined || !/^\d{2,12}$/.test(name) ? [] : idsCoded(db, name);
  if (coded.length > 0) return coded;
  if (name !== undefined) return prefix ? idsWithPrefix(db, nameKey(name)) : idsCalled(db, nameKey(name));
  if (near !== undefined) return pointsNear(db, near.centre, near.radiusMetres);
  if (box !== undefined) return pointsInBox(db, box);
  if (parentId !== undefined) {
    const children =
      'SELECT id FROM places WHERE parent_id IS ? AND (level IS NOT NULL OR NOT ?) ORDER BY level IS NULL, id';
    return db.sql<Candidate>(children).iterate(parentId, Number(divisionsOnly ?? false));
  }
  if (withinId !== undefined) {
    // On an earlier date, places that have since been transferred out were inside too.
    const inside = `WITH RECURSIVE inside (id) AS (
        SELECT @withinId
        UNION SELECT place_id FROM place_facts WHERE @dated AND list = 'formerParents'
        UNION SELECT places.id FROM places JOIN inside ON parent_id = inside.id ${divisionsOnly ? 'AND level IS NOT NULL' : ''}
      ) SELECT id FROM inside`;
    return db.sql<Candidate>(inside).iterate({ withinId, dated: Number(asOf !== undefined) });
  }
  return db
    .sql<Candidate>(`SELECT id FROM places WHERE (level IS NOT NULL OR NOT @divisionsOnly)
       AND (@types IS NULL OR type IN (SELECT value FROM json_each(@types)))`)
    .iterate({ types: types?.length ? JSON.stringify(types) : null, divisionsOnly: Number(divisionsOnly ?? false) });
}

function idsCoded(db: Database, code: string): Candidate[] {
  return db.sql<Candidate>('SELECT id FROM places WHERE code = ?').all(code.padEnd(12, '0'));
}

/** Null if the place fails a condition. */
function fitOf(db: Database, id: number, query: LookupQuery): { metres: number | null } | null {
  const { near, box, withinId, types, asOf } = query;
  const record = readRecord(db, id);
  if (record === null || (asOf !== undefined && !heldOn(record, asOf))) return null;
  if (record.mergedInto !== null && (asOf === undefined || record.validTo === null)) return null;
  if (types?.length && !types.some((type) => type === record.type)) return null;
  if (query.parentId !== undefined && record.parentId !== query.parentId) return null;
  if (query.divisionsOnly && record.level === null) return null;
  const { location } = record;
  if (box !== undefined && (location === null || !isInBox(location, box))) return null;
  const metres = near === undefined || location === null ? null : distanceMetres(near.centre, location);
  if (near !== undefined && (metres === null || metres > near.radiusMetres)) return null;
  if (withinId !== undefined && !ancestorsOn(db, id, asOf).some((parent) => parent.id === withinId)) return null;
  return { metres };
}
