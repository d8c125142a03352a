import type { Validators } from '../../crawler/downloader.js';
import type { ReplyHead } from '../../net/reply.js';
import type { AnalysisRequest, PageAnalysis } from '../analyse-page.js';

export interface FetchTask {
  url: string;
  validators: Validators | null;
  /** Of the bytes that the URL served last time, which need no second analysis. */
  knownBodyHash: string | null;
  question: Omit<AnalysisRequest, 'page'>;
}

export interface FetchedReply extends ReplyHead {
  bodyHash: string;
  /** Of a successful reply with new bytes. Apart from the fetch, so that the host is free meanwhile. */
  analyse(): Promise<PageAnalysis>;
}

/** Analyses pages off the writer's back. A page that cannot be analysed rejects with a PageFailure. */
export interface Analysts {
  /** `Analyser.version`. */
  readonly version: string;
  /** How many pages to have in hand, so that no analyst waits. */
  readonly capacity: number;
  analyse(request: AnalysisRequest, signal?: AbortSignal): Promise<PageAnalysis>;
  close(): Promise<void>;
}

/** Does a crawl's fetching and analysis, here or on other machines. It never touches the database or picks a page. */
export interface Crew extends Analysts {
  fetch(task: FetchTask, signal?: AbortSignal): Promise<FetchedReply>;
}
