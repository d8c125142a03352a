import { type PageCounts, pageCounts } from '../crawler/crawls.js';
import { Downloader } from '../crawler/downloader.js';
import { createProfiler } from '../datasets/profiler.js';
import { datasetsOfRun, type StoredDataset } from '../datasets/search.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { loadFilter } from '../graph/filter/filter.js';
import { loadReader } from '../graph/reader/reader.js';
import { createSearch, type FoundHit, type Search } from '../seeds/providers/search.js';
import { MAX_QUERY_LENGTH } from '../seeds/query.js';
import { NO_CONTACT } from './conclude.js';
import { type CrawlStart, runCrawlWith } from './crawl-runner.js';
import { DatasetVisitor } from './dataset-visitor.js';
import { checkFilterForCrawls } from './learnt-stages.js';
import { type Run, type RunOptions, withRun } from './run.js';

const DATA_WORDS = ['dataset', 'data', '数据集', '数据库'];
/** Above any link's score. */
const START_PRIORITY = 1;

interface DiscoverOptions extends RunOptions {
  /** The paths of models trained on data-set pages; not those that runs use for places. */
  filter?: string;
  reader?: string;
}

interface Discovery {
  run: number;
  /** False if it was stopped; the same call goes on from there. */
  isComplete: boolean;
  /** The `relevant` ones are data sets. */
  pages: PageCounts;
  datasets: StoredDataset[];
}

/** Searches for data sets on a subject, and stores their profiles. It makes no claims and no candidates. */
export async function discover(workspace: Workspace, text: string, options: DiscoverOptions = {}): Promise<Discovery> {
  const { db, gazetteer, settings } = workspace;
  const keyword = keywordOf(text);
  const profiler = createProfiler(settings, gazetteer, {
    filter: options.filter === undefined ? null : checkFilterForCrawls(loadFilter(options.filter)),
    reader: options.reader === undefined ? null : loadReader(options.reader),
  });
  const search = createSearch(db, settings, options.onNote);
  return withRun(workspace, { ...options, kind: 'discover', label: keyword }, async (run) => {
    const downloader = await run.shared(async () => new Downloader(settings));
    const { isComplete } = await runCrawlWith(
      run,
      { kind: 'query', label: `data sets on ${keyword}`, query: null, start: () => startOf(run, keyword, search) },
      (_crawl, frontier, politeness) =>
        new DatasetVisitor(run, { keyword, profiler, frontier, politeness, downloader }),
    );
    if (settings.contact === null) run.note(NO_CONTACT);
    return { run: run.id, isComplete, pages: pageCounts(db, { runId: run.id }), datasets: datasetsOfRun(db, run.id) };
  });
}

/** @throws ToposcoutError if it is empty or too long */
export function keywordOf(text: string): string {
  const keyword = text.replace(/[+＋\s\p{Cc}]+/gu, ' ').trim();
  if (keyword.length <= MAX_QUERY_LENGTH && /[\p{L}\p{N}]/u.test(keyword)) return keyword;
  throw new ToposcoutError(
    'invalid',
    `Give a keyword of 1 to ${MAX_QUERY_LENGTH} characters, such as 冰川 or landslide.`,
  );
}

/** The searches share `maxResults`, and their hits take turns by rank. */
async function startOf(run: Run, keyword: string, search: Search): Promise<CrawlStart> {
  const limit = Math.ceil(run.workspace.settings.maxResults / DATA_WORDS.length);
  const lists: FoundHit[][] = [];
  for (const term of DATA_WORDS) {
    const query = { name: keyword, term, direction: null, aliases: [], qualifier: null, hintIds: [] };
    try {
      lists.push(await search.search(query, limit, run.signal));
    } catch (error) {
      // The earlier searches may have been paid for.
      if (!(error instanceof ToposcoutError) || lists.length === 0) throw error;
      run.note(`"${keyword} ${term}" was not searched: ${error.message}`);
    }
  }
  const hits = lists.flat();
  return {
    entries: lists.flatMap((list) =>
      list.map(({ url }, rank) => ({ url, depth: 0, priority: START_PRIORITY + 1 / (rank + 1), redirects: 0 })),
    ),
    provider: hits.at(-1)?.provider ?? search.name,
    isTransient: hits.some(({ isTransient }) => isTransient),
  };
}
