import { resolve } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { archivedPage, contentHash, noteCapture } from '../archive/store.js';
import { addCrawl, closeCrawl, findCrawl, type PageResult, resultOfFailure, saveOutcome } from '../crawler/crawls.js';
import { checkSources, readSources } from '../crawler/read-sources.js';
import type { Database } from '../db/database.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { checkPolicy } from '../review/policy.js';
import { lastClaimId, settleSmallTopics } from '../review/settle.js';
import type { PageAnalysis } from './analyse-page.js';
import { concludeRun, type RunSummary } from './conclude.js';
import { openAnalysts } from './crew/analysts.js';
import type { Analysts } from './crew/crew.js';
import { READ_FROM_MAP } from './map-lookups.js';
import { PLAIN_READING, resultOfReading } from './readings.js';
import { recordClaims, recordPage } from './record-page.js';
import { type Run, type RunOptions, withRun } from './run.js';

/** Pages are written some at a time, as a commit costs more than a page's rows. */
const PAGES_PER_COMMIT = 48;
/** The most page bytes that wait for a thread. */
const MAX_BYTES_IN_HAND = 64 * 2 ** 20;

/** A page on its way: once `ready`, its function stores it. */
interface Step {
  url: string;
  bytes: number;
  ready: Promise<() => PageResult>;
}

/** Reads files, folders, WARC files and URLs into candidates. There is no relevance gate, and no link is followed. */
export async function ingest(
  workspace: Workspace,
  sources: readonly string[],
  { encoding, ...options }: RunOptions & { encoding?: string } = {},
): Promise<RunSummary> {
  checkSources(sources, encoding);
  return ingestRun(workspace, labelOf(sources), options, async function* (run, analysts) {
    const { db, settings } = workspace;
    for await (const item of readSources(sources, settings, { encoding, signal: run.signal })) {
      if ('failure' in item) {
        yield { url: item.source, bytes: 0, ready: Promise.resolve(() => resultOfFailure(item.failure)) };
        continue;
      }
      const { page } = item;
      const knownId = contentReadAlready(db, page, analysts.version);
      if (knownId === undefined) {
        yield analysed(run, analysts, page, (analysis) =>
          resultOfReading(analysis, recordPage(workspace, run.id, analysis).contentId, 'new'),
        );
        continue;
      }
      const confirm = (): PageResult => {
        noteCapture(db, page.url, knownId, page.fetchedAt);
        return resultOfReading(PLAIN_READING, knownId, 'unchanged');
      };
      yield { url: page.url, bytes: 0, ready: Promise.resolve(confirm) };
    }
  });
}

/** Reads again each archived page whose claims came from another model or other rules. Nothing is fetched. */
export function rereadArchive(workspace: Workspace, options: RunOptions = {}): Promise<RunSummary> {
  const { db } = workspace;
  const nextOutdated = db
    .sql<number>(
      `SELECT id FROM contents WHERE id > ? AND read_with NOT IN (?, '${READ_FROM_MAP}') ORDER BY id LIMIT 1`,
    )
    .pluck();
  return ingestRun(workspace, 'the archive', options, async function* (run, analysts) {
    const after = (id: number): number | undefined => nextOutdated.get(id, analysts.version);
    for (let id = after(0); id !== undefined; id = after(id)) {
      const contentId = id;
      const page = archivedPage(db, contentId);
      if (page === null) continue;
      yield analysed(run, analysts, page, (analysis) => {
        recordClaims(workspace, run.id, contentId, analysis);
        return resultOfReading(analysis, contentId, 'unchanged');
      });
    }
  });
}

/** Short even for a shell's wildcard, yet the same only for the same sources. */
function labelOf(sources: readonly string[]): string {
  const [first, ...rest] = sources.map((source) => (/^\w+:\/\//.test(source) ? source : resolve(source)));
  if (rest.length === 0) return first ?? '';
  return `${first} and ${rest.length} more (${contentHash(Buffer.from(rest.join('\n'))).slice(0, 8)})`;
}

function contentReadAlready(db: Database, { url, body }: FetchedPage, version: string): number | undefined {
  // Only a URL that is known is worth hashing here, on the writer's thread.
  if (db.sql('SELECT 1 FROM captures WHERE url = ?').get(url) === undefined) return undefined;
  return db
    .sql<number>(
      `SELECT id FROM contents JOIN captures ON captures.content_id = id JOIN bodies ON bodies.content_id = id
       WHERE hash = ? AND url = ? AND read_with = ?`,
    )
    .pluck()
    .get(contentHash(body), url, version);
}

function analysed(
  run: Run,
  analysts: Analysts,
  page: FetchedPage,
  store: (analysis: PageAnalysis) => PageResult,
): Step {
  const ready = analysts.analyse({ page, query: null, parentScore: 0, wantsLinks: false }).then(
    (analysis) => () => {
      for (const warning of analysis.warnings) run.note(warning);
      return store(analysis);
    },
    (error: unknown) => () => {
      if (error instanceof PageFailure) return resultOfFailure(error);
      throw error;
    },
  );
  return { url: page.url, bytes: page.body.byteLength, ready };
}

function ingestRun(
  workspace: Workspace,
  label: string,
  options: RunOptions,
  stepsOf: (run: Run, analysts: Analysts) => AsyncIterable<Step>,
): Promise<RunSummary> {
  const { db } = workspace;
  checkPolicy(workspace.settings);
  return withRun(workspace, { kind: 'ingest', label, ...options }, async (run) => {
    const analysts = await run.shared(() => openAnalysts(workspace));
    const crawl =
      findCrawl(db, run.id, 'ingest', label) ??
      addCrawl(db, run.id, { kind: 'ingest', label, query: null, provider: null });
    // What an interrupted try could not read gets another chance.
    db.sql("DELETE FROM frontier WHERE crawl_id = ? AND outcome <> 'kept'").run(crawl.id);
    await storeInOrder(run, crawl.id, stepsOf(run, analysts), analysts.capacity);
    await run.settle();
    if (!run.signal.aborted) closeCrawl(db, crawl.id, true);
    return concludeRun(run);
  });
}

/** Reads ahead only as far as the analysts can take. */
async function storeInOrder(run: Run, crawlId: number, steps: AsyncIterable<Step>, capacity: number): Promise<void> {
  const { db } = run.workspace;
  const inHand: Step[] = [];
  let seenClaimId = lastClaimId(db);
  const storeSome = async (): Promise<void> => {
    const batch = inHand.splice(0, PAGES_PER_COMMIT);
    const stores = await Promise.all(batch.map(({ ready }) => ready));
    const outcomes = db.write(() =>
      batch.map(({ url }, index) => {
        const outcome = { crawlId, url, depth: 0, ...stores[index]() };
        saveOutcome(db, outcome);
        return outcome;
      }),
    );
    for (const outcome of outcomes) run.pageDone(outcome);
    // Now, while the analysts work, rather than in the last pass, when they are idle.
    seenClaimId = settleSmallTopics(run.workspace, seenClaimId);
    // Lets Ctrl-C in, even when every page is known and nothing else waits.
    await nextTick();
  };
  const isFull = (): boolean =>
    inHand.length >= capacity + PAGES_PER_COMMIT ||
    inHand.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_BYTES_IN_HAND;
  try {
    for await (const step of steps) {
      inHand.push(step);
      while (isFull()) await storeSome();
      if (run.signal.aborted) break;
    }
  } catch (error) {
    if (!run.signal.aborted) throw error;
  }
  while (inHand.length > 0) await storeSome();
}
