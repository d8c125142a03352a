import type { Decision } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import { actorOf } from '../gazetteer/history/batches.js';
import { undoBatch } from '../gazetteer/history/undo.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { decisionsWhere } from './decisions.js';
import { updateQueue } from './settle.js';

/** Takes back one of a reviewer's own batches of decisions, by default the last, and reopens its candidates. */
export function undoDecisions(
  workspace: Workspace,
  reviewer: string = actorOf(workspace.settings),
  givenBatchId?: number,
): { batchId: number; decisions: Decision[] } {
  const { db } = workspace;
  const batchId = db.write(() => {
    const id = db
      .sql<number | null>(
        "SELECT max(id) FROM batches WHERE kind = 'decision' AND undone_by IS NULL AND actor = ? AND id = coalesce(?, id)",
      )
      .pluck()
      .get(reviewer, givenBatchId ?? null);
    if (id == null) {
      const which = givenBatchId === undefined ? 'decision' : `decision in batch ${givenBatchId}`;
      throw new ToposcoutError(
        'not-found',
        `${reviewer} has no ${which} to undo. For others' changes see: toposcout history`,
      );
    }
    undoBatch(db, id, reviewer);
    return id;
  });
  updateQueue(workspace);
  return { batchId, decisions: decisionsWhere(db, 'batch_id', batchId) };
}
