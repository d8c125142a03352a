import type { Database } from '../db/database.js';
import type { CandidateStatus, Verdict } from '../domain/candidate.js';
import { markStale } from './claims.js';

const STATUS_AFTER: Readonly<Record<Exclude<Verdict['action'], 'split'>, CandidateStatus>> = {
  accept: 'accepted',
  merge: 'accepted',
  reject: 'rejected',
  defer: 'deferred',
  combine: 'combined',
};

/** A candidate's status is that of its last decision still in force. */
export function applyStatus(db: Database, candidateId: number): void {
  const last = db
    .sql<{ action: keyof typeof STATUS_AFTER; otherId: number | null }>(
      `SELECT action, other_id AS otherId FROM decisions
       WHERE candidate_id = ? AND NOT undone AND action != 'split' ORDER BY id DESC LIMIT 1`,
    )
    .get(candidateId);
  const status = last === undefined ? 'pending' : STATUS_AFTER[last.action];
  db.sql(
    `UPDATE candidates SET status = @status, revision = revision + 1, stale = 1,
       combined_into = iif(@status = 'combined', @otherId, NULL), place_id = iif(@status = 'accepted', @otherId, place_id)
     WHERE id = @candidateId`,
  ).run({ status, otherId: last?.otherId ?? null, candidateId });
}

/** Takes back a decision whose batch was undone. Gives its candidate, whose claims must be filed again. */
export function restoreStatus(db: Database, decisionId: number): number {
  const { candidateId, action, otherId } = db
    .sql<{ candidateId: number; action: Verdict['action']; otherId: number | null }>(
      'UPDATE decisions SET undone = 1 WHERE id = ? RETURNING candidate_id AS candidateId, action, other_id AS otherId',
    )
    .get(decisionId) as { candidateId: number; action: Verdict['action']; otherId: number | null };
  if (action === 'split')
    db.sql(
      'UPDATE claims SET candidate_id = @candidateId, pinned = 0 WHERE candidate_id IN (@candidateId, @otherId)',
    ).run({ candidateId, otherId });
  if (action === 'split' || action === 'combine') markStale(db, otherId);
  applyStatus(db, candidateId);
  return candidateId;
}
