import { setTimeout as sleep } from 'node:timers/promises';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { HttpClient, MAX_REDIRECTS, redirectLoopFailure } from '../net/http-client.js';
import { isSuccess, redirectTarget } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import { loadRobots, type RobotsRules } from './robots.js';
import { listRefusal, normaliseUrl } from './urls.js';

/** Fetches pages one after another, within robots.txt, the lists and the delay. */
export class PoliteFetcher {
  private readonly client: HttpClient;
  private readonly robots = new Map<string, Promise<RobotsRules>>();
  private readonly readyAt = new Map<string, number>();

  constructor(private readonly settings: Settings) {
    this.client = new HttpClient(settings);
  }

  async fetchPage(address: string): Promise<FetchedPage> {
    let target = address;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const url = normaliseUrl(target);
      if (url === null) throw new PageFailure('bad-url', 'it is not an http or https address');
      const refusal = listRefusal(url, this.settings);
      if (refusal) throw refusal;
      const { origin } = new URL(url);
      const rules = this.robots.get(origin) ?? loadRobots(origin, (file) => this.client.request(file));
      this.robots.set(origin, rules);
      if (!(await rules).allows(url)) throw new PageFailure('robots', 'robots.txt forbids it');
      await sleep(Math.max(0, (this.readyAt.get(origin) ?? 0) - Date.now()));
      const reply = await this.client.request(url);
      this.readyAt.set(origin, Date.now() + Math.max(this.settings.delay * 1000, (await rules).crawlDelayMillis));
      if (isSuccess(reply)) {
        const contentType = reply.headers['content-type'] ?? null;
        return { url, body: reply.body, contentType, fetchedAt: new Date().toISOString() };
      }
      const next = redirectTarget(reply);
      if (next === null) throw new PageFailure(`http-${reply.status}`, `the server answered HTTP ${reply.status}`);
      target = next;
    }
    throw redirectLoopFailure();
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
