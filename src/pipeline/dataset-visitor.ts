import { archivePage, packPage } from '../archive/store.js';
import { isAttachmentUrl } from '../crawler/attachments/formats.js';
import { isGone, type PageResult, resultOfFailure } from '../crawler/crawls.js';
import type { Downloader } from '../crawler/downloader.js';
import type { Frontier, WaitingPage } from '../crawler/frontier.js';
import type { Turn } from '../crawler/host-turns.js';
import { redirectUrl } from '../crawler/polite-fetch.js';
import type { Politeness } from '../crawler/politeness.js';
import { normaliseUrl } from '../crawler/urls.js';
import { mentionsKeyword, promisingLinks } from '../datasets/links.js';
import type { Profiler } from '../datasets/profiler.js';
import { forgetDataset, saveDataset } from '../datasets/store.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { isSuccess, statusFailure } from '../net/reply.js';
import { isNotAPage } from '../page/links.js';
import { readPage } from '../page/read.js';
import type { Run } from './run.js';

interface Tools {
  keyword: string;
  profiler: Profiler;
  frontier: Frontier;
  politeness: Politeness;
  downloader: Downloader;
}

/** Stores what came of a page. Called inside the transaction that finishes it in the frontier. */
type Store = () => PageResult;

/** Takes the pages of a discovery from request to outcome. Only data sets' pages are archived. */
export class DatasetVisitor {
  constructor(
    private readonly run: Run,
    private readonly tools: Tools,
  ) {}

  async visit(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<void> {
    const { db } = this.run.workspace;
    const store = await this.obtain(page, turn, signal).catch((error: unknown): Store => {
      if (!(error instanceof PageFailure)) throw error;
      return () => {
        if (isGone(error)) forgetDataset(db, page.url);
        return resultOfFailure(error);
      };
    });
    const outcome = this.tools.frontier.commit(page, store);
    if (outcome) this.run.pageDone(outcome);
  }

  private async obtain(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<Store> {
    const { politeness, downloader, frontier } = this.tools;
    const reply = await politeness.send(page.url, turn, () => downloader.download(page.url, null, signal), signal);
    turn.release();
    if (isSuccess(reply)) {
      const contentType = reply.headers['content-type'] ?? null;
      return this.examine(page, { url: page.url, body: reply.body, contentType, fetchedAt: new Date().toISOString() });
    }
    const url = redirectUrl(reply);
    if (url === null) throw statusFailure(reply);
    return () => {
      const result = frontier.redirect(page, url);
      if (result.outcome === 'redirected') forgetDataset(this.run.workspace.db, page.url);
      return result;
    };
  }

  private examine({ depth }: WaitingPage, fetched: FetchedPage): Store {
    const { db, settings } = this.run.workspace;
    const { keyword, profiler, frontier } = this.tools;
    const page = readPage(fetched);
    const { profile, confidence: score, why } = profiler.examine(page);
    // A search vouches for its hits, in whatever language they are. A page behind a link must name the keyword.
    const ownText = (): string => page.blocks.flatMap(({ zone, text }) => (zone === 'chrome' ? [] : text)).join('\n');
    const isOnTopic = depth === 0 || mentionsKeyword(ownText(), keyword);
    const links = depth < settings.depth ? promisingLinks(page, keyword) : [];
    const files = new Set(profile?.downloads.map(({ url }) => url));
    return () => {
      for (const link of links) {
        const url = normaliseUrl(link.url);
        if (url === null || files.has(link.url) || isAttachmentUrl(url) || isNotAPage(new URL(url).pathname)) continue;
        frontier.add({ url, depth: depth + 1, priority: link.score, redirects: 0 });
      }
      if (profile === null) forgetDataset(db, page.url);
      if (profile === null || !isOnTopic) {
        const detail = profile === null ? why : `a data set, but it does not name ${keyword}`;
        return { outcome: 'dropped', reason: 'new', detail, score, contentId: null };
      }
      const contentId = archivePage(db, packPage(fetched, page.title, profile.publishedAt));
      saveDataset(db, profile, contentId, fetched.fetchedAt);
      return { outcome: 'kept', reason: 'new', detail: why, score, contentId };
    };
  }
}
