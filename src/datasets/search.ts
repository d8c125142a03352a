import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Wgs84Box } from '../domain/location.js';
import type { Timestamp } from '../domain/place.js';
import { type DatasetProfile, FACETS, type Facet } from './profile.js';
import { plainBoxes, searchKey } from './store.js';

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 10_000;
const MAX_CONDITIONS = 50;
const VALUES_PER_FACET = 20;

/** A data set must meet every part that is given. */
export interface DatasetQuery {
  /** Words, each of which must be in the title, summary, keywords, publisher or places; in either script. */
  text?: string;
  facets?: Partial<Record<Facet, string | readonly string[]>>;
  /** Must touch its stated area or hold one of its places. */
  bbox?: Wgs84Box;
  limit?: number;
  offset?: number;
}

export interface StoredDataset extends DatasetProfile {
  id: number;
  /** Of the archived page. */
  contentId: number;
  seenAt: Timestamp;
}

export interface DatasetResults {
  total: number;
  /** Those with the words in their title first, then the latest found. */
  items: StoredDataset[];
  /** The commonest values among all that match. */
  facets: Record<Facet, { value: string; count: number }[]>;
}

type Row = Omit<StoredDataset, keyof DatasetProfile> & { profile: string };
const COLUMNS = 'id, content_id AS contentId, seen_at AS seenAt, profile';

/** Lists come in as JSON, so that one statement serves every query. */
const MATCHES = `
  NOT EXISTS (SELECT 1 FROM json_each(@words) WHERE instr(search_text, value) = 0)
  AND NOT EXISTS (SELECT 1 FROM json_each(@facets) AS wanted WHERE NOT EXISTS (
    SELECT 1 FROM dataset_facets AS had
    WHERE dataset_id = datasets.id AND facet = wanted.value ->> 0
    AND (had.value = wanted.value ->> 1 OR facet = 'place' AND rtrim(had.value, '省市区县镇乡') = wanted.value ->> 1)))
  AND (@boxes IS NULL OR EXISTS (
    SELECT 1 FROM dataset_boxes, json_each(@boxes) WHERE dataset_id = datasets.id
    AND east >= value ->> 0 AND north >= value ->> 1 AND west <= value ->> 2 AND south <= value ->> 3))`;

export function searchDatasets(db: Database, query: DatasetQuery = {}): DatasetResults {
  const { text = '', bbox, limit = DEFAULT_LIMIT, offset = 0 } = query;
  const words = searchKey(text).split(/\s+/).filter(Boolean);
  const wanted = FACETS.flatMap((facet) => [query.facets?.[facet] ?? []].flat().map((value) => [facet, value]));
  if (words.length + wanted.length > MAX_CONDITIONS || limit > MAX_LIMIT) {
    const limits = `at most ${MAX_CONDITIONS} words and facets, and gives at most ${MAX_LIMIT} results at a time`;
    throw new ToposcoutError('limit', `A search of data sets takes ${limits}. Ask for less.`);
  }
  if (bbox && !(bbox.length === 4 && bbox.every(Number.isFinite) && bbox[1] <= bbox[3])) {
    throw new ToposcoutError('invalid', 'A box is west,south,east,north in degrees, such as 92,39,96,42.');
  }
  const ids = db
    .sql<number>(
      `SELECT id FROM datasets WHERE ${MATCHES}
       ORDER BY (SELECT count(*) FROM json_each(@words) WHERE instr(title_key, value) > 0) DESC, id DESC`,
    )
    .pluck()
    .all({
      words: JSON.stringify(words),
      facets: JSON.stringify(wanted),
      boxes: bbox ? JSON.stringify(plainBoxes(bbox)) : null,
    });
  const counts = db
    .sql<{ facet: Facet; value: string; count: number }>(
      `SELECT facet, value, count FROM (
         SELECT facet, value, count(*) AS count, row_number() OVER (PARTITION BY facet ORDER BY count(*) DESC, value) AS rank
         FROM dataset_facets WHERE dataset_id IN (SELECT value FROM json_each(?)) GROUP BY facet, value)
       WHERE rank <= ${VALUES_PER_FACET} ORDER BY rank`,
    )
    .all(JSON.stringify(ids));
  const valuesOf = (facet: Facet): DatasetResults['facets'][Facet] =>
    counts.filter((row) => row.facet === facet).map(({ value, count }) => ({ value, count }));
  return {
    total: ids.length,
    items: ids.slice(offset, offset + limit).flatMap((id) => datasetById(db, id) ?? []),
    facets: Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as DatasetResults['facets'],
  };
}

function datasetById(db: Database, id: number): StoredDataset | null {
  const row = db.sql<Row>(`SELECT ${COLUMNS} FROM datasets WHERE id = ?`).get(id);
  return row === undefined ? null : datasetOf(row);
}

/** The data sets whose pages a run kept, in the order found. */
export function datasetsOfRun(db: Database, runId: number): StoredDataset[] {
  return db
    .sql<Row>(
      `SELECT ${COLUMNS} FROM datasets WHERE url IN (
         SELECT url FROM frontier WHERE outcome = 'kept' AND crawl_id IN (SELECT id FROM crawls WHERE run_id = ?))
       ORDER BY id`,
    )
    .all(runId)
    .map(datasetOf);
}

function datasetOf({ profile, ...row }: Row): StoredDataset {
  return { ...row, ...(JSON.parse(profile) as DatasetProfile) };
}
