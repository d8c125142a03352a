import { PageFailure } from '../domain/fetched-page.js';
import type { HttpClient } from '../net/http-client.js';
import { type ReplyHead, retryAfterMillis } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import { HostTurns, type Turn } from './host-turns.js';
import { fetchRobots, type RobotsRules, rulesOf } from './robots.js';
import { listRefusal } from './urls.js';

const HOUR_MILLIS = 3_600_000;
/** RFC 9309 allows a day. A robots.txt that could not be had is asked for again sooner. */
const ROBOTS_LIFE_MILLIS = { read: 24 * HOUR_MILLIS, failed: HOUR_MILLIS / 6 };
const MAX_CACHED_ROBOTS = 2_000;

const MAX_ATTEMPTS = 3;
/** The host asks everyone to slow down. */
const BUSY_STATUSES: ReadonlySet<number> = new Set([429, 503]);
const PASSING_STATUSES: ReadonlySet<number> = new Set([...BUSY_STATUSES, 408, 502, 504]);
const MAX_PAUSE_MILLIS = 7 * 24 * HOUR_MILLIS;
const MIN_BUSY_PAUSE_MILLIS = 1_000;

/** After this many pages in a row without a reply, a host is left alone rather than waited for page by page. */
const MAX_SILENCES = 5;
const SILENT_HOST_PAUSE_MILLIS = HOUR_MILLIS / 6;

/** What stands between a URL and its request: the lists, robots.txt, the delay, retries and Retry-After. */
export class Politeness {
  readonly turns: HostTurns;
  private readonly robots = new Map<string, { rules: RobotsRules | PageFailure; expiresAt: number }>();

  constructor(
    private readonly client: HttpClient,
    private readonly settings: Settings,
    /** Hears of a Retry-After that is too long to wait for. */
    private readonly onLongPause?: (host: string, until: Date) => void,
  ) {
    this.turns = new HostTurns((settings.delay + settings.maxWait) * 1000);
  }

  /**
   * Calls `exchange` when a normalised URL may be asked for, and again while the host says "later".
   * @throws PageFailure if the URL is ruled out, or no reply came
   */
  async send<Reply extends ReplyHead>(
    url: string,
    turn: Turn,
    exchange: () => Promise<Reply>,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const refusal = listRefusal(url, this.settings);
    if (refusal) throw refusal;
    const rules = await this.robotsOf(new URL(url).origin, turn, signal);
    if (!rules.allows(url)) throw new PageFailure('robots', 'robots.txt forbids it');
    return this.withRetries(turn, rules.crawlDelayMillis, exchange, signal);
  }

  /** @throws PageFailure where the rules cannot be known, in which case nothing may be crawled */
  async robotsOf(origin: string, turn: Turn, signal?: AbortSignal): Promise<RobotsRules> {
    // An earlier turn may be fetching the same file.
    await turn.earlierTurns;
    let cached = this.robots.get(origin);
    if (cached === undefined || cached.expiresAt < Date.now()) {
      const rules = await this.readRobots(origin, turn, signal);
      const lifeMillis = rules instanceof PageFailure ? ROBOTS_LIFE_MILLIS.failed : ROBOTS_LIFE_MILLIS.read;
      cached = { rules, expiresAt: Date.now() + lifeMillis };
    }
    // A Map keeps its order, so the first entry is the one unused for longest.
    this.robots.delete(origin);
    this.robots.set(origin, cached);
    if (this.robots.size > MAX_CACHED_ROBOTS) this.robots.delete(this.robots.keys().next().value as string);
    if (cached.rules instanceof PageFailure) throw cached.rules;
    return cached.rules;
  }

  private async readRobots(origin: string, turn: Turn, signal?: AbortSignal): Promise<RobotsRules | PageFailure> {
    try {
      const reply = await this.withRetries(turn, 0, () => fetchRobots(this.client, origin, signal), signal, 2);
      const rules = rulesOf(origin, reply);
      // With a Crawl-delay beyond the longest wait, a run can still have one page.
      if (rules.crawlDelayMillis <= this.settings.maxWait * 1000) turn.pauseFor(rules.crawlDelayMillis);
      return rules;
    } catch (error) {
      if (error instanceof PageFailure) return error;
      throw error;
    }
  }

  private async withRetries<Reply extends ReplyHead>(
    turn: Turn,
    crawlDelayMillis: number,
    exchange: () => Promise<Reply>,
    signal: AbortSignal | undefined,
    maxAttempts: number = MAX_ATTEMPTS,
  ): Promise<Reply> {
    const delayMillis = Math.min(MAX_PAUSE_MILLIS, Math.max(this.settings.delay * 1000, crawlDelayMillis));
    for (let attempt = 1; ; attempt++) {
      await turn.ready(signal);
      try {
        const reply = await exchange();
        turn.state.silences = 0;
        if (!PASSING_STATUSES.has(reply.status)) return reply;
        const pauseMillis = pauseAfter(reply, delayMillis, attempt);
        turn.pauseFor(pauseMillis);
        const isTooLong = pauseMillis > (this.settings.delay + this.settings.maxWait) * 1000;
        if (isTooLong) this.onLongPause?.(turn.host, new Date(Date.now() + pauseMillis));
        if (isTooLong || attempt === maxAttempts) return reply;
      } catch (error) {
        const reason = error instanceof PageFailure ? error.reason : null;
        if (reason === 'cut-off' && attempt < maxAttempts) continue;
        const isSilent = reason === 'timeout' || reason === 'unreachable';
        if (isSilent && ++turn.state.silences >= MAX_SILENCES) turn.pauseFor(SILENT_HOST_PAUSE_MILLIS);
        throw error;
      } finally {
        turn.pauseFor(delayMillis);
      }
    }
  }
}

function pauseAfter(reply: ReplyHead, delayMillis: number, attempt: number): number {
  const floorMillis = BUSY_STATUSES.has(reply.status) ? Math.max(delayMillis, MIN_BUSY_PAUSE_MILLIS) : delayMillis;
  return Math.min(MAX_PAUSE_MILLIS, retryAfterMillis(reply) ?? floorMillis * 2 ** (attempt - 1));
}
