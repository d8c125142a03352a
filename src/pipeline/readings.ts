import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { markGone } from '../archive/store.js';
import type { PageResult } from '../crawler/crawls.js';
import type { Database } from '../db/database.js';
import type { Timestamp } from '../domain/place.js';
import type { Query } from '../domain/query.js';
import { RELEVANCE_SETTINGS } from '../settings/general.js';
import { keysOf, type Settings } from '../settings/settings.js';
import type { PageAnalysis } from './analyse-page.js';

/** All that a crawl needs of an analysis once the page's claims are stored. */
export type Reading = Pick<PageAnalysis, 'relevance' | 'links'>;

export interface ReadingKey {
  url: string;
  /** From `questionKey`. */
  question: string;
  contentId: number;
  readWith: string;
}

/** Differs wherever the same page could get another verdict or other links. */
export function questionKey(query: Query | null, settings: Settings): string {
  const weights = keysOf(RELEVANCE_SETTINGS).map((key) => settings[key]);
  const question = [
    query,
    weights,
    settings.territory,
    settings.territoryTypes,
    settings.filterModel,
    settings.startUrl,
  ];
  return createHash('sha256').update(JSON.stringify(question)).digest('base64url').slice(0, 16);
}

export function savedReading(db: Database, key: ReadingKey, wantsLinks: boolean): Reading | null {
  const row = db
    .sql<{ relevance: string; links: Buffer | null }>(
      `SELECT relevance, links FROM readings
       WHERE url = @url AND question = @question AND content_id = @contentId AND read_with = @readWith`,
    )
    .get(key);
  if (row === undefined || (wantsLinks && row.links === null)) return null;
  const links = wantsLinks && row.links !== null ? JSON.parse(inflateRawSync(row.links).toString()) : [];
  return { relevance: JSON.parse(row.relevance), links };
}

export function saveReading(db: Database, key: ReadingKey, { relevance, links }: Reading, hasLinks: boolean): void {
  db.sql('INSERT OR REPLACE INTO readings VALUES (@url, @question, @contentId, @readWith, @relevance, @links)').run({
    ...key,
    relevance: JSON.stringify(relevance),
    links: hasLinks ? deflateRawSync(JSON.stringify(links), { level: 1 }) : null,
  });
}

export function isReadWith(db: Database, contentId: number, version: string): boolean {
  return db.sql('SELECT 1 FROM contents WHERE id = ? AND read_with = ?').get(contentId, version) !== undefined;
}

/** The URL still serves a content that is archived under it. */
export function confirmCapture(db: Database, url: string, contentId: number, at: Timestamp): void {
  markGone(db, url, at);
  db.sql(
    'UPDATE captures SET last_seen_at = max(last_seen_at, ?), gone_at = NULL WHERE url = ? AND content_id = ?',
  ).run(at, url, contentId);
}

export type Freshness = 'new' | 'changed' | 'unchanged' | 'not-due';

export function resultOfReading(relevance: Reading['relevance'], contentId: number, reason: Freshness): PageResult {
  const outcome = relevance?.kept === false ? 'dropped' : 'kept';
  return { outcome, reason, detail: relevance?.reason ?? '', score: relevance?.score ?? null, contentId };
}
