import type { Database } from '../db/database.js';
import type { Timestamp } from '../domain/place.js';
import type { Query } from '../domain/query.js';

export type CrawlKind = 'query' | 'site' | 'revisit' | 'ingest';

/** One query, watched site, revisit or ingest within a run. */
export interface Crawl {
  id: number;
  kind: CrawlKind;
  label: string;
  query: Query | null;
  provider: string | null;
  finishedAt: Timestamp | null;
}

/** `refused`: robots.txt, a list or a guard ruled the page out. `redirected`: `detail` is where it led. */
const OUTCOMES = ['kept', 'dropped', 'failed', 'refused', 'redirected'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface PageResult {
  outcome: Outcome;
  /** A word to count by: of a page that was read, `new`, `changed`, `unchanged` or `archived`; else the fault. */
  reason: string;
  /** For a person: why the page was kept, dropped or not had. */
  detail: string;
  /** Relevance; null without a query. */
  score: number | null;
  contentId: number | null;
}

export interface PageOutcome extends PageResult {
  crawlId: number;
  url: string;
  depth: number;
}

/** `fetched` pages were read, and `relevant` ones among them kept. */
export interface PageCounts {
  fetched: number;
  relevant: number;
  failed: number;
  refused: number;
}

type CrawlScope = { runId: number } | { crawlId: number };

const CRAWL_COLUMNS = 'id, kind, label, query, provider, finished_at AS finishedAt';
type CrawlRow = Omit<Crawl, 'query'> & { query: string | null };

function crawlOf(row: CrawlRow): Crawl {
  return { ...row, query: row.query === null ? null : JSON.parse(row.query) };
}

export function crawlsOf(db: Database, runId: number): Crawl[] {
  return db.sql<CrawlRow>(`SELECT ${CRAWL_COLUMNS} FROM crawls WHERE run_id = ? ORDER BY id`).all(runId).map(crawlOf);
}

export function findCrawl(db: Database, runId: number, kind: CrawlKind, label: string): Crawl | null {
  const row = db
    .sql<CrawlRow>(`SELECT ${CRAWL_COLUMNS} FROM crawls WHERE run_id = ? AND kind = ? AND label = ?`)
    .get(runId, kind, label);
  return row === undefined ? null : crawlOf(row);
}

export function addCrawl(
  db: Database,
  runId: number,
  crawl: Pick<Crawl, 'kind' | 'label' | 'query' | 'provider'>,
  isTransient = false,
): Crawl {
  const { kind, label, query, provider } = crawl;
  const { lastInsertRowid } = db
    .sql(
      'INSERT INTO crawls (run_id, kind, label, query, provider, is_transient, started_at) VALUES (?, ?, ?, ?, ?, ?, ?)',
    )
    .run(runId, kind, label, query && JSON.stringify(query), provider, Number(isTransient), new Date().toISOString());
  return { id: Number(lastInsertRowid), kind, label, query, provider, finishedAt: null };
}

/** Drops the links that were never reached, and what the provider's terms do not let us keep of its hits. */
export function closeCrawl(db: Database, crawlId: number, isComplete: boolean): void {
  db.write(() => {
    db.sql('DELETE FROM frontier WHERE crawl_id = ? AND outcome IS NULL').run(crawlId);
    db.sql(
      `UPDATE frontier SET priority = 0,
         url = iif(content_id IS NULL, 'withheld:' || id, url),
         host = iif(content_id IS NULL, '', host),
         detail = iif(content_id IS NULL, 'the search provider''s terms forbid keeping its results', detail)
       WHERE crawl_id = (SELECT id FROM crawls WHERE id = ? AND is_transient) AND depth = 0`,
    ).run(crawlId);
    if (isComplete) db.sql('UPDATE crawls SET finished_at = ? WHERE id = ?').run(new Date().toISOString(), crawlId);
  });
}

function conditionOf(scope: CrawlScope): string {
  return 'crawlId' in scope ? 'crawl_id = @crawlId' : 'crawl_id IN (SELECT id FROM crawls WHERE run_id = @runId)';
}

export function pageCounts(db: Database, scope: CrawlScope): PageCounts {
  return db
    .sql<PageCounts>(
      `SELECT count(*) FILTER (WHERE outcome IN ('kept', 'dropped')) AS fetched,
              count(*) FILTER (WHERE outcome = 'kept') AS relevant,
              count(*) FILTER (WHERE outcome = 'failed') AS failed,
              count(*) FILTER (WHERE outcome = 'refused') AS refused
       FROM frontier WHERE ${conditionOf(scope)}`,
    )
    .get(scope) as PageCounts;
}

/** In the order that the pages were found. */
export function pageOutcomes(db: Database, scope: CrawlScope, only: readonly Outcome[] = OUTCOMES): PageOutcome[] {
  return db
    .sql<PageOutcome>(
      `SELECT crawl_id AS crawlId, url, depth, outcome, reason, detail, score, content_id AS contentId
       FROM frontier WHERE ${conditionOf(scope)} AND outcome IN (SELECT value FROM json_each(@only)) ORDER BY id`,
    )
    .all({ ...scope, only: JSON.stringify(only) });
}

/** Notes what came of a page, whether or not it waited in the frontier. */
export function saveOutcome(db: Database, page: PageOutcome): void {
  db.sql(
    `INSERT INTO frontier (crawl_id, url, host, depth, priority, outcome, reason, detail, score, content_id, done_at)
     VALUES (@crawlId, @url, @host, @depth, 0, @outcome, @reason, @detail, @score, @contentId, @at)
     ON CONFLICT DO UPDATE SET
       outcome = @outcome, reason = @reason, detail = @detail, score = @score, content_id = @contentId, done_at = @at`,
  ).run({ ...page, host: URL.parse(page.url)?.host ?? '', at: new Date().toISOString() });
}

const REFUSAL_REASONS: ReadonlySet<string> = new Set(['robots', 'denied', 'trap', 'private-address']);

export function isGone({ reason }: { reason: string }): boolean {
  return reason === 'http-404' || reason === 'http-410';
}

export function resultOfFailure({ reason, message }: { reason: string; message: string }): PageResult {
  const outcome = REFUSAL_REASONS.has(reason) ? 'refused' : 'failed';
  return { outcome, reason, detail: message, score: null, contentId: null };
}
