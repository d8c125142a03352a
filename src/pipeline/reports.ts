import { siteOf } from '../archive/store.js';
import { crawlsOf, type Outcome, type PageCounts, pageCounts } from '../crawler/crawls.js';
import type { Database } from '../db/database.js';
import type { Candidate } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Timestamp } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { listCandidates } from '../review/queue.js';
import { updateQueue } from '../review/settle.js';
import type { RunKind } from './run.js';
import { type CandidateCounts, candidateCounts, foundByCrawls } from './run-candidates.js';
import { isRunAlive } from './run-lock.js';

export interface RunRecord {
  id: number;
  kind: RunKind;
  label: string;
  /** A stopped, failed or killed run goes on when the same command is given again. */
  status: 'running' | 'finished' | 'stopped' | 'failed' | 'killed';
  error: string | null;
  startedAt: Timestamp;
  finishedAt: Timestamp | null;
  pages: PageCounts;
  /** Candidates inside the territory that the run was the first to find, whatever was decided since. */
  found: number;
}

export interface RunReport extends RunRecord, CandidateCounts {
  outcomes: { outcome: Outcome; reason: string; pages: number }[];
  /** Its queries, watched sites and revisits. */
  crawls: { label: string; kind: string; provider: string | null; pages: PageCounts; found: number }[];
  sites: { site: string; pages: number; kept: number; failed: number; found: number }[];
  /** The best of its candidates that are still pending. */
  best: Candidate[];
  attention: Attention[];
}

/** Something for the operator to look at: values for any language, and `text` in English. */
interface Attention {
  kind: 'unfinished' | 'failing-site' | 'unreadable-attachments' | 'no-hits' | 'evidence-gone';
  subject: string;
  count: number;
  text: string;
}

const MAX_SITES = 30;
const MIN_PAGES_OF_FAILING_SITE = 3;
const FOUND = 'first_run_id = @runId AND set_aside IS NULL';
const RUN_COLUMNS = 'id, kind, label, status, error, started_at AS startedAt, finished_at AS finishedAt';
const OF_RUN = 'crawl_id IN (SELECT id FROM crawls WHERE run_id = @runId) AND outcome IS NOT NULL';

type RunRow = Omit<RunRecord, 'pages' | 'found'>;

/** Newest first. */
export function listRuns(
  { db }: Workspace,
  { limit = 20, offset = 0 }: { limit?: number; offset?: number } = {},
): { total: number; items: RunRecord[] } {
  const rows = db.sql<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs ORDER BY id DESC LIMIT ? OFFSET ?`).all(limit, offset);
  return { total: db.sql<number>('SELECT count(*) FROM runs').pluck().get() as number, items: recordsOf(db, rows) };
}

function recordsOf(db: Database, rows: readonly RunRow[]): RunRecord[] {
  const found = new Map(
    db
      .sql<[number, number]>('SELECT first_run_id, count(*) FROM candidates WHERE set_aside IS NULL GROUP BY 1')
      .raw()
      .all(),
  );
  return rows.map((row) => ({
    ...row,
    status: row.status === 'running' && !isRunAlive(db, row.id) ? 'killed' : row.status,
    pages: pageCounts(db, { runId: row.id }),
    found: found.get(row.id) ?? 0,
  }));
}

export function runReport(workspace: Workspace, runId: number): RunReport {
  const { db } = workspace;
  updateQueue(workspace);
  const [record] = recordsOf(db, db.sql<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs WHERE id = ?`).all(runId));
  if (record === undefined) throw new ToposcoutError('not-found', `There is no run ${runId}. See: toposcout runs`);
  const outcomes = db
    .sql<RunReport['outcomes'][number]>(
      `SELECT outcome, reason, count(*) AS pages FROM frontier WHERE ${OF_RUN} GROUP BY 1, 2 ORDER BY 3 DESC`,
    )
    .all({ runId });
  const foundByCrawl = db
    .sql<number>(`SELECT count(*) FROM candidates WHERE ${FOUND} AND ${foundByCrawls('@crawlId')}`)
    .pluck();
  const crawls = crawlsOf(db, runId).map(({ id: crawlId, label, kind, provider }) => ({
    ...{ label, kind, provider },
    pages: pageCounts(db, { crawlId }),
    found: foundByCrawl.get({ runId, crawlId }) as number,
  }));
  const sites = sitesOf(db, runId);
  return {
    ...record,
    ...candidateCounts(db, runId),
    outcomes,
    crawls,
    sites: sites.slice(0, MAX_SITES),
    best: listCandidates(workspace, { runId, limit: 10 }).items,
    attention: attentionFor(db, record, crawls, sites),
  };
}

