import { extname } from 'node:path';
import { z } from 'zod';
import type { PageOutcome } from './crawler/crawls.js';
import type { Candidate, Decision, DecisionRequest } from './domain/candidate.js';
import { ToposcoutError } from './domain/errors.js';
import type { Mention } from './domain/mention.js';
import type { Place, WorldDate } from './domain/place.js';
import type { Progress } from './domain/progress.js';
import { createExtractor, type Extractor } from './extract/extractor.js';
import { createLocator, type Locator } from './extract/locate-text.js';
import { type SortedClaims, sortClaims } from './extract/sorted-claims.js';
import { type ExportOptions, type ExportReport, exportPlaces } from './gazetteer/export/export-file.js';
import { EXPORT_FORMATS, parseExportFormat } from './gazetteer/export/formats.js';
import { importFile } from './gazetteer/import/import-file.js';
import type { ImportReport } from './gazetteer/import/report.js';
import type { ImportOptions } from './gazetteer/import/source.js';
import type { LookupMatch, LookupQuery } from './gazetteer/lookup.js';
import { openWorkspace } from './gazetteer/workspace.js';
import { loadTagger } from './ner/tagger.js';
import { Page, type PageFormat } from './page/page.js';
import type { RunSummary } from './pipeline/conclude.js';
import { ingest } from './pipeline/ingest.js';
import { runMaintenance } from './pipeline/maintenance.js';
import { type QueryResult as FullQueryResult, runQuery } from './pipeline/query.js';
import { decide } from './review/decide.js';
import { type CandidateDetail, candidateDetail } from './review/detail.js';
import { listCandidates, type QueueFilter } from './review/queue.js';
import { undoDecisions } from './review/undo.js';
import type { SeedScope } from './seeds/plan.js';
import { explainError } from './server/explain-error.js';
import { checked } from './server/invalid-request.js';
import { DatumName } from './server/schemas/common.js';
import { UnseenDecisions } from './server/schemas/decision.js';
import type { Settings } from './settings/settings.js';
import type { LocationEstimate } from './spatial/locate/estimate.js';

// These leave out what only the pipeline needs, so that it can change.

type PageReport = Pick<PageOutcome, 'url' | 'depth' | 'outcome' | 'reason' | 'detail' | 'score'>;

export interface QueryResult extends Omit<FullQueryResult, 'query' | 'outcomes'> {
  query: Pick<FullQueryResult['query'], 'name' | 'term' | 'direction'>;
  /** Every page, with why it was kept or dropped. */
  outcomes: PageReport[];
}

interface RunOptions {
  /** Stops the run; the same call goes on from there. */
  signal?: AbortSignal;
  onPage?: (page: PageReport) => void;
  /** Hears what the command would say on standard error. */
  onNote?: (text: string) => void;
}

type PlaceFilter = Omit<LookupQuery, 'box' | 'divisionsOnly'> & { bbox?: LookupQuery['box'] };

/** An open gazetteer. Each method does what the command of its name does. */
export interface Toposcout {
  /** Searches, crawls and answers "地名" or "地名+空间关系词". */
  query(text: string, options?: RunOptions): Promise<QueryResult>;
  /** One maintenance run. */
  run(scope?: SeedScope, options?: RunOptions): Promise<RunSummary & { queries: number }>;
  /** Reads files, folders, WARC files and URLs into candidates. */
  ingest(sources: readonly string[], options?: RunOptions & { encoding?: string }): Promise<RunSummary>;

  readonly review: {
    /** Best first; 50 unless `limit` is given. */
    list(filter?: QueueFilter): { total: number; items: Candidate[] };
    show(candidateId: number): CandidateDetail;
    /** All or none, as one batch. */
    decide(requests: readonly DecisionRequest[]): { batchId: number; decisions: Decision[] };
    /** The reviewer's own last batch, or the one given. */
    undo(batchId?: number): { batchId: number; decisions: Decision[] };
  };

