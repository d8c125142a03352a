import type { Database } from '../db/database.js';
import type { NameKind } from '../domain/place.js';
import { latinKey } from './pinyin.js';
import { ancestorsOn } from './read-place.js';

interface NamedId {
  id: number;
  matchedAs: NameKind;
}

/** Longer than any chain of divisions with a name at its end. */
const MAX_CHAIN_LENGTH = 80;
const MATCHED_AS = "iif(names.valid_to IS NULL, kind, 'former')";

function rankedSql(column: 'key' | 'pinyin'): string {
  return `SELECT id, ${MATCHED_AS} AS matchedAs,
      min(CASE ${MATCHED_AS} WHEN 'main' THEN 0 WHEN 'short' THEN 1 WHEN 'alias' THEN 2 ELSE 3 END) AS rank
    FROM place_names names JOIN places ON id = place_id WHERE ${column} = ? GROUP BY id
    ORDER BY places.valid_to IS NOT NULL, rank = 3,
      CASE level WHEN 'province' THEN 0 WHEN 'prefecture' THEN 1 WHEN 'county' THEN 2 ELSE 3 END, rank,
      level IS NULL, id`;
}

function prefixSql(column: 'key' | 'pinyin'): string {
  return `SELECT place_id AS id, ${MATCHED_AS} AS matchedAs FROM place_names names
    WHERE ${column} >= ? AND ${column} < ? ORDER BY ${column}`;
}

const BY_KEY = rankedSql('key');
const BY_PINYIN = rankedSql('pinyin');

/** The likeliest first. Merged places are among them. */
export function idsNamed(db: Database, key: string): NamedId[] {
  return db.sql<NamedId>(BY_KEY).all(key);
}

/** As `idsNamed`, but also by pinyin, and by a chain of containing places and a name: 长春市朝阳区. */
export function idsCalled(db: Database, key: string): NamedId[] {
  const named = isLatin(key)
    ? [...idsNamed(db, key), ...db.sql<NamedId>(BY_PINYIN).all(latinKey(key))]
    : idsNamed(db, key);
  return named.length > 0 || key.length > MAX_CHAIN_LENGTH ? named : idsAtEndOfChain(db, key.replace(/[/>,、-]/g, ''));
}

/** In the order of their names. A place comes once for each name that fits. */
export function* idsWithPrefix(db: Database, key: string): Generator<NamedId> {
  const range = (prefix: string): string[] => [prefix, `${prefix}\u{10ffff}`];
  if (isLatin(key)) yield* db.sql<NamedId>(prefixSql('pinyin')).iterate(...range(latinKey(key)));
  else yield* db.sql<NamedId>(prefixSql('key')).iterate(...range(key));
}

export function isLatin(key: string): boolean {
  return /\p{sc=Latin}/u.test(key) && !/\p{sc=Han}/u.test(key);
}

function idsAtEndOfChain(db: Database, key: string): NamedId[] {
  // The places that the text up to each offset can mean, each inside one that the text before it means.
  const endingAt: NamedId[][] = [];
  for (let end = 2; end <= key.length; end++) {
    endingAt[end] = idsNamed(db, key.slice(0, end));
    for (let start = 2; start <= end - 2; start++) {
      if (endingAt[start].length === 0) continue;
      const outer = new Set(endingAt[start].map(({ id }) => id));
      const inner = idsNamed(db, key.slice(start, end));
      endingAt[end].push(...inner.filter(({ id }) => ancestorsOn(db, id).some((parent) => outer.has(parent.id))));
    }
    endingAt[end] = [...new Map(endingAt[end].map((named) => [named.id, named])).values()];
  }
  return endingAt[key.length] ?? [];
}
