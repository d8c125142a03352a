import { HttpClient } from '../net/http-client.js';
import { type HttpReply, isSuccess } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import type { Renderer } from './render/renderer.js';
import { isUnderSite } from './urls.js';

/** From a URL's last reply, to ask whether it has changed. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

const PAGE_HEADERS = {
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
  'accept-language': 'zh-CN,zh;q=0.9,*;q=0.5',
};

/** One request for one page. Whether and when it may be sent is for `Politeness` to say. */
export class Downloader {
  readonly client: HttpClient;
  private renderer: Promise<Renderer> | undefined;

  constructor(private readonly settings: Settings) {
    this.client = new HttpClient(settings);
  }

  async download(url: string, validators: Validators | null, signal?: AbortSignal): Promise<HttpReply> {
    const headers: Record<string, string> = { ...PAGE_HEADERS };
    if (this.settings.render.some((site) => isUnderSite(url, site))) return this.rendered(url, signal);
    if (validators?.etag) headers['if-none-match'] = validators.etag;
    if (validators?.lastModified) headers['if-modified-since'] = validators.lastModified;
    return this.client.request(url, { headers, signal });
  }

  async close(): Promise<void> {
    await this.renderer?.then((renderer) => renderer.close()).catch(() => {});
    await this.client.close();
  }

  /** Never conditional: the page's shell can stay the same while what its scripts load changes. */
  private async rendered(url: string, signal: AbortSignal | undefined): Promise<HttpReply> {
    const reply = await this.client.request(url, { headers: PAGE_HEADERS, signal });
    if (!isSuccess(reply) || !/html/i.test(reply.headers['content-type'] ?? '')) return reply;
    this.renderer ??= import('./render/renderer.js').then(({ Renderer }) => Renderer.open(this.client, this.settings));
    const body = await (await this.renderer).render(reply, signal);
    return { ...reply, headers: { 'content-type': 'text/html; charset=utf-8' }, body };
  }
}
