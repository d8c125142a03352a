import type { Timestamp } from '../domain/place.js';
import { type Batch, type Change, placeHistory, readBatch } from '../gazetteer/history/read-history.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { isWithin } from '../spatial/containment.js';

/** By when the changes were recorded: from `from` up to, but not at, `to`. */
interface Period {
  from: Timestamp;
  to: Timestamp;
  withinId?: number;
  limit: number;
  offset: number;
}

interface PeriodReport {
  /** How many entries the period has: one for each place that a decision or an edit changed. */
  total: number;
  /** Oldest first. An entry is the changes of one batch to one place. */
  entries: Change[][];
  /** Listed apart, as one may hold a million places. */
  imports: (Batch & { places: number })[];
}

const IN_FORCE_IN_PERIOD = 'undone_by IS NULL AND recorded_at >= @from AND recorded_at < @to';

/** What changed in the gazetteer in a period, with its evidence. What was undone is left out. */
export function periodReport(
  { db, gazetteer }: Workspace,
  { from, to, withinId, limit, offset }: Period,
): PeriodReport {
  const isInRegion = (placeId: number): boolean => withinId === undefined || isWithin(placeId, withinId, gazetteer);
  const changed = db
    .sql<{ batchId: number; placeId: number }>(
      `SELECT DISTINCT batch_id AS batchId, place_id AS placeId FROM batches CROSS JOIN changes ON batch_id = batches.id
       WHERE kind IN ('decision', 'edit') AND ${IN_FORCE_IN_PERIOD} ORDER BY batches.id, changes.id`,
    )
    .all({ from, to })
    .filter(({ placeId }) => isInRegion(placeId));
  const entries = changed
    .slice(offset, offset + limit)
    .map(({ batchId, placeId }) =>
      placeHistory(db, placeId).filter((change) => change.batch.id === batchId && change.placeId === placeId),
    );
  const imports = db
    .sql<{ id: number; places: number }>(
      `SELECT id, (SELECT count(DISTINCT place_id) FROM changes WHERE batch_id = batches.id) AS places
       FROM batches WHERE kind = 'import' AND ${IN_FORCE_IN_PERIOD} ORDER BY id`,
    )
    .all({ from, to })
    .map(({ id, places }) => ({ ...readBatch(db, id), places }));
  return { total: changed.length, entries, imports };
}
