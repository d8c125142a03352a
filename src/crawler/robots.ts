import { createRequire } from 'node:module';
import { PageFailure } from '../domain/fetched-page.js';
import { type HttpClient, PRODUCT_TOKEN } from '../net/http-client.js';
import { type HttpReply, isSuccess, redirectTarget } from '../net/reply.js';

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

export function parseRobots(origin: string, text: string, agent: string = PRODUCT_TOKEN): RobotsRules {
  const robots = robotsParser(`${origin}/robots.txt`, text);
  return {
    allows: (url) => url === `${origin}/robots.txt` || robots.isAllowed(url, agent) === true,
    crawlDelayMillis: Math.max(0, robots.getCrawlDelay(agent) ?? 0) * 1000,
    sitemaps: robots.getSitemaps(),
  };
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
  return parseRobots(origin, isSuccess(reply) ? reply.body.toString() : '');
}