function sitesOf(db: Database, runId: number): RunReport['sites'] {
  const sites = new Map<string, RunReport['sites'][number]>();
  const hosts = db.sql<{ url: string; pages: number; kept: number; failed: number }>(
    `SELECT min(url) AS url, count(*) AS pages, sum(outcome = 'kept') AS kept, sum(outcome = 'failed') AS failed
     FROM frontier WHERE ${OF_RUN} AND outcome != 'redirected' AND url NOT LIKE 'withheld:%' GROUP BY host`,
  );
  for (const { url, ...counts } of hosts.all({ runId })) {
    const site = siteOf(url);
    const sum = sites.get(site) ?? { site, pages: 0, kept: 0, failed: 0, found: 0 };
    for (const key of ['pages', 'kept', 'failed'] as const) sum[key] += counts[key];
    sites.set(site, sum);
  }
  for (const [names, count] of db
    .sql<[string, number]>(`SELECT site_names, count(*) FROM candidates WHERE ${FOUND} GROUP BY 1`)
    .raw()
    .all({ runId })) {
    for (const sum of names.split(' ').flatMap((site) => sites.get(site) ?? [])) sum.found += count;
  }
  return [...sites.values()].sort((a, b) => b.found - a.found || b.pages - a.pages);
}

function attentionFor(
  db: Database,
  run: RunRecord,
  crawls: RunReport['crawls'],
  sites: RunReport['sites'],
): Attention[] {
  const items: Attention[] = [];
  const add = (kind: Attention['kind'], subject: string, count: number, text: string): void => {
    if (count > 0) items.push({ kind, subject, count, text });
  };
  const isUnfinished = run.status !== 'finished' && run.status !== 'running';
  add(
    'unfinished',
    run.error ?? '',
    Number(isUnfinished),
    `The run did not finish${run.error ? `: ${run.error}` : '.'} The same command goes on from there.`,
  );
  for (const { site, pages, failed } of sites) {
    if (pages >= MIN_PAGES_OF_FAILING_SITE && failed === pages)
      add('failing-site', site, failed, `All ${failed} pages of ${site} failed.`);
  }
  const unreadable = db
    .sql<string>(`SELECT url FROM frontier WHERE ${OF_RUN} AND outcome = 'failed' AND reason = 'unreadable-attachment'`)
    .pluck()
    .all({ runId: run.id });
  add(
    'unreadable-attachments',
    unreadable.slice(0, 20).join(' '),
    unreadable.length,
    `Open these attachments yourself, as they cannot be read: ${unreadable.slice(0, 20).join(' ')}`,
  );
  const empty = crawls.filter(
    ({ kind, pages }) => kind === 'query' && pages.fetched + pages.failed + pages.refused === 0,
  );
  add(
    'no-hits',
    empty[0]?.label ?? '',
    empty.length,
    `${empty.length} queries found no page, such as ${empty[0]?.label}.`,
  );
  const gone = db
    .sql<number>(
      `SELECT count(DISTINCT url) FROM captures WHERE gone_at >= @from AND gone_at <= coalesce(@to, gone_at)
         AND content_id IN (SELECT content_id FROM decision_evidence JOIN decisions ON id = decision_id WHERE action IN ('accept', 'merge') AND NOT undone)`,
    )
    .pluck()
    .get({ from: run.startedAt, to: run.finishedAt }) as number;
  add(
    'evidence-gone',
    '',
    gone,
    `${gone} pages behind accepted places have changed or gone; the archive keeps what they said.`,
  );
  return items;
}
