import { setTimeout as sleep } from 'node:timers/promises';
import { normaliseUrl } from '../../crawler/urls.js';
import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import { PageFailure } from '../../domain/fetched-page.js';
import type { Query } from '../../domain/query.js';
import type { SearchHit, SearchProvider } from '../../domain/search.js';
import { createServiceClient, type HttpClient } from '../../net/http-client.js';
import { SEARCH_KEY_SETTINGS } from '../../settings/search.js';
import { keysOf, type Settings } from '../../settings/settings.js';
import { type Cursor, Outage, type ResultPage, type SearchService } from './service.js';

const MAX_ATTEMPTS = 3;
const FIRST_BACK_OFF_MILLIS = 500;
const MAX_CAUSE_LENGTH = 300;

/** Asks one service page after page, within its rate and the daily quota, and backs off when told to. */
export class ServiceProvider implements SearchProvider {
  private nextCallAt = 0;

  constructor(
    readonly name: string,
    readonly service: SearchService,
    private readonly db: Database,
    private readonly settings: Settings,
  ) {}

  async search(query: Query, limit: number, signal?: AbortSignal): Promise<SearchHit[]> {
    const words = [query.qualifier, query.name, query.term].flatMap((part) => part?.split(/\s+/) ?? []);
    const client = createServiceClient(this.settings);
    const hits = new Map<string, SearchHit>();
    try {
      let cursor: Cursor | null = null;
      for (let callsLeft = this.service.paidCalls?.(limit) ?? limit; callsLeft > 0; callsLeft--) {
        const page: ResultPage = await this.resultPage(client, words, limit, cursor, signal);
        const known = hits.size;
        for (const hit of page.hits) {
          const url = normaliseUrl(hit.url);
          if (url !== null && !hits.has(url)) hits.set(url, { url, title: hit.title });
        }
        cursor = page.next;
        if (cursor === null || hits.size === known || hits.size >= limit) break;
      }
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      // The first pages hold the best hits, and may have been paid for.
      if (hits.size === 0) throw new ToposcoutError('unavailable', `${this.service.title} ${this.withoutKeys(error)}`);
    } finally {
      await client.close();
    }
    return [...hits.values()].slice(0, limit);
  }

  private async resultPage(
    client: HttpClient,
    words: string[],
    limit: number,
    cursor: Cursor | null,
    signal: AbortSignal | undefined,
  ): Promise<ResultPage> {
    const { url, ...request } = this.service.ask(words, limit, cursor);
    for (let attempt = 1; ; attempt++) {
      await this.takeTurn(signal);
      try {
        return this.service.read(await client.follow(url, { ...request, signal }), cursor);
      } catch (error) {
        const outage = error instanceof PageFailure ? outageOf(error) : error;
        if (!(outage instanceof Outage) || outage.retryMillis === null) throw outage;
        const waitMillis = Math.max(outage.retryMillis, FIRST_BACK_OFF_MILLIS * 2 ** (attempt - 1));
        this.nextCallAt = Math.max(this.nextCallAt, Date.now() + waitMillis);
        if (attempt === MAX_ATTEMPTS) throw outage;
      }
    }
  }

  private async takeTurn(signal: AbortSignal | undefined): Promise<void> {
    const waitMillis = Math.max(0, this.nextCallAt - Date.now());
    if (waitMillis > this.settings.maxWait * 1000 + this.service.intervalMillis) {
      throw new Outage(`asked for a pause, of which ${Math.ceil(waitMillis / 1000)} s remain`);
    }
    this.nextCallAt = Date.now() + waitMillis + this.service.intervalMillis;
    await sleep(waitMillis, undefined, { signal });
    if (this.service.paidCalls) this.spendCall();
  }

  /** Counted before the call is made, so that a crash never leaves one uncounted. */
  private spendCall(): void {
    const key = { provider: this.name, day: new Date().toISOString().slice(0, 10) };
    this.db.write(() => {
      const calls = this.db
        .sql<number>(
          `INSERT INTO provider_calls VALUES (@provider, @day, 1)
           ON CONFLICT DO UPDATE SET calls = calls + 1 RETURNING calls`,
        )
        .pluck()
        .get(key) as number;
      if (calls <= this.settings.dailyCalls) return;
      throw new Outage(`has had its ${this.settings.dailyCalls} calls for today; --daily-calls sets this`);
    });
  }

  /** A service may quote the key that it refuses. */
  private withoutKeys({ message }: Outage): string {
    const keys = keysOf(SEARCH_KEY_SETTINGS).flatMap((name) => this.settings[name] ?? []);
    const safe = keys.reduce<string>((text, key) => text.replaceAll(String(key), '[key]'), message);
    return safe.replace(/\s+/g, ' ').slice(0, MAX_CAUSE_LENGTH);
  }
}

function outageOf(failure: PageFailure): Outage {
  return new Outage(`failed: ${failure.message}`, failure.reason === 'cut-off' ? 0 : null);
}
