import type { Database } from '../db/database.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { nameKey } from '../text/fold.js';
import { markStale, refileClaim } from './claims.js';
import { restoreStatus } from './status.js';

const CHANGED_PLACES = 'SELECT place_id FROM changes WHERE batch_id > @seen';
const CHANGED_NAMES = `SELECT key FROM place_names WHERE place_id IN (${CHANGED_PLACES})`;
const MOVED_PLACES = `${CHANGED_PLACES} AND field IN ('place', 'parentId', 'mergedInto', 'location')`;

/**
 * Brings the queue in line with the batches after `seen`, whoever made them: undone decisions reopen, a new place
 * takes over the claims about it, and candidates that waited on a reference are located.
 */
export function followGazetteer(db: Database, gazetteer: Gazetteer, seen: number): void {
  const ids = (sql: string, parameter: unknown = { seen }): number[] => db.sql<number>(sql).pluck().all(parameter);
  const claimIds = new Set<number>();
  const addClaims = (sql: string, parameter?: unknown): void => {
    for (const id of ids(sql, parameter)) claimIds.add(id);
  };

  const undone = ids(
    `SELECT decisions.id FROM batches CROSS JOIN decisions ON batch_id = batches.id WHERE undone_by > @seen AND NOT undone`,
  );
  for (const decisionId of undone) {
    addClaims('SELECT id FROM claims WHERE candidate_id = ?', restoreStatus(db, decisionId));
  }
  addClaims(`SELECT id FROM claims WHERE name_key IN (${CHANGED_NAMES})`);
  addClaims(
    `SELECT id FROM claims WHERE candidate_id IN (
       SELECT id FROM candidates WHERE place_id IN (${CHANGED_PLACES})
       UNION SELECT id FROM candidates WHERE parent_id IN (${MOVED_PLACES}))`,
  );
  const waiting = new Set(ids(`SELECT candidate_id FROM claims WHERE reference_key IN (${CHANGED_NAMES})`));
  const removedNames = db
    .sql<string>(
      `SELECT iif(field = 'place', before ->> '$', before ->> 'name') FROM changes
       WHERE batch_id > @seen AND field IN ('place', 'names') AND after IS NULL`,
    )
    .pluck();
  for (const key of new Set(removedNames.all({ seen }).map(nameKey))) {
    addClaims('SELECT id FROM claims WHERE name_key = ?', key);
    for (const id of ids('SELECT candidate_id FROM claims WHERE reference_key = ?', key)) waiting.add(id);
  }

  for (const id of claimIds) refileClaim(db, gazetteer, id);
  for (const id of waiting) markStale(db, id);
}
