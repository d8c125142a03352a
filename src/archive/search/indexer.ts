import type { Database } from '../../db/database.js';
import type { Zone } from '../../domain/claim.js';
import { PageFailure } from '../../domain/fetched-page.js';
import type { Progress } from '../../domain/progress.js';
import { readPage } from '../../page/read.js';
import { absolutePaths } from '../../page/xpath/write.js';
import { archivedPage } from '../store.js';
import { htmlPassages, metaPassages } from './html-passages.js';
import { labelTokens, tokensOf } from './tokens.js';
import { xmlPassages } from './xml-passages.js';

/** A passage's id is its content's id times this, plus its place on the page. */
export const PASSAGES_PER_PAGE = 2 ** 20;

const ZONE_WEIGHTS: Readonly<Record<Zone, number>> = {
  title: 2,
  heading: 1.6,
  cell: 1.1,
  item: 1,
  body: 1,
  markup: 0.7,
  chrome: 0.25,
};

/** Rows a transaction. Pages are parsed outside it, so that a running crawl is kept waiting only briefly. */
const BATCH_PASSAGES = 10_000;
const BATCH_PAGES = 500;
const MERGE_PAGES = 1_000;

interface IndexRow {
  label: string;
  weight: number;
  node: number;
  path: string;
  text: string;
  words: string;
  labels: string;
}

export function unindexedCount(db: Database): number {
  return db.sql<number>('SELECT count(*) FROM unindexed_contents').pluck().get() ?? 0;
}

/** Indexes the pages archived since the last call, or at most `limit` of them. It can be stopped and resumed. */
export function updateSearchIndex(
  db: Database,
  { limit = Number.POSITIVE_INFINITY, progress }: { limit?: number; progress?: Progress } = {},
): { indexed: number; remaining: number } {
  const total = Math.min(unindexedCount(db), limit);
  let indexed = 0;
  while (indexed < total) {
    const ids = db.sql<number>('SELECT content_id FROM unindexed_contents ORDER BY 1 LIMIT ?').pluck();
    const batch = new Map<number, IndexRow[]>();
    let size = 0;
    for (const contentId of ids.all(Math.min(BATCH_PAGES, total - indexed))) {
      const rows = indexRows(db, contentId);
      batch.set(contentId, rows);
      size += rows.length;
      if (size >= BATCH_PASSAGES) break;
    }
    if (batch.size === 0) break;
    db.write(() => {
      // Another process may have indexed or pruned a page meanwhile.
      const done = db.sql('DELETE FROM unindexed_contents WHERE content_id = ?');
      for (const [contentId] of batch) if (done.run(contentId).changes === 0) batch.delete(contentId);
      storeRows(db, batch);
    });
    indexed += Math.max(1, batch.size);
    progress?.('Indexing pages', indexed, total);
  }
  // Each segment adds to the cost of a seek. Merging only once the index has doubled keeps the work linear.
  if (indexed > BATCH_PAGES && indexed * 2 >= (db.sql<number>('SELECT count(*) FROM contents').pluck().get() ?? 0))
    mergeSegments(db);
  return { indexed, remaining: unindexedCount(db) };
}

/** In steps, so that no other writer waits long. FTS5 makes under two changes when nothing is left to merge. */
function mergeSegments(db: Database): void {
  const changes = db.sql<number>('SELECT total_changes()').pluck();
  const merge = db.sql("INSERT INTO passage_index (passage_index, rank) VALUES ('merge', ?)");
  for (let pages = -MERGE_PAGES, before = -2; Number(changes.get()) - before >= 2; pages = MERGE_PAGES) {
    before = Number(changes.get());
    merge.run(BigInt(pages));
  }
}

function indexRows(db: Database, contentId: number): IndexRow[] {
  const fetched = archivedPage(db, contentId);
  if (fetched === null) return [];
  try {
    const page = readPage(fetched);
    const { tree } = page;
    const passages =
      page.format === 'xml' ? xmlPassages(tree) : [...metaPassages(tree), ...htmlPassages(tree, page.blocks)];
    const pathOf = absolutePaths(tree);
    const known = new Map<string, string>();
    const tokensOfLabel = (label: string): string => {
      if (!known.has(label)) known.set(label, labelTokens(label).join(' '));
      return known.get(label) as string;
    };
    return passages.slice(0, PASSAGES_PER_PAGE).flatMap(({ element, node, text, label, outerLabels, zone }) => {
      const words = tokensOf(text).join(' ');
      if (words === '') return [];
      const labels = [...new Set([label, ...outerLabels])].map(tokensOfLabel).join(' ');
      return { label, weight: ZONE_WEIGHTS[zone], node: node.start, path: pathOf(element), text, words, labels };
    });
  } catch (error) {
    if (error instanceof PageFailure) return [];
    throw error;
  }
}

function storeRows(db: Database, batch: ReadonlyMap<number, readonly IndexRow[]>): void {
  const pathIds = new Map<string, number>();
  const idOfPath = (path: string): number => {
    const id =
      pathIds.get(path) ??
      db.sql<number>('SELECT id FROM node_paths WHERE path = ?').pluck().get(path) ??
      Number(db.sql('INSERT INTO node_paths (path) VALUES (?)').run(path).lastInsertRowid);
    pathIds.set(path, id);
    return id;
  };
  const addPassage = db.sql('INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?)');
  const addTokens = db.sql('INSERT INTO passage_index (rowid, words, labels) VALUES (CAST(? AS INTEGER), ?, ?)');
  for (const [contentId, rows] of batch) {
    for (const [at, { label, weight, node, path, text, words, labels }] of rows.entries()) {
      const id = contentId * PASSAGES_PER_PAGE + at;
      addPassage.run(id, label, weight, text.length, node, idOfPath(path), text);
      addTokens.run(id, words, labels);
    }
  }
}

export function dropFromIndex(db: Database, contentId: number): void {
  const range = [contentId * PASSAGES_PER_PAGE, (contentId + 1) * PASSAGES_PER_PAGE - 1];
  db.sql('DELETE FROM passage_index WHERE rowid IN (SELECT id FROM passages WHERE id BETWEEN ? AND ?)').run(...range);
  db.sql('DELETE FROM passages WHERE id BETWEEN ? AND ?').run(...range);
}
