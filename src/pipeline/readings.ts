import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { PageResult } from '../crawler/crawls.js';
import type { Database } from '../db/database.js';
import type { Query } from '../domain/query.js';
import { RELEVANCE_SETTINGS } from '../settings/general.js';
import { keysOf, type Settings } from '../settings/settings.js';
import type { PageAnalysis } from './analyse-page.js';

/** All that a crawl needs of an analysis once the page's claims are stored. */
export type Reading = Pick<PageAnalysis, 'relevance' | 'links' | 'nextUrls' | 'warnings'>;

/** Of a page that was asked nothing and leads nowhere. */
export const PLAIN_READING: Reading = { relevance: null, links: [], nextUrls: [], warnings: [] };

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
  const deflated = db
    .sql<Buffer>(
      `SELECT reading FROM readings WHERE url = @url AND question = @question
         AND content_id = @contentId AND read_with = @readWith AND has_links >= @hasLinks`,
    )
    .pluck()
    .get({ ...key, hasLinks: Number(wantsLinks) });
  if (deflated === undefined) return null;
  const reading: Reading = JSON.parse(inflateRawSync(deflated).toString());
  return wantsLinks ? reading : { ...reading, links: [] };
}

export function saveReading(db: Database, key: ReadingKey, analysis: Reading, hasLinks: boolean): void {
  const { relevance, links, nextUrls, warnings } = analysis;
  db.sql('INSERT OR REPLACE INTO readings VALUES (@url, @question, @contentId, @readWith, @hasLinks, @reading)').run({
    ...key,
    hasLinks: Number(hasLinks),
    reading: deflateRawSync(JSON.stringify({ relevance, links, nextUrls, warnings }), { level: 1 }),
  });
}

export function isReadWith(db: Database, contentId: number, version: string): boolean {
  return db.sql('SELECT 1 FROM contents WHERE id = ? AND read_with = ?').get(contentId, version) !== undefined;
}

/** `archived`: the archive's copy was used, and the host was not asked. */
export type Freshness = 'new' | 'changed' | 'unchanged' | 'archived';

export function resultOfReading({ relevance, warnings }: Reading, contentId: number, reason: Freshness): PageResult {
  const outcome = relevance?.kept === false ? 'dropped' : 'kept';
  const detail = [relevance?.reason, ...warnings].filter(Boolean).join('; ');
  return { outcome, reason, detail, score: relevance?.score ?? null, contentId };
}
