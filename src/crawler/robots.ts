import { createRequire } from 'node:module';
import { PageFailure } from '../domain/fetched-page.js';
import { PRODUCT_TOKEN } from '../net/http-client.js';
import { type HttpReply, isSuccess, redirectTarget } from '../net/reply.js';

// The package's types describe an ES module, which it is not.
const robotsParser = createRequire(import.meta.url)('robots-parser') as typeof import('robots-parser').default;

/** RFC 9309 asks that at least 500 KiB be read, and five redirects followed. */
export const ROBOTS_BYTES = 512 * 1024;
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

/** @throws PageFailure where the rules cannot be known, in which case nothing may be crawled */
export async function loadRobots(origin: string, get: (url: string) => Promise<HttpReply>): Promise<RobotsRules> {
  let reply = await get(`${origin}/robots.txt`);
  for (let hops = 0, target = redirectTarget(reply); target !== null && hops < MAX_ROBOTS_REDIRECTS; hops++) {
    reply = await get(target);
    target = redirectTarget(reply);
  }
  if (reply.status >= 500 || reply.status === 429) {
    throw new PageFailure('robots-unavailable', `its robots.txt gave HTTP ${reply.status}, so nothing may be fetched`);
  }
  return parseRobots(origin, isSuccess(reply) ? reply.body.toString() : '');
}
