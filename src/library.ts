import type { Candidate, Decision, DecisionRequest } from './domain/candidate.js';
import type { PageClaims } from './domain/claim.js';
import type { Mention } from './domain/mention.js';
import type { Place, WorldDate } from './domain/place.js';
import type { Progress } from './domain/progress.js';
import { createExtractor, type Extractor } from './extract/extractor.js';
import { createLocator, type Locator } from './extract/locate-text.js';
import { type ExportOptions, type ExportReport, exportPlaces } from './gazetteer/export/export-file.js';
import { importFile } from './gazetteer/import/import-file.js';
import type { ImportReport } from './gazetteer/import/report.js';
import type { ImportOptions } from './gazetteer/import/source.js';
import type { LookupPage, LookupQuery } from './gazetteer/lookup.js';
import { openWorkspace, type Workspace } from './gazetteer/workspace.js';
import { loadTagger } from './ner/tagger.js';
import { Page, type PageFormat } from './page/page.js';
import type { RunSummary } from './pipeline/conclude.js';
import { ingest } from './pipeline/ingest.js';
import { runMaintenance } from './pipeline/maintenance.js';
import { type QueryResult, runQuery } from './pipeline/query.js';
import type { RunOptions } from './pipeline/run.js';
import { decide } from './review/decide.js';
import { type CandidateDetail, candidateDetail } from './review/detail.js';
import { listCandidates, type QueueFilter } from './review/queue.js';
import { undoDecisions } from './review/undo.js';
import type { SeedScope } from './seeds/plan.js';
import type { Settings } from './settings/settings.js';
import type { LocationEstimate } from './spatial/locate/estimate.js';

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

  lookup(query: string | LookupQuery): LookupPage;
  /** Follows merges. Null if there is no such place, or was none on that date. */
  place(placeId: number, asOf?: WorldDate): Place | null;
  import(path: string, options?: ImportOptions): Promise<ImportReport>;
  export(path: string, options: ExportOptions): Promise<ExportReport>;

  tag(text: string): Mention[];
  /** What one page says. Stores nothing. */
  extract(source: string, options?: { url?: string; format?: PageFormat }): PageClaims;
  locate(description: string): LocationEstimate;

  close(): void;
}

export interface OpenOptions {
  /** A new database starts without the starter divisions. */
  empty?: boolean;
  /** Hears of the first fill, and of imports and exports. */
  onProgress?: Progress;
}

/** Opens a gazetteer, making it on first use. Variables and the config file are the command's, and are not read. */
export async function openToposcout(
  given: Partial<Settings> = {},
  { empty, onProgress }: OpenOptions = {},
): Promise<Toposcout> {
  const workspace: Workspace = await openWorkspace(given, onProgress, { empty });
  const { db, gazetteer, settings } = workspace;
  let extractor: Extractor | undefined;
  let locator: Locator | undefined;
  return {
    query: (text, options) => runQuery(workspace, text, options),
    run: (scope, options) => runMaintenance(workspace, scope, options),
    ingest: (sources, options) => ingest(workspace, sources, options),
    review: {
      list: (filter) => listCandidates(workspace, filter),
      show: (candidateId) => candidateDetail(workspace, candidateId),
      decide: (requests) => decide(workspace, requests),
      undo: (batchId) => undoDecisions(workspace, undefined, batchId),
    },
    lookup: (query) => gazetteer.lookup(typeof query === 'string' ? { name: query } : query),
    place: (placeId, asOf) => gazetteer.get(placeId, asOf),
    import: (path, options) => importFile(workspace, path, options, onProgress),
    export: (path, options) => exportPlaces(workspace, path, options, onProgress),
    tag: (text) => loadTagger(settings.taggerModel).tag(text),
    extract(source, { url = '', format } = {}) {
      extractor ??= createExtractor(settings, gazetteer);
      return extractor.extract(new Page(url, source, format));
    },
    locate(description) {
      locator ??= createLocator(settings, gazetteer);
      return locator(description);
    },
    close: () => db.close(),
  };
}
