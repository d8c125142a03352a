import { contentIdAt } from '../archive/find.js';
import { archivedPage } from '../archive/store.js';
import type { Crawl, PageResult } from '../crawler/crawls.js';
import type { WaitingPage } from '../crawler/frontier.js';
import type { Turn } from '../crawler/host-turns.js';
import { redirectUrl } from '../crawler/polite-fetch.js';
import type { Politeness } from '../crawler/politeness.js';
import { lastVisit, type Visit } from '../crawler/visits.js';
import { PageFailure } from '../domain/fetched-page.js';
import { isSuccess, statusFailure } from '../net/reply.js';
import type { Crew, FetchTask } from './crew/crew.js';
import type { CrawlPolicy, PageStore } from './page-store.js';
import type { Freshness } from './readings.js';
import type { Run } from './run.js';

/** Stores what came of a page, once that is known. */
type Write = () => PageResult;

/** Takes the pages of one crawl from request to outcome. */
export class PageVisitor {
  constructor(
    private readonly run: Run,
    private readonly crawl: Crawl,
    private readonly policy: CrawlPolicy,
    private readonly store: PageStore,
    private readonly politeness: Politeness,
    private readonly crew: Crew,
  ) {}

  async visit(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<void> {
    const write = await this.obtain(page, turn, signal).catch((error: unknown): Write => {
      if (!(error instanceof PageFailure)) throw error;
      return () => this.store.failed(page, error);
    });
    this.store.commit(page, write);
  }

  private async obtain(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<Write> {
    const { db } = this.run.workspace;
    const last = lastVisit(db, page.url);
    const freshId = last === null || this.mustAsk(page, last) ? null : last.contentId;
    const archivedId = this.crawl.provider === 'archive' ? contentIdAt(db, page.url) : freshId;
    if (archivedId === null) return this.fromWeb(page, last, turn, signal);
    turn.release();
    return this.fromArchive(page, archivedId, 'archived', signal);
  }

  private mustAsk(page: WaitingPage, last: Visit): boolean {
    // This run has had it already.
    if (last.checkedAt > this.run.startedAt) return false;
    return (
      this.policy.alwaysAsks(page) || this.run.workspace.settings.refresh || last.dueAt <= new Date().toISOString()
    );
  }

  private async fromWeb(page: WaitingPage, last: Visit | null, turn: Turn, signal: AbortSignal): Promise<Write> {
    const task: FetchTask = {
      url: page.url,
      validators: last && { etag: last.etag, lastModified: last.lastModified },
      knownBodyHash: last?.bodyHash ?? null,
      question: this.questionFor(page),
    };
    const reply = await this.politeness.send(page.url, turn, () => this.crew.fetch(task, signal), signal);
    turn.release();
    const target = redirectUrl(reply);
    if (target !== null) return () => this.store.redirected(page, target);
    if (last !== null && (reply.status === 304 || (isSuccess(reply) && reply.bodyHash === last.bodyHash))) {
      const write = await this.fromArchive(page, last.contentId, 'unchanged', signal);
      return () => {
        this.store.confirmed(reply, last);
        return write();
      };
    }
    if (!isSuccess(reply)) throw statusFailure(reply);
    const analysis = await reply.analyse();
    return () => this.store.fetched(page, reply, last, analysis);
  }

  /** An archived page is analysed again only for a new question, or with a new model. */
  private async fromArchive(
    page: WaitingPage,
    contentId: number,
    freshness: Freshness,
    signal: AbortSignal,
  ): Promise<Write> {
    const reading = this.store.knownReading(page, contentId, this.crew.version);
    if (reading !== null) return () => this.store.read(page, contentId, reading, freshness);
    const archived = archivedPage(this.run.workspace.db, contentId);
    if (archived === null) throw new PageFailure('pruned', 'its copy was pruned from the archive just now');
    const analysis = await this.crew.analyse(
      { ...this.questionFor(page), page: { ...archived, url: page.url } },
      signal,
    );
    return () => this.store.reread(page, contentId, analysis, freshness);
  }

  private questionFor(page: WaitingPage): FetchTask['question'] {
    const parentScore = Math.min(1, page.priority);
    return { query: this.crawl.query, parentScore, wantsLinks: this.policy.wantsLinks(page) };
  }
}
