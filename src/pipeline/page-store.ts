import { markGone } from '../archive/store.js';
import { type Crawl, type PageResult, resultOfFailure } from '../crawler/crawls.js';
import type { Frontier, FrontierEntry, WaitingPage } from '../crawler/frontier.js';
import {
  forgetVisit,
  markAsEvidence,
  nextIntervalDays,
  postponeVisit,
  saveVisit,
  type Visit,
} from '../crawler/visits.js';
import type { Database } from '../db/database.js';
import type { PageFailure } from '../domain/fetched-page.js';
import { redirectLoopFailure } from '../net/http-client.js';
import type { PageAnalysis } from './analyse-page.js';
import type { FetchedReply } from './crew/crew.js';
import {
  confirmCapture,
  type Freshness,
  isReadWith,
  PLAIN_READING,
  questionKey,
  type Reading,
  resultOfReading,
  savedReading,
  saveReading,
} from './readings.js';
import { recordClaims, recordPage } from './record-page.js';
import type { Run } from './run.js';

/** How queries, watched sites and revisits differ. */
export interface CrawlPolicy {
  /** Whether to ask for a page whose archived copy is not yet due. */
  alwaysAsks(page: WaitingPage): boolean;
  wantsLinks(page: WaitingPage): boolean;
  follow(page: WaitingPage, reading: Reading, crawl: Crawl): FrontierEntry[];
}

/** The database's side of a crawl: one method for each thing that can come of a page, to be called within `commit`. */
export class PageStore {
  private readonly db: Database;
  private readonly question: string;

  constructor(
    private readonly run: Run,
    private readonly crawl: Crawl,
    private readonly policy: CrawlPolicy,
    private readonly frontier: Frontier,
  ) {
    this.db = run.workspace.db;
    this.question = questionKey(crawl.query, run.workspace.settings);
  }

  /** A page's archive entry, claims, links and outcome are written together, or not at all. */
  commit(page: WaitingPage, store: () => PageResult): void {
    const finished = this.db.write(() => {
      const result = store();
      return this.frontier.finish(page, result) ? result : null;
    });
    if (finished) this.run.pageDone({ crawlId: this.crawl.id, url: page.url, depth: page.depth, ...finished });
  }

  /** What this reader made of this content for this question, if it has been here before. */
  knownReading(page: WaitingPage, contentId: number, readWith: string): Reading | null {
    const wantsLinks = this.policy.wantsLinks(page);
    const reading =
      this.crawl.kind === 'revisit'
        ? PLAIN_READING
        : savedReading(this.db, { url: page.url, question: this.question, contentId, readWith }, wantsLinks);
    return reading?.relevance?.kept === false || isReadWith(this.db, contentId, readWith) ? reading : null;
  }

  fetched(page: WaitingPage, reply: FetchedReply, last: Visit | null, analysis: PageAnalysis): PageResult {
    const { contentId } = recordPage(this.run.workspace, this.run.id, analysis);
    this.noteReply(reply, last, contentId);
    this.keepReading(page, contentId, analysis);
    return this.read(page, contentId, analysis, last === null ? 'new' : 'changed');
  }

  confirmed(reply: FetchedReply, last: Visit): void {
    this.noteReply(reply, last, last.contentId);
    confirmCapture(this.db, last.url, last.contentId, new Date().toISOString());
  }

  reread(page: WaitingPage, contentId: number, analysis: PageAnalysis, freshness: Freshness): PageResult {
    if (analysis.relevance?.kept !== false) recordClaims(this.run.workspace, this.run.id, contentId, analysis);
    this.keepReading(page, contentId, analysis);
    return this.read(page, contentId, analysis, freshness);
  }

  read(page: WaitingPage, contentId: number, reading: Reading, freshness: Freshness): PageResult {
    for (const entry of this.policy.follow(page, reading, this.crawl)) this.frontier.add(entry);
    for (const warning of reading.warnings) this.run.note(warning);
    const result = resultOfReading(reading, contentId, freshness);
    if (result.outcome === 'kept') markAsEvidence(this.db, page.url);
    return result;
  }

  /** The target joins the frontier, and so meets robots.txt, the lists and its own host's delay. */
  redirected(page: WaitingPage, url: string): PageResult {
    if (this.frontier.isRedirectLoop(page, url)) return this.failed(page, redirectLoopFailure());
    this.markGone(page.url);
    this.frontier.add({ url, depth: page.depth, priority: page.priority, redirects: page.redirects + 1 });
    return { outcome: 'redirected', reason: 'redirect', detail: url, score: null, contentId: null };
  }

  failed({ url }: WaitingPage, failure: PageFailure): PageResult {
    if (failure.reason === 'http-404' || failure.reason === 'http-410') this.markGone(url);
    else postponeVisit(this.db, url);
    return resultOfFailure(failure);
  }

  private keepReading(page: WaitingPage, contentId: number, analysis: PageAnalysis): void {
    const key = { url: page.url, question: this.question, contentId, readWith: analysis.readWith };
    saveReading(this.db, key, analysis, this.policy.wantsLinks(page));
  }

  private noteReply({ url, status, headers, bodyHash }: FetchedReply, last: Visit | null, contentId: number): void {
    const unsent = status === 304 ? last : null;
    saveVisit(this.db, {
      url,
      contentId,
      bodyHash: unsent?.bodyHash ?? bodyHash,
      etag: headers.etag ?? unsent?.etag ?? null,
      lastModified: headers['last-modified'] ?? unsent?.lastModified ?? null,
      checkedAt: new Date().toISOString(),
      intervalDays: nextIntervalDays(last, contentId !== last?.contentId),
    });
  }

  private markGone(url: string): void {
    markGone(this.db, url, new Date().toISOString());
    forgetVisit(this.db, url);
  }
}
