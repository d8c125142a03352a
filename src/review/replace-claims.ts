import type { Database } from '../db/database.js';
import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { addClaims, keyOf, MARKED_BY_REVIEWER, markStale } from './claims.js';
import { groupTopic } from './grouping.js';

interface StoredClaim {
  id: number;
  key: string;
  topic: string;
  parentId: number | null;
  candidateId: number | null;
}

/** Makes these the claims of a content, as after a new reading. */
export function replaceClaims(
  db: Database,
  gazetteer: GazetteerView,
  contentId: number,
  runId: number | null,
  claims: readonly Claim[],
): void {
  const stored = db
    .sql<StoredClaim>(
      `SELECT id, key, topic, parent_id AS parentId, candidate_id AS candidateId FROM claims
       WHERE content_id = ? AND body ->> 'method' != ?`,
    )
    .all(contentId, MARKED_BY_REVIEWER);
  const kept = new Set(stored.length === 0 ? [] : claims.map(keyOf));
  for (const { id, key, candidateId } of stored) {
    if (kept.has(key)) continue;
    db.sql('DELETE FROM claims WHERE id = ?').run(id);
    markStale(db, candidateId);
  }
  addClaims(db, gazetteer, contentId, runId, claims);
  // A candidate may be filed under a division that only the old reading named.
  const inDivision = db.sql('SELECT 1 FROM claims WHERE candidate_id = ? AND parent_id = ? LIMIT 1');
  const withdrawn = stored.filter(
    ({ candidateId, parentId }) => candidateId && parentId !== null && !inDivision.get(candidateId, parentId),
  );
  for (const topic of new Set(withdrawn.map((claim) => claim.topic))) groupTopic(db, gazetteer, topic, new Map());
}
