import type { Database } from '../db/database.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import { archivedPage } from './store.js';

/** The content that a URL served last; null if it has none, or that was pruned. */
export function contentIdAt(db: Database, url: string): number | null {
  const id = db
    .sql<number>(
      `SELECT content_id FROM captures JOIN bodies USING (content_id) WHERE url = ?
       ORDER BY gone_at IS NOT NULL, last_seen_at DESC LIMIT 1`,
    )
    .pluck()
    .get(url);
  return id ?? null;
}

/** The archived copy of a URL, under that URL. */
export function archivedPageAt(db: Database, url: string): FetchedPage | null {
  const contentId = contentIdAt(db, url);
  const page = contentId === null ? null : archivedPage(db, contentId);
  return page && { ...page, url };
}
