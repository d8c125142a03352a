import type { CrawlLoop } from '../crawler/crawl-loop.js';
import {
  addCrawl,
  type Crawl,
  type CrawlKind,
  closeCrawl,
  findCrawl,
  type PageCounts,
  pageCounts,
  resultOfFailure,
  saveOutcome,
} from '../crawler/crawls.js';
import { Frontier, type FrontierEntry } from '../crawler/frontier.js';
import { Politeness } from '../crawler/politeness.js';
import { savedPauses, savePause } from '../crawler/visits.js';
import type { PageFailure } from '../domain/fetched-page.js';
import type { Query } from '../domain/query.js';
import { HttpClient } from '../net/http-client.js';
import { openCrew } from './crew/open-crew.js';
import { type CrawlPolicy, PageStore } from './page-store.js';
import { PageVisitor } from './page-visitor.js';
import type { Run } from './run.js';

export interface CrawlOptions {
  /** In place of the setting. It counts the pages of an earlier, interrupted try too. */
  maxPages?: number;
  /** Ends this crawl but not its run, as a time budget does. */
  signal?: AbortSignal;
}

export interface CrawlSummary {
  /** Null if it was stopped before it had its start pages. */
  crawlId: number | null;
  /** The frontier or the budget was used up. */
  isComplete: boolean;
  pages: PageCounts;
}

export interface CrawlStart {
  entries: FrontierEntry[];
  failures?: { url: string; failure: PageFailure }[];
  provider?: string;
  isTransient?: boolean;
}

interface CrawlOutline {
  kind: CrawlKind;
  label: string;
  query: Query | null;
  /** Finds the start pages. Not called for a crawl that is resumed. */
  start(maxPages: number, signal: AbortSignal): Promise<CrawlStart>;
}

export type CrawlPlan = CrawlOutline & CrawlPolicy;

type Visitor = Pick<CrawlLoop, 'visit'>;
type VisitorFactory = (crawl: Crawl, frontier: Frontier, politeness: Politeness) => Visitor | Promise<Visitor>;

/** What the run's own process asks of hosts directly, such as robots.txt, and the manners that all its crawls share. */
export async function openWeb(
  run: Run,
): Promise<{ client: HttpClient; politeness: Politeness; close(): Promise<void> }> {
  const { db, settings } = run.workspace;
  const client = new HttpClient(settings);
  const politeness = new Politeness(client, settings, (host, until) => savePause(db, host, until));
  for (const { host, until } of savedPauses(db)) politeness.turns.pauseUntil(host, Date.parse(until));
  return { client, politeness, close: () => client.close() };
}

/** A crawl whose pages are archived and read into claims. */
export function runCrawl(run: Run, plan: CrawlPlan, options: CrawlOptions): Promise<CrawlSummary> {
  const visitorOf: VisitorFactory = async (crawl, frontier, politeness) =>
    new PageVisitor(
      run,
      crawl,
      plan,
      new PageStore(run, crawl, plan, frontier),
      politeness,
      await run.shared(openCrew),
    );
  return runCrawlWith(run, plan, visitorOf, options);
}

/** Starts or resumes one crawl of a run. Several may go on side by side. A signal makes it return, not throw. */
export async function runCrawlWith(
  run: Run,
  plan: CrawlOutline,
  visitorOf: VisitorFactory,
  options: CrawlOptions = {},
): Promise<CrawlSummary> {
  const { db, settings } = run.workspace;
  const signal = options.signal ? AbortSignal.any([run.signal, options.signal]) : run.signal;
  const maxPages = options.maxPages ?? settings.maxPages;
  const crawl = findCrawl(db, run.id, plan.kind, plan.label) ?? (await startCrawl(run, plan, maxPages, signal));
  if (crawl === null)
    return { crawlId: null, isComplete: false, pages: { fetched: 0, relevant: 0, failed: 0, refused: 0 } };
  const isComplete = crawl.finishedAt !== null || (await workThrough(run, crawl, visitorOf, maxPages, signal));
  return { crawlId: crawl.id, isComplete, pages: pageCounts(db, { crawlId: crawl.id }) };
}

async function startCrawl(run: Run, plan: CrawlOutline, maxPages: number, signal: AbortSignal): Promise<Crawl | null> {
  const { db, settings } = run.workspace;
  if (signal.aborted) return null;
  const start = await plan.start(maxPages, signal).catch((error: unknown) => {
    if (signal.aborted) return null;
    throw error;
  });
  if (start === null) return null;
  return db.write(() => {
    const crawl = addCrawl(db, run.id, { ...plan, provider: start.provider ?? null }, start.isTransient);
    const frontier = new Frontier(db, crawl.id, maxPages, settings);
    for (const { url, failure } of start.failures ?? []) {
      saveOutcome(db, { crawlId: crawl.id, url, depth: 0, ...resultOfFailure(failure) });
    }
    for (const entry of start.entries) frontier.add(entry);
    return crawl;
  });
}

async function workThrough(
  run: Run,
  crawl: Crawl,
  visitorOf: VisitorFactory,
  maxPages: number,
  signal: AbortSignal,
): Promise<boolean> {
  const { db, settings } = run.workspace;
  const frontier = new Frontier(db, crawl.id, maxPages, settings);
  let isComplete = frontier.isFinished;
  if (!isComplete && !signal.aborted) {
    const { politeness } = await run.shared(openWeb);
    // Crawlee takes half a second to load.
    const [visitor, { runCrawlLoop }] = await Promise.all([
      visitorOf(crawl, frontier, politeness),
      import('../crawler/crawl-loop.js'),
    ]);
    const { concurrency } = settings;
    await runCrawlLoop({ frontier, turns: politeness.turns, concurrency, signal, visit: visitor.visit.bind(visitor) });
    isComplete = frontier.isFinished;
    // Crawlee stops by itself on Ctrl-C, also in a program that passes no signal.
    if (!isComplete && !signal.aborted) run.stop();
  }
  // In this order, so that a crawl which is marked as finished has no claims left to merge.
  await run.settle();
  if (isComplete) closeCrawl(db, crawl.id, true);
  return isComplete;
}