  /** 20 unless `limit` is given. `more` says whether a greater `offset` gives further places. */
  lookup(query: string | PlaceFilter): { items: LookupMatch[]; more: boolean };
  /** Follows merges. Null if there is no such place, or was none on that date. */
  place(placeId: number, asOf?: WorldDate): Place | null;
  import(path: string, options?: ImportOptions): Promise<ImportReport>;
  /** Without `format`, the path's extension tells it. */
  export(path: string, options?: Partial<ExportOptions>): Promise<ExportReport>;

  tag(text: string): Mention[];
  /** What one page says, given its HTML or, with `format`, its text or XML. Stores nothing. */
  extract(content: string, options?: { url?: string; format?: PageFormat }): SortedClaims;
  locate(description: string): LocationEstimate;

  close(): void;
}

interface OpenOptions {
  /** A new database starts without the starter divisions. */
  empty?: boolean;
  /** Hears of the first fill, and of imports and exports. */
  onProgress?: Progress;
}

// Plain JavaScript gets no help from the types.
const Sources = z.object({ sources: z.array(z.string()) });
const FileOptions = z.object({ datum: DatumName.optional() });

/** Opens a gazetteer, making it on first use. Variables and the config file are the command's, and are not read. */
export async function openToposcout(
  given: Partial<Settings> = {},
  { empty, onProgress }: OpenOptions = {},
): Promise<Toposcout> {
  const workspace = await explained(openWorkspace)(given, onProgress, { empty });
  const { db, gazetteer, settings } = workspace;
  let extractor: Extractor | undefined;
  let locator: Locator | undefined;
  const review = allExplained<Toposcout['review']>({
    list: (filter) => listCandidates(workspace, filter),
    show: (candidateId) => candidateDetail(workspace, candidateId),
    decide: (requests) => decide(workspace, checked(UnseenDecisions, requests)),
    undo: (batchId) => undoDecisions(workspace, undefined, batchId),
  });
  const methods = allExplained<Omit<Toposcout, 'review'>>({
    query: (text, options) => runQuery(workspace, text, options),
    run: (scope, options) => runMaintenance(workspace, scope, options),
    ingest: async (sources, options) => ingest(workspace, checked(Sources, { sources }).sources, options),
    lookup(query) {
      const { bbox, ...filter }: PlaceFilter = typeof query === 'string' ? { name: query } : query;
      const { matches, more } = gazetteer.lookup({ ...filter, box: bbox });
      return { items: matches, more };
    },
    place: (placeId, asOf) => gazetteer.get(placeId, asOf),
    async import(path, options = {}) {
      checked(FileOptions, options);
      return importFile(workspace, path, options, onProgress);
    },
    async export(path, options = {}) {
      checked(FileOptions, options);
      const format = parseExportFormat(options.format ?? extname(path).slice(1));
      if (format === null)
        throw new ToposcoutError('invalid', `Give the format as one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
      return exportPlaces(workspace, path, { ...options, format }, onProgress);
    },
    tag: (text) => loadTagger(settings.taggerModel).tag(text),
    extract(content, { url = '', format } = {}) {
      extractor ??= createExtractor(settings, gazetteer);
      return sortClaims(extractor.extract(new Page(url, content, format)));
    },
    locate(description) {
      locator ??= createLocator(settings, gazetteer);
      return locator(description);
    },
    close: () => db.close(),
  });
  return { ...methods, review };
}

/** Makes a missing file or a locked database a `ToposcoutError`, in the command's words. */
function explained<Values extends unknown[], Result>(
  call: (...values: Values) => Result,
): (...values: Values) => Result {
  const rethrow = (error: unknown): never => {
    throw explainError(error) ?? error;
  };
  return (...values) => {
    try {
      const result = call(...values);
      return result instanceof Promise ? (result.catch(rethrow) as Result) : result;
    } catch (error) {
      return rethrow(error);
    }
  };
}

function allExplained<Methods extends object>(methods: Methods): Methods {
  return Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, explained(method)])) as Methods;
}
