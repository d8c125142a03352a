import { archivedPage } from '../archive/store.js';
import type { Database } from '../db/database.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import type { Example, FilterExample } from '../graph/examples.js';
import { readPage } from '../page/read.js';

function archivedExample(db: Database, contentId: number, url: string): Example {
  return { source: url, load: () => readPage(archivedPage(db, contentId) as FetchedPage) };
}

/**
 * The archived pages behind decisions, newest first: `relevant` if any candidate of theirs was accepted or merged,
 * else `irrelevant`. A rejection for a misread name or position, or as a duplicate, is no fault of the page.
 */
export function filterExamplesFromDecisions(db: Database, limit: number): FilterExample[] {
  const rows = db
    .sql<{ contentId: number; url: string; isRelevant: number }>(
      `SELECT content_id AS contentId, min(url) AS url, max(action != 'reject') AS isRelevant
       FROM decisions JOIN decision_evidence ON decision_id = id JOIN bodies USING (content_id)
       WHERE NOT undone AND (action IN ('accept', 'merge')
         OR action = 'reject' AND coalesce(reason, '') NOT IN ('wrong-name', 'wrong-position', 'duplicate'))
       GROUP BY content_id ORDER BY content_id DESC LIMIT ?`,
    )
    .all(limit);
  return rows.map(({ contentId, url, isRelevant }) => ({
    ...archivedExample(db, contentId, url),
    label: isRelevant ? 'relevant' : 'irrelevant',
  }));
}
