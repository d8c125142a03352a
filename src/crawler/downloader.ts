import { HttpClient } from '../net/http-client.js';
import type { HttpReply } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';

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

  constructor(settings: Settings) {
    this.client = new HttpClient(settings);
  }

  download(url: string, validators: Validators | null, signal?: AbortSignal): Promise<HttpReply> {
    const headers: Record<string, string> = { ...PAGE_HEADERS };
    if (validators?.etag) headers['if-none-match'] = validators.etag;
    if (validators?.lastModified) headers['if-modified-since'] = validators.lastModified;
    return this.client.request(url, { headers, signal });
  }

  close(): Promise<void> {
    return this.client.close();
  }
}
