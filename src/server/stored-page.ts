import { archivedPage } from '../archive/store.js';
import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { FetchedPage } from '../domain/fetched-page.js';

export function storedPage(db: Database, contentId: number): FetchedPage {
  const page = archivedPage(db, contentId);
  if (page !== null) return page;
  throw new ToposcoutError('not-found', `The archive has no page ${contentId}. It may have been pruned.`);
}
