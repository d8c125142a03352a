import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import { noteEdit } from '../freshness.js';
import { LIST_FIELDS, type PlaceLists, type PlaceRecord, readRecord } from '../records.js';
import type { PlaceValues } from '../write-records.js';
import { type BatchKind, startBatch } from './batches.js';
import type { ChangeLog } from './change-log.js';
import { readBatch } from './read-history.js';

const PAGE_SIZE = 1_000;
const CREATED = "SELECT place_id FROM changes WHERE batch_id = @batchId AND field = 'place'";
const IN_FORCE = "batches.undone_by IS NULL AND batches.kind != 'undo'";

/** Reverses a batch, and gives the id of the batch that logs this. Refuses if a later change builds on it. */
export function undoBatch(db: Database, batchId: number, actor: string): number {
  return db.write(() => {
    const reason = checkUndoable(db, batchId);
    const log = startBatch(db, { kind: 'undo', actor, reason: `Undo batch ${batchId}: ${reason}` });
    reverseEdits(log, batchId);
    removeCreatedPlaces(log, batchId);
    db.sql('UPDATE batches SET undone_by = ? WHERE id = ?').run(log.batchId, batchId);
    noteEdit(db);
    return log.batchId;
  });
}

/** Reverses every batch that came of a run, or none. Gives the ids of the batches reversed. */
export function undoRun(db: Database, runId: number, actor: string): number[] {
  return db.write(() => {
    const batches = db.sql<number>(`SELECT id FROM batches WHERE run_id = ? AND ${IN_FORCE} ORDER BY id DESC`).pluck();
    const batchIds = batches.all(runId);
    if (batchIds.length === 0) {
      throw new ToposcoutError('not-found', `Run ${runId} has no changes to undo. See: toposcout history`);
    }
    for (const batchId of batchIds) undoBatch(db, batchId, actor);
    return batchIds;
  });
}

/** The latest batch that can still be undone, of one kind or of any. */
export function lastBatchId(db: Database, kind: BatchKind | null = null): number | null {
  const last = `SELECT max(id) FROM batches WHERE ${IN_FORCE} AND kind != 'starter' AND kind = coalesce(?, kind)`;
  return db.sql<number | null>(last).pluck().get(kind) ?? null;
}

/** Gives the batch's reason. */
function checkUndoable(db: Database, batchId: number): string {
  const batch = readBatch(db, batchId);
  const refuse = (cause: string): never => {
    throw new ToposcoutError('conflict', `Batch ${batchId} cannot be undone: ${cause}`);
  };
  if (batch.undoneBy !== null) refuse(`batch ${batch.undoneBy} has already undone it.`);
  if (batch.kind === 'starter') refuse('it is the starter data. To do without it, start a new, empty gazetteer.');
  if (batch.kind === 'undo') refuse('it is an undo itself. Make the change again instead.');
  const later = firstObstacle(db, batchId);
  if (later !== undefined) {
    const place = `${readRecord(db, later.placeId)?.name} (${later.placeId})`;
    refuse(`batch ${later.batchId} changed ${place} afterwards. Undo that first: toposcout undo ${later.batchId}`);
  }
  return batch.reason;
}

/** The latest later change that overwrote one of the batch's, or that needs a place which the batch created. */
function firstObstacle(db: Database, batchId: number): { batchId: number; placeId: number } | undefined {
  const isOwn = (placeId: string): string =>
    `EXISTS (SELECT 1 FROM places WHERE id = ${placeId} AND created_by = @batchId)`;
  return db
    .sql<{ batchId: number; placeId: number }>(
      `SELECT later.batch_id AS batchId, later.place_id AS placeId
       FROM batches CROSS JOIN changes later ON later.batch_id = batches.id
       WHERE batches.id > @batchId AND ${IN_FORCE} AND (
         EXISTS (SELECT 1 FROM changes own INDEXED BY changes_by_place
           WHERE own.place_id = later.place_id AND own.batch_id = @batchId AND (
             own.field = 'place' OR later.field = 'mergedInto' OR own.field = later.field AND (
               own.field NOT IN (${LIST_FIELDS.map((list) => `'${list}'`).join(', ')})
               OR own.after = later.before OR own.before = later.after
               OR own.field = 'externalIds' AND own.before ->> 'scheme' = later.after ->> 'scheme')))
         OR later.field IN ('parentId', 'mergedInto') AND (${isOwn('later.after')} OR ${isOwn('later.before')})
         OR later.field = 'place' AND ${isOwn('(SELECT parent_id FROM places WHERE id = later.place_id)')})
       ORDER BY batches.id DESC LIMIT 1`,
    )
    .get({ batchId });
}

function reverseEdits(log: ChangeLog, batchId: number): void {
  const page = log.db.sql<{ id: number; placeId: number; field: string; before: string; after: string }>(
    `SELECT id, place_id AS placeId, field, before, after FROM changes
     WHERE batch_id = ? AND id < ? AND field != 'place' ORDER BY id DESC LIMIT ${PAGE_SIZE}`,
  );
  for (let rows = page.all(batchId, Number.MAX_SAFE_INTEGER); rows.length > 0; ) {
    for (const { placeId, field, before, after } of rows) {
      const list = field as keyof PlaceLists;
      if (!LIST_FIELDS.includes(list)) {
        const record = readRecord(log.db, placeId) as PlaceRecord;
        log.set(record, field as keyof PlaceValues, JSON.parse(before), []);
        if (field === 'parentId' || field === 'mergedInto') checkNoCircle(log.db, record, batchId);
      } else if (after === null) log.add(placeId, list, JSON.parse(before), []);
      else log.remove(placeId, list, JSON.parse(after), []);
    }
    rows = page.all(batchId, rows[rows.length - 1].id);
  }
}

function checkNoCircle(db: Database, { id, name, parentId }: PlaceRecord, batchId: number): void {
  const circle = `WITH RECURSIVE above (id) AS (SELECT ? UNION SELECT parent_id FROM places JOIN above USING (id))
    SELECT 1 FROM above WHERE id = ?`;
  if (db.sql(circle).get(parentId, id) === undefined) return;
  const cause = `${name} (${id}) would lie inside itself. Undo the later change of parent first.`;
  throw new ToposcoutError('conflict', `Batch ${batchId} cannot be undone: ${cause}`);
}

/** In whole statements, as an import may have created a million. */
function removeCreatedPlaces({ db, batchId: undoId }: ChangeLog, batchId: number): void {
  db.sql(
    `INSERT INTO changes (batch_id, place_id, field, before)
     SELECT @undoId, place_id, field, after FROM changes WHERE batch_id = @batchId AND field = 'place'`,
  ).run({ undoId, batchId });
  for (const table of ['place_names', 'external_ids', 'place_facts']) {
    db.sql(`DELETE FROM ${table} WHERE place_id IN (${CREATED})`).run({ batchId });
  }
  db.sql(`DELETE FROM places WHERE id IN (${CREATED})`).run({ batchId });
}
