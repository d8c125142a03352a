import type { FetchedPage } from '../domain/fetched-page.js';
import type { HttpReply } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import { Downloader } from './downloader.js';
import { fetchPolitely } from './polite-fetch.js';
import { Politeness } from './politeness.js';
import { pageOfReply } from './readable-page.js';

/** Fetches the URLs among a command's sources. In a file of its own, as commands that read only files never load it. */
export class WebSources {
  private readonly downloader: Downloader;
  private readonly politeness: Politeness;

  constructor(private readonly settings: Settings) {
    this.downloader = new Downloader(settings);
    this.politeness = new Politeness(this.downloader.client, settings);
  }

  async read(address: string, signal?: AbortSignal): Promise<FetchedPage> {
    const download = (url: string): Promise<HttpReply> => this.downloader.download(url, null, signal);
    return pageOfReply(await fetchPolitely(this.politeness, address, download, signal), this.settings);
  }

  close(): Promise<void> {
    return this.downloader.close();
  }
}
