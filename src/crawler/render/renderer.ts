import { once, setMaxListeners } from 'node:events';
import type { Browser, BrowserContext, Route } from 'playwright-core';
import { messageOf } from '../../domain/errors.js';
import { PageFailure } from '../../domain/fetched-page.js';
import { BOX_ATTRIBUTE } from '../../graph/reader/layout.js';
import { type HttpClient, type HttpRequest, timeoutFailure } from '../../net/http-client.js';
import { type HttpReply, maxBytesOf, tooLargeFailure } from '../../net/reply.js';
import type { Settings } from '../../settings/settings.js';
import { fetchPolitely } from '../polite-fetch.js';
import { Politeness } from '../politeness.js';
import { launchBrowser } from './browser.js';

const MAX_REQUESTS_PER_PAGE = 100;
const MAX_OPEN_PAGES = 4;
/** What can change a page's text or layout. */
const LOADED_TYPES: ReadonlySet<string> = new Set(['script', 'stylesheet', 'xhr', 'fetch']);
/** A page that never stops loading is taken as it stands after this share of the time limit. */
const SETTLING_SHARE = 0.75;

/** Runs in the page. The learnt reader takes its layout from the boxes; all are read before any is written. */
const STAMP_BOXES = `
  [...document.querySelectorAll('body *')]
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([, box]) => box.width > 0 && box.height > 0)
    .forEach(([element, { left, top, width, height }]) =>
      element.setAttribute('${BOX_ATTRIBUTE}', [left + scrollX, top + scrollY, width, height].map(Math.round).join()))`;

/** Runs a page's scripts in the user's Chromium. What they ask for meets the same guards as any page. */
export class Renderer {
  private readonly politeness: Politeness;
  private readonly lanes: Promise<unknown>[] = Array.from({ length: MAX_OPEN_PAGES }, () => Promise.resolve());

  private constructor(
    private readonly browser: Browser,
    private readonly client: HttpClient,
    private readonly settings: Settings,
  ) {
    // A page's parts load one after another, as part of the same visit; only Crawl-delay spaces them.
    this.politeness = new Politeness(client, { ...settings, delay: 0 });
  }

  static async open(client: HttpClient, settings: Settings): Promise<Renderer> {
    return new Renderer(await launchBrowser(settings.chromium), client, settings);
  }

  /** The page's HTML once its scripts have run, in UTF-8. @throws PageFailure */
  render(shell: HttpReply, signal?: AbortSignal): Promise<Buffer> {
    const rendering = (this.lanes.shift() as Promise<unknown>).then(() => this.renderNow(shell, signal));
    this.lanes.push(rendering.catch(() => {}));
    return rendering;
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  private async renderNow(shell: HttpReply, signal: AbortSignal | undefined): Promise<Buffer> {
    signal?.throwIfAborted();
    const { timeout } = this.settings;
    const ending = new AbortController();
    const ended = AbortSignal.any([ending.signal, ...(signal ? [signal] : [])]);
    setMaxListeners(0, ended);
    let context: BrowserContext | undefined;
    const timer = setTimeout(() => ending.abort(timeoutFailure(timeout)), timeout * 1000);
    try {
      const { userAgent } = this.client;
      context = await this.browser.newContext({
        userAgent,
        locale: 'zh-CN',
        serviceWorkers: 'block',
        acceptDownloads: false,
      });
      ended.throwIfAborted();
      const html = await Promise.race([this.htmlOf(context, shell, ended), once(ended, 'abort').then(() => '')]);
      ended.throwIfAborted();
      if (Buffer.byteLength(html) > maxBytesOf(this.settings)) throw tooLargeFailure(maxBytesOf(this.settings));
      return Buffer.from(html);
    } catch (error) {
      ended.throwIfAborted();
      if (error instanceof PageFailure) throw error;
      throw new PageFailure('render-error', `the browser failed on it (${messageOf(error).split('\n')[0]})`);
    } finally {
      clearTimeout(timer);
      ending.abort();
      await context?.close().catch(() => {});
    }
  }

  private async htmlOf(context: BrowserContext, shell: HttpReply, signal: AbortSignal): Promise<string> {
    let requests = 0;
    const partOf = (route: Route): Promise<HttpReply> => {
      const isWanted = LOADED_TYPES.has(route.request().resourceType()) && ++requests <= MAX_REQUESTS_PER_PAGE;
      return isWanted ? this.load(route, shell.url, signal) : Promise.reject(new Error('not loaded'));
    };
    let isFirst = true;
    await context.route('**/*', async (route) => {
      try {
        const isShell = isFirst;
        isFirst = false;
        const reply = isShell ? shell : await partOf(route);
        await route.fulfill({ body: reply.body, contentType: reply.headers['content-type'] });
      } catch {
        // As with any part that fails to load, the page goes on without it.
        await route.abort('aborted').catch(() => {});
      }
    });
    const page = await context.newPage();
    await page.goto(shell.url, { waitUntil: 'commit', timeout: 0 });
    await page
      .waitForLoadState('networkidle', { timeout: this.settings.timeout * 1000 * SETTLING_SHARE })
      .catch(() => {});
    await page.evaluate(STAMP_BOXES);
    return page.content();
  }

  private load(route: Route, pageUrl: string, signal: AbortSignal): Promise<HttpReply> {
    const asked = route.request();
    const isOwnPost = asked.method() === 'POST' && new URL(asked.url()).origin === new URL(pageUrl).origin;
    if (asked.method() !== 'GET' && !isOwnPost) throw new Error('only the page’s own site is posted to');
    const get: HttpRequest = { headers: { referer: pageUrl }, signal };
    const headers = { ...get.headers, 'content-type': asked.headers()['content-type'] ?? 'text/plain' };
    let request: HttpRequest = isOwnPost ? { method: 'POST', headers, body: asked.postData() ?? '', signal } : get;
    const exchange = async (url: string): Promise<HttpReply> => {
      const reply = await this.client.request(url, request);
      request = get;
      return reply;
    };
    return fetchPolitely(this.politeness, asked.url(), exchange, signal);
  }
}
