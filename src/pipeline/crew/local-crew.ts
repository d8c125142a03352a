import { contentHash } from '../../archive/store.js';
import { Downloader } from '../../crawler/downloader.js';
import { pageOfReply } from '../../crawler/readable-page.js';
import type { Settings } from '../../settings/settings.js';
import type { Analysts, Crew } from './crew.js';

/** The only headers that a crawl reads; cookies and the like go no further. */
const HEADERS_KEPT = ['location', 'retry-after', 'etag', 'last-modified'];

/** Fetches from this process. It takes over the analysts, and closes them. */
export function localCrew(analysts: Analysts, settings: Settings): Crew {
  const downloader = new Downloader(settings);
  return {
    ...analysts,
    async fetch({ url, validators, question }, signal) {
      const reply = await downloader.download(url, validators, signal);
      return {
        url,
        status: reply.status,
        headers: Object.fromEntries(HEADERS_KEPT.map((name) => [name, reply.headers[name]])),
        bodyHash: contentHash(reply.body),
        analyse: async () => analysts.analyse({ ...question, page: await pageOfReply(reply, settings) }),
      };
    },
    async close() {
      await Promise.all([downloader.close(), analysts.close()]);
    },
  };
}
