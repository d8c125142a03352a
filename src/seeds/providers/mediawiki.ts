import { z } from 'zod';
import { retryAfterMillis } from '../../net/reply.js';
import type { Settings } from '../../settings/settings.js';
import { endpointOf, Outage, readJson, type SearchService, withParameters } from './service.js';

const PAGE_SIZE = 50;
/** Wikimedia allows 200 calls a minute to a client that names its operator, and 10 to others. */
const INTERVAL_MILLIS = { named: 300, anonymous: 6_000 };
const WIKIMEDIA_HOST = /(^|\.)wik(ipedia|ivoyage|isource|idata|imedia)\.org$/;

const REPLY = z.union([
  z.object({ error: z.object({ code: z.string(), info: z.string().optional() }) }),
  z.object({
    continue: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
    query: z.object({
      search: z.array(z.object({ title: z.string() })),
      general: z.object({ articlepath: z.string() }).optional(),
    }),
  }),
]);

export function mediawiki(settings: Settings): SearchService {
  const endpoint = endpointOf(settings, 'mediawikiUrl');
  const isAnonymous = settings.contact === null && WIKIMEDIA_HOST.test(endpoint.hostname);
  let articlePath = '/wiki/$1';
  return {
    title: 'MediaWiki',
    intervalMillis: isAnonymous ? INTERVAL_MILLIS.anonymous : INTERVAL_MILLIS.named,
    ask: (words, limit, cursor) => ({
      url: withParameters(endpoint, {
        action: 'query',
        list: 'search',
        // These would be operators, such as `-word` and `insource:`.
        srsearch: words.map((word) => word.replace(/^[-!]+|[:"*?~\\]/g, '')).join(' '),
        srlimit: Math.min(limit, PAGE_SIZE),
        // For the site's own way of writing an article's address.
        meta: 'siteinfo',
        format: 'json',
        formatversion: 2,
        maxlag: 5,
        ...cursor,
      }),
    }),
    read(reply) {
      const json = readJson(reply, REPLY);
      if ('error' in json) {
        const { code, info } = json.error;
        const isPassing = /maxlag|ratelimited|too-busy/.test(code);
        throw new Outage(
          `reported ${code}${info ? ` (${info})` : ''}`,
          isPassing ? (retryAfterMillis(reply) ?? 0) : null,
        );
      }
      // Only the first page of results describes the site.
      articlePath = json.query.general?.articlepath ?? articlePath;
      const hits = json.query.search.map(({ title }) => {
        const name = encodeURIComponent(title.replaceAll(' ', '_')).replace(/%2F|%3A/g, decodeURIComponent);
        return { url: URL.parse(articlePath.replace('$1', name), reply.url)?.href ?? '', title };
      });
      return { hits, next: json.continue ?? null };
    },
  };
}
