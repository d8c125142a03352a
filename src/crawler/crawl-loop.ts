import { setMaxListeners } from 'node:events';
import {
  BasicCrawler,
  Configuration,
  EventManager,
  type IRequestManager,
  Log,
  LogLevel,
  Request,
  type RequestProvider,
} from '@crawlee/basic';
import type { Frontier, WaitingPage } from './frontier.js';
import type { HostTurns, Turn } from './host-turns.js';

/** How soon a host whose delay has passed is noticed. */
const POLL_SECONDS = 0.02;
/** Requests and analysis have limits of their own; Crawlee's would also count the wait for a worker. */
const NO_TIME_LIMIT_SECONDS = 1_000_000;

/** Without the default manager's system monitor, which starts `ps` every second: hosts and threads set our pace. */
class QuietEvents extends EventManager {}

export interface CrawlLoop {
  frontier: Frontier;
  turns: HostTurns;
  concurrency: number;
  signal: AbortSignal;
  /** Ends by finishing the page in the frontier. Whatever it throws ends the loop. */
  visit(page: WaitingPage, turn: Turn, signal: AbortSignal): Promise<void>;
}

/** Runs Crawlee over the frontier until that is finished or the signal comes, and then waits for the pages in hand. */
export async function runCrawlLoop({ frontier, turns, concurrency, visit, ...loop }: CrawlLoop): Promise<void> {
  const failure = new AbortController();
  const signal = AbortSignal.any([loop.signal, failure.signal]);
  setMaxListeners(0, signal);
  const taken = new Map<string, { page: WaitingPage; turn: Turn }>();
  const nextHost = (): string | null => {
    const now = Date.now();
    return signal.aborted ? null : frontier.nextHost((host) => turns.isFree(host, now));
  };

  // The part of Crawlee's queue that its loop calls. Links go in through the frontier, in the page's transaction.
  const queue: Partial<IRequestManager> = {
    isEmpty: async () => nextHost() === null,
    isFinished: async () => taken.size === 0 && (signal.aborted || frontier.isFinished),
    async fetchNextRequest() {
      const host = nextHost();
      if (host === null) return null;
      const page = frontier.take(host);
      taken.set(page.url, { page, turn: turns.take(host, () => crawler.autoscaledPool?.notify()) });
      return new Request({ url: page.url, uniqueKey: page.url });
    },
    async markRequestHandled() {},
    addRequest: () => Promise.reject(new Error('Add links through the frontier.')),
    handledCount: async () => 0,
    getTotalCount: () => taken.size,
  };

  const config = new Configuration({ persistStorage: false, purgeOnStart: false, memoryMbytes: 1_024 });
  config.useEventManager(new QuietEvents(config));
  const crawler: BasicCrawler = new BasicCrawler(
    {
      requestQueue: queue as RequestProvider,
      async requestHandler({ request }) {
        const { page, turn } = taken.get(request.uniqueKey) as { page: WaitingPage; turn: Turn };
        try {
          await visit(page, turn, signal);
        } catch (error) {
          if (!signal.aborted) failure.abort(error);
        } finally {
          turn.release();
          if (taken.get(page.url)?.turn === turn) taken.delete(page.url);
        }
      },
      minConcurrency: concurrency,
      maxConcurrency: concurrency,
      autoscaledPoolOptions: { maybeRunIntervalSecs: POLL_SECONDS },
      requestHandlerTimeoutSecs: NO_TIME_LIMIT_SECONDS,
      useSessionPool: false,
      statisticsOptions: { persistenceOptions: { enable: false } },
      log: new Log({ level: LogLevel.OFF }),
    },
    config,
  );
  await crawler.run();
  failure.signal.throwIfAborted();
}
