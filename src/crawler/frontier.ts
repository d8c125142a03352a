import type { Database } from '../db/database.js';
import { MAX_REDIRECTS, redirectLoopFailure } from '../net/http-client.js';
import type { Settings } from '../settings/settings.js';
import { type PageOutcome, type PageResult, pageCounts, resultOfFailure, saveOutcome } from './crawls.js';
import { trapRefusal } from './traps.js';
import { listRefusal } from './urls.js';

/** With more budget left than this, nothing is held back for better pages on busy hosts: counting them costs too much. */
const MAX_RESERVED_PAGES = 10_000;

export interface FrontierEntry {
  /** Normalised. */
  url: string;
  depth: number;
  priority: number;
  /** Hops taken to reach it from the link or hit. */
  redirects: number;
}

export interface WaitingPage extends FrontierEntry {
  host: string;
}

/**
 * One crawl's pages to fetch, best first within a budget. A page in hand stays waiting in the database until its
 * outcome is written, so after a crash it is simply taken again.
 */
export class Frontier {
  private readonly inHand = new Map<string, WaitingPage>();
  /** Each host's best priority among the pages that wait and are not in hand. */
  private readonly heads = new Map<string, number>();
  private spent: number;

  constructor(
    private readonly db: Database,
    private readonly crawlId: number,
    private readonly budget: number,
    private readonly settings: Settings,
  ) {
    const { fetched, failed } = pageCounts(db, { crawlId });
    this.spent = fetched + failed;
    const heads = db.sql<{ host: string; priority: number }>(
      'SELECT host, max(priority) AS priority FROM frontier WHERE crawl_id = ? AND outcome IS NULL GROUP BY host',
    );
    for (const { host, priority } of heads.all(crawlId)) this.heads.set(host, priority);
  }

  get isFinished(): boolean {
    return this.inHand.size === 0 && (this.heads.size === 0 || this.spent >= this.budget);
  }

  /** A page reached by a shorter way than before is read again, so that what is crawled does not depend on order. */
  add(entry: FrontierEntry): void {
    const { crawlId, db } = this;
    const known = db
      .sql<{ depth: number; priority: number; outcome: string | null }>(
        'SELECT depth, priority, outcome FROM frontier WHERE crawl_id = ? AND url = ?',
      )
      .get(crawlId, entry.url);
    if (known !== undefined) {
      if (known.outcome === 'failed' || known.outcome === 'refused') return;
      const isBetter = known.outcome === null && entry.priority > known.priority;
      if (entry.depth >= known.depth && !isBetter) return;
      if (known.outcome === 'kept' || known.outcome === 'dropped') this.spent--;
    }
    const url = new URL(entry.url);
    const refusal = listRefusal(entry.url, this.settings) ?? (entry.depth > 0 ? trapRefusal(url) : null);
    if (refusal) {
      saveOutcome(db, { crawlId, url: entry.url, depth: entry.depth, ...resultOfFailure(refusal) });
      return;
    }
    db.sql(
      `INSERT INTO frontier (crawl_id, url, host, depth, priority, redirects) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET
         depth = min(depth, excluded.depth), priority = max(priority, excluded.priority), outcome = NULL`,
    ).run(crawlId, entry.url, url.host, entry.depth, entry.priority, entry.redirects);
    if (this.inHand.has(entry.url)) return;
    const priority = Math.max(entry.priority, known?.priority ?? entry.priority);
    this.heads.set(url.host, Math.max(priority, this.heads.get(url.host) ?? priority));
  }

  /** The free host with the best page, unless the budget that is left belongs to better pages on busy hosts. */
  nextHost(isFree: (host: string) => boolean): string | null {
    const left = this.budget - this.spent - this.inHand.size;
    if (left <= 0) return null;
    let bestHost: string | null = null;
    let best = Number.NEGATIVE_INFINITY;
    let bestOfAll = best;
    for (const [host, priority] of this.heads) {
      bestOfAll = Math.max(bestOfAll, priority);
      if (priority > best && isFree(host)) [bestHost, best] = [host, priority];
    }
    if (bestHost === null || best === bestOfAll || left > MAX_RESERVED_PAGES) return bestHost;
    const betterInHand = [...this.inHand.values()].filter(({ priority }) => priority > best).length;
    const better = this.db
      .sql<number>(
        'SELECT count(*) FROM (SELECT 1 FROM frontier WHERE crawl_id = ? AND outcome IS NULL AND priority > ? LIMIT ? + 0)',
      )
      .pluck()
      .get(this.crawlId, best, left + betterInHand) as number;
    return better - betterInHand < left ? bestHost : null;
  }

  /** The best page of a host that `nextHost` named. */
  take(host: string): WaitingPage {
    const page = this.bestOf(host) as WaitingPage;
    this.inHand.set(page.url, page);
    this.updateHead(host);
    return page;
  }

  /** Writes what a page gave and its outcome together, or not at all. Null if it has to be read once more. */
  commit(page: WaitingPage, store: () => PageResult): PageOutcome | null {
    return this.db.write(() => {
      const result = store();
      return this.finish(page, result) ? { crawlId: this.crawlId, url: page.url, depth: page.depth, ...result } : null;
    });
  }

  /** False if the page has to be read once more. */
  private finish(page: WaitingPage, result: PageResult): boolean {
    const { crawlId, db } = this;
    this.inHand.delete(page.url);
    const depth = db
      .sql<number>('SELECT depth FROM frontier WHERE crawl_id = ? AND url = ?')
      .pluck()
      .get(crawlId, page.url);
    const leadsOn = result.outcome !== 'failed' && result.outcome !== 'refused';
    if (leadsOn && depth !== page.depth) {
      // A shorter way to it was found while it was in hand.
      this.updateHead(page.host);
      return false;
    }
    saveOutcome(db, { crawlId, url: page.url, depth: page.depth, ...result });
    if (result.outcome !== 'refused' && result.outcome !== 'redirected') this.spent++;
    return true;
  }

  /** The target waits in the page's stead, and so meets robots.txt, the lists and its own host's delay. */
  redirect(page: WaitingPage, url: string): PageResult {
    if (this.isRedirectLoop(page, url)) return resultOfFailure(redirectLoopFailure());
    this.add({ url, depth: page.depth, priority: page.priority, redirects: page.redirects + 1 });
    return { outcome: 'redirected', reason: 'redirect', detail: url, score: null, contentId: null };
  }

  /** Whether following redirects from `page` to `target` goes on too long or comes back to it. */
  private isRedirectLoop(page: WaitingPage, target: string): boolean {
    const nextHop = this.db
      .sql<string>("SELECT detail FROM frontier WHERE crawl_id = ? AND url = ? AND outcome = 'redirected'")
      .pluck();
    let hop: string | undefined = target;
    for (let hops = page.redirects; hop !== undefined; hops++) {
      if (hop === page.url || hops >= MAX_REDIRECTS) return true;
      hop = nextHop.get(this.crawlId, hop);
    }
    return false;
  }

  private bestOf(host: string): WaitingPage | null {
    const waiting = this.db.sql<WaitingPage>(
      `SELECT url, host, depth, priority, redirects FROM frontier
       WHERE crawl_id = ? AND host = ? AND outcome IS NULL ORDER BY priority DESC, id`,
    );
    for (const page of waiting.iterate(this.crawlId, host)) if (!this.inHand.has(page.url)) return page;
    return null;
  }

  private updateHead(host: string): void {
    const next = this.bestOf(host);
    if (next === null) this.heads.delete(host);
    else this.heads.set(host, next.priority);
  }
}
