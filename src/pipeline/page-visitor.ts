import { archivedPage, markGone } from '../archive/store.js';
import { type Crawl, type PageResult, resultOfFailure } from '../crawler/crawls.js';
import type { Frontier, FrontierEntry, WaitingPage } from '../crawler/frontier.js';
import type { Turn } from '../crawler/host-turns.js';
import type { Politeness } from '../crawler/politeness.js';
import { normaliseUrl } from '../crawler/urls.js';
import {
  forgetVisit,
  lastVisit,
  markAsEvidence,
  nextIntervalDays,
  postponeVisit,
  saveVisit,
  type Visit,
} from '../crawler/visits.js';
import type { Database } from '../db/database.js';
import { PageFailure } from '../domain/fetched-page.js';
import { badUrlFailure, redirectLoopFailure } from '../net/http-client.js';
import { isSuccess, redirectTarget, statusFailure } from '../net/reply.js';
import type { PageAnalysis } from './analyse-page.js';
import type { Crew, FetchedReply, FetchTask } from './crew/crew.js';
import {
  confirmCapture,
  type Freshness,
  isReadWith,
  questionKey,
  type Reading,
  resultOfReading,
  savedReading,
  saveReading,
} from './readings.js';
import { recordPage } from './record-page.js';
import type { Run } from './run.js';

/** How queries, watched sites and revisits differ. */
export interface CrawlPolicy {
  /** Whether to ask for a page whose archived copy is not yet due. */
  alwaysAsks(page: WaitingPage): boolean;
  wantsLinks(page: WaitingPage): boolean;
  follow(page: WaitingPage, links: Reading['links']): FrontierEntry[];
}

/** Stores what came of a page. Called inside the transaction that finishes it in the frontier. */
type Store = () => PageResult;

/** Takes the pages of one crawl from request to outcome. */
export class PageVisitor {
  private readonly db: Database;
  private readonly question: string;

  constructor(
    private readonly run: Run,
    private readonly crawl: Crawl,
    private readonly policy: CrawlPolicy,
    private readonly frontier: Frontier,
    private readonly politeness: Politeness,
    private readonly crew: Crew,
  ) {
    this.db = run.workspace.db;
    this.question = questionKey(crawl.query, run.workspace.settings);
  }

  /** All that a page gives is written in one transaction, or not at all. */
  async visit(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<void> {
    const store = await this.obtain(page, turn, signal).catch((error: unknown): Store => {
      if (!(error instanceof PageFailure)) throw error;
      return () => this.storeFailure(page, error);
    });
    const finished = this.db.write(() => {
      const result = store();
      return this.frontier.finish(page, result) ? result : null;
    });
    if (finished) this.run.pageDone({ crawlId: this.crawl.id, url: page.url, depth: page.depth, ...finished });
  }

  private async obtain(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<Store> {
    const { url } = page;
    const last = lastVisit(this.db, url);
    if (last !== null && !this.mustAsk(page, last)) {
      turn.release();
      return this.fromArchive(page, last, 'not-due', signal);
    }
    const task: FetchTask = {
      url,
      validators: last && { etag: last.etag, lastModified: last.lastModified },
      knownBodyHash: last?.bodyHash ?? null,
      question: this.questionFor(page),
    };
    const reply = await this.politeness.send(url, turn, () => this.crew.fetch(task, signal), signal);
    turn.release();
    const target = redirectTarget(reply);
    if (target !== null) return this.redirect(page, target);
    if (last !== null && (reply.status === 304 || (isSuccess(reply) && reply.bodyHash === last.bodyHash))) {
      const store = await this.fromArchive(page, last, 'unchanged', signal);
      return () => {
        this.noteReply(reply, last, last.contentId);
        confirmCapture(this.db, url, last.contentId, new Date().toISOString());
        return store();
      };
    }
    if (!isSuccess(reply)) throw statusFailure(reply);
    const analysis = await reply.analyse();
    return () => {
      const contentId = this.record(page, analysis);
      this.noteReply(reply, last, contentId);
      return this.follow(page, analysis, contentId, last === null ? 'new' : 'changed');
    };
  }

  private mustAsk(page: WaitingPage, last: Visit): boolean {
    // This run has had it already.
    if (last.checkedAt > this.run.startedAt) return false;
    if (this.policy.alwaysAsks(page)) return true;
    return this.run.workspace.settings.refresh || last.dueAt <= new Date().toISOString();
  }

  private questionFor(page: WaitingPage): FetchTask['question'] {
    const parentScore = Math.min(1, page.priority);
    return { query: this.crawl.query, parentScore, wantsLinks: this.policy.wantsLinks(page) };
  }

  /** An unchanged page is analysed again only for a new question or with a new model. */
  private async fromArchive(page: WaitingPage, last: Visit, freshness: Freshness, signal: AbortSignal): Promise<Store> {
    const { db, crew } = this;
    const { contentId } = last;
    const question = this.questionFor(page);
    const key = { url: page.url, question: this.question, contentId, readWith: crew.version };
    const needsOnlyClaims = question.query === null && !question.wantsLinks;
    const reading = needsOnlyClaims ? { relevance: null, links: [] } : savedReading(db, key, question.wantsLinks);
    if (reading !== null && (reading.relevance?.kept === false || isReadWith(db, contentId, crew.version))) {
      return () => this.follow(page, reading, contentId, freshness);
    }
    const archived = archivedPage(db, contentId);
    if (archived === null) throw new PageFailure('pruned', 'its copy was pruned from the archive just now');
    const analysis = await crew.analyse(
      { ...question, page: { ...archived, url: page.url, fetchedAt: last.checkedAt } },
      signal,
    );
    return () => this.follow(page, analysis, this.record(page, analysis), freshness);
  }

  private record(page: WaitingPage, analysis: PageAnalysis): number {
    const { contentId } = recordPage(this.run.workspace, this.run.id, analysis);
    const key = { url: page.url, question: this.question, contentId, readWith: analysis.readWith };
    saveReading(this.db, key, analysis, this.policy.wantsLinks(page));
    return contentId;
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

  private follow(
    page: WaitingPage,
    { relevance, links }: Reading,
    contentId: number,
    freshness: Freshness,
  ): PageResult {
    for (const entry of this.policy.follow(page, links)) this.frontier.add(entry);
    const result = resultOfReading(relevance, contentId, freshness);
    if (result.outcome === 'kept') markAsEvidence(this.db, page.url);
    return result;
  }

  /** The target joins the frontier, and so meets robots.txt, the lists and its own host's delay. */
  private redirect(page: WaitingPage, target: string): Store {
    const url = normaliseUrl(target);
    if (url === null) throw badUrlFailure();
    return () => {
      if (this.frontier.isRedirectLoop(page, url)) return this.storeFailure(page, redirectLoopFailure());
      this.markGone(page.url);
      this.frontier.add({ url, depth: page.depth, priority: page.priority, redirects: page.redirects + 1 });
      return { outcome: 'redirected', reason: 'redirect', detail: url, score: null, contentId: null };
    };
  }

  private storeFailure({ url }: WaitingPage, failure: PageFailure): PageResult {
    if (failure.reason === 'http-404' || failure.reason === 'http-410') this.markGone(url);
    else postponeVisit(this.db, url);
    return resultOfFailure(failure);
  }

  private markGone(url: string): void {
    markGone(this.db, url, new Date().toISOString());
    forgetVisit(this.db, url);
  }
}
