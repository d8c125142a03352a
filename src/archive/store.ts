import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { getDomain } from 'tldts';
import type { Database } from '../db/database.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import type { Timestamp, WorldDate } from '../domain/place.js';

/** Higher levels cost several times the CPU for a tenth less space. */
const COMPRESSION_LEVEL = 1;

/** A page ready to be stored. Made apart from the writer, so that threads and workers do the compressing. */
export interface PackedPage extends Omit<FetchedPage, 'body'> {
  hash: string;
  byteLength: number;
  deflated: Uint8Array;
  title: string;
  publishedAt: WorldDate | null;
}

export function contentHash(body: Uint8Array): string {
  return createHash('sha256').update(body).digest('hex');
}

export function packPage({ body, ...page }: FetchedPage, title: string, publishedAt: WorldDate | null): PackedPage {
  const deflated = deflateRawSync(body, { level: COMPRESSION_LEVEL });
  return { ...page, hash: contentHash(body), byteLength: body.byteLength, deflated, title, publishedAt };
}

/** The registered domain, so that a site's subdomains count as one source; `local` for files. */
export function siteOf(url: string): string {
  const host = URL.parse(url)?.hostname ?? '';
  return host === '' ? 'local' : (getDomain(host) ?? host);
}

/** Stores the content if it is new, and notes that the URL served it. Returns the content's id. */
export function archivePage(db: Database, page: PackedPage): number {
  return db.write(() => {
    const contentId =
      db.sql<number>('SELECT id FROM contents WHERE hash = ?').pluck().get(page.hash) ??
      Number(
        db
          .sql('INSERT INTO contents (hash, content_type, byte_length, title, published_at) VALUES (?, ?, ?, ?, ?)')
          .run(page.hash, page.contentType, page.byteLength, page.title, page.publishedAt).lastInsertRowid,
      );
    db.sql('INSERT OR IGNORE INTO bodies VALUES (?, ?)').run(contentId, page.deflated);
    noteCapture(db, page.url, contentId, page.fetchedAt);
    return contentId;
  });
}

/** The URL served this content at that time. An old copy, as from a WARC file, does not displace a newer one. */
export function noteCapture(db: Database, url: string, contentId: number, at: Timestamp): void {
  const captures = db
    .sql<{ id: number; lastSeenAt: Timestamp; goneAt: Timestamp | null }>(
      'SELECT content_id AS id, last_seen_at AS lastSeenAt, gone_at AS goneAt FROM captures WHERE url = ?',
    )
    .all(url);
  const own = captures.find(({ id }) => id === contentId);
  const [nextNews = null] = captures
    .flatMap(({ lastSeenAt, goneAt }) => [lastSeenAt, goneAt ?? ''])
    .filter((time) => time > at)
    .sort();
  const goneAt = own !== undefined && own.lastSeenAt > at ? own.goneAt : nextNews;
  markGone(db, url, at, contentId);
  db.sql(
    `INSERT INTO captures VALUES (@url, @contentId, @site, @at, @at, @goneAt) ON CONFLICT DO UPDATE SET
       first_seen_at = min(first_seen_at, @at), last_seen_at = max(last_seen_at, @at), gone_at = @goneAt`,
  ).run({ url, contentId, site: siteOf(url), at, goneAt });
  if (own?.goneAt !== goneAt) noteSourcesChanged(db, contentId);
}

/** What the URL served before `at` is no longer there, but for one content. */
export function markGone(db: Database, url: string, at: Timestamp, servedId: number | null = null): void {
  const gone = db.sql<number>(
    `UPDATE captures SET gone_at = @at
     WHERE url = @url AND gone_at IS NULL AND last_seen_at <= @at AND content_id IS NOT @servedId RETURNING content_id`,
  );
  for (const contentId of gone.pluck().all({ url, at, servedId })) noteSourcesChanged(db, contentId);
}

/** A candidate's sites and rank depend on which URLs serve its evidence. */
function noteSourcesChanged(db: Database, contentId: number): void {
  db.sql('UPDATE candidates SET stale = 1 WHERE id IN (SELECT candidate_id FROM claims WHERE content_id = ?)').run(
    contentId,
  );
}

/** A stored page under its latest URL; null if it is unknown or was pruned. */
export function archivedPage(db: Database, contentId: number): FetchedPage | null {
  const row = db
    .sql<Omit<FetchedPage, 'body'> & { deflated: Buffer }>(
      `SELECT url, content_type AS contentType, last_seen_at AS fetchedAt, deflated
       FROM contents JOIN bodies ON bodies.content_id = id JOIN captures ON captures.content_id = id
       WHERE id = ? ORDER BY last_seen_at DESC, url LIMIT 1`,
    )
    .get(contentId);
  if (row === undefined) return null;
  const { deflated, ...page } = row;
  return { ...page, body: inflateRawSync(deflated) };
}
