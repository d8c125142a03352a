import { createRequire } from 'node:module';
import { PageFailure } from '../domain/fetched-page.js';
import { type HttpClient, PRODUCT_TOKEN } from '../net/http-client.js';
import { escapeHighBytes, type HttpReply, isSuccess, redirectTarget } from '../net/reply.js';
import { normaliseEscapes } from './urls.js';

// The package's types describe an ES module, which it is not.
const robotsParser = createRequire(import.meta.url)('robots-parser') as typeof import('robots-parser').default;

/** RFC 9309 asks that at least 500 KiB be read, and five redirects followed. */
const ROBOTS_BYTES = 512 * 1024;
const MAX_ROBOTS_REDIRECTS = 5;

export interface RobotsRules {
  allows(url: string): boolean;
  crawlDelayMillis: number;
  sitemaps: string[];
}

export function parseRobots(origin: string, bytes: Buffer, agent: string = PRODUCT_TOKEN): RobotsRules {
  const robots = robotsParser(`${origin}/robots.txt`, comparableText(bytes));
  // The parser escapes these in rules but not in URLs.
  const comparable = (url: string): string => origin + url.slice(origin.length).replace(/[[\]|^{}`\\]/g, encodeURI);
  return {
    allows: (url) => url === `${origin}/robots.txt` || robots.isAllowed(comparable(url), agent) === true,
    crawlDelayMillis: Math.max(0, robots.getCrawlDelay(agent) ?? 0) * 1000,
    sitemaps: robots.getSitemaps(),
  };
}

/** Rules spelt as `normaliseUrl` spells addresses, byte by byte so that GBK paths survive, and agents as bare tokens. */
function comparableText(bytes: Buffer): string {
  const text = bytes.toString('latin1').replace(/^\xef\xbb?\xbf?/, '');
  return normaliseEscapes(escapeHighBytes(text)).replace(/^([ \t]*user-agent[ \t]*:[ \t]*[\w*-]+).*/gim, '$1');
}

export async function fetchRobots(client: HttpClient, origin: string, signal?: AbortSignal): Promise<HttpReply> {
  const request = { signal, firstBytes: ROBOTS_BYTES };
  let reply = await client.request(`${origin}/robots.txt`, request);
  for (let hops = 0; hops < MAX_ROBOTS_REDIRECTS; hops++) {
    const target = redirectTarget(reply);
    if (target === null) break;
    reply = await client.request(target, request);
  }
  return reply;
}

/** @throws PageFailure where the server is failing or overloaded, in which case nothing may be crawled */
export function rulesOf(origin: string, reply: HttpReply): RobotsRules {
  if (reply.status >= 500 || reply.status === 429) {
    throw new PageFailure('robots-unavailable', `its robots.txt gave HTTP ${reply.status}, so nothing may be fetched`);
  }
  return parseRobots(origin, isSuccess(reply) ? reply.body : Buffer.alloc(0));
}
