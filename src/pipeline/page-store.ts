import { markGone, noteCapture } from '../archive/store.js';
import { type Crawl, isGone, type PageResult, resultOfFailure } from '../crawler/crawls.js';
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
import type { PageAnalysis } from './analyse-page.js';
import type { FetchedReply } from './crew/crew.js';
import {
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
    const outcome = this.frontier.commit(page, store);
    if (outcome) this.run.pageDone(outcome);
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
    noteCapture(this.db, last.url, last.contentId, new Date().toISOString());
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

  redirected(page: WaitingPage, url: string): PageResult {
    const result = this.frontier.redirect(page, url);
    if (result.outcome === 'redirected') this.markGone(page.url);
    else postponeVisit(this.db, page.url);
    return result;
  }

  failed({ url }: WaitingPage, failure: PageFailure): PageResult {
    if (isGone(failure)) this.markGone(url);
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
