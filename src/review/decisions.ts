import type { Database } from '../db/database.js';
import type { Decision } from '../domain/candidate.js';

/** The log has no column for it, so the policy's batches are known by how their actor starts. */
export const POLICY_ACTOR_PREFIX = 'policy: ';

/** An SQL condition on `batches`. The policy's decisions teach a model nothing but its own readings. */
export const BY_A_PERSON = `actor NOT GLOB '${POLICY_ACTOR_PREFIX}*'`;

/** The decisions of a batch or on a candidate, oldest first. */
export function decisionsWhere(db: Database, column: 'batch_id' | 'candidate_id', id: number): Decision[] {
  return db
    .sql<Omit<Decision, 'undone'> & { undone: number }>(
      `SELECT batch_id AS batchId, candidate_id AS candidateId, action, decisions.reason, note, actor AS reviewer,
         recorded_at AS decidedAt, other_id AS otherId, undone_by IS NOT NULL AS undone
       FROM decisions JOIN batches ON batches.id = batch_id WHERE ${column} = ? ORDER BY decisions.id`,
    )
    .all(id)
    .map((row) => ({ ...row, undone: row.undone === 1 }));
}
