import { contentIdAt } from '../archive/find.js';
import { isAttachmentUrl } from '../crawler/attachments/formats.js';
import type { FrontierEntry } from '../crawler/frontier.js';
import { fetchPolitely } from '../crawler/polite-fetch.js';
import { normaliseUrl } from '../crawler/urls.js';
import { dueEvidence, lastVisit, makeDue } from '../crawler/visits.js';
import { isOnSite, type SiteSurvey, surveySite } from '../crawler/watched-site.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Query } from '../domain/query.js';
import type { SearchHit, SearchProvider } from '../domain/search.js';
import { isNotAPage } from '../page/links.js';
import type { FoundHit } from '../seeds/providers/search.js';
import { queryLabel } from '../seeds/query.js';
import {
  type CrawlOptions,
  type CrawlPlan,
  type CrawlStart,
  type CrawlSummary,
  openWeb,
  runCrawl,
} from './crawl-runner.js';
import type { Reading } from './readings.js';
import type { Run } from './run.js';

const MAX_LINKS_PER_PAGE = 10_000;
/** Above any link's score. */
const START_PRIORITY = 1_000;
/** On a watched site. An attachment comes first, as its notice will not be read again soon. */
const SITE_PRIORITIES = { attachment: 3, unseen: 2, seen: 1 };

/** Searches for a query, then crawls the hits and, best first, their links. */
export function crawlQuery(
  run: Run,
  query: Query,
  search: SearchProvider,
  options: CrawlOptions = {},
): Promise<CrawlSummary> {
  const { db, settings } = run.workspace;
  const plan: CrawlPlan = {
    kind: 'query',
    label: queryLabel(query),
    query,
    async start(_maxPages, signal) {
      const hits: (SearchHit & Partial<FoundHit>)[] = await search.search(query, settings.maxResults, signal);
      const urls = hits.flatMap(({ url, provider }) => (provider === 'archive' ? url : (normaliseUrl(url) ?? [])));
      return {
        entries: urls.map((url, rank) => entryOf(url, 0, START_PRIORITY + 1 / (rank + 1))),
        provider: hits.at(-1)?.provider ?? search.name,
        isTransient: hits.some(({ isTransient }) => isTransient),
      };
    },
    // A person who asks wants today's answer.
    alwaysAsks: () => run.kind === 'query',
    wantsLinks: ({ depth }) => depth < settings.depth,
    follow: ({ depth }, { links, nextUrls }, { provider }) =>
      [...nextPages(nextUrls, depth), ...pageLinks(links).map(({ url, score }) => entryOf(url, depth + 1, score))]
        // A search of the archive stays off the network.
        .filter(({ url }) => provider !== 'archive' || contentIdAt(db, url) !== null),
  };
  return runCrawl(run, plan, options);
}

/** Reads what is new on a watched list page, sitemap or feed, with its attachments. There is no relevance gate. */
export function crawlSite(run: Run, address: string, options: CrawlOptions = {}): Promise<CrawlSummary> {
  const { db, settings } = run.workspace;
  const watchedUrl = normaliseUrl(address);
  if (watchedUrl === null)
    throw new ToposcoutError('invalid', `The watched site ${address} must begin with http(s)://.`);
  const priorityOf = (url: string): number => {
    if (lastVisit(db, url) !== null) return SITE_PRIORITIES.seen;
    return isAttachmentUrl(url) ? SITE_PRIORITIES.attachment : SITE_PRIORITIES.unseen;
  };
  const startOf = ({ startPage, pages, failures }: SiteSurvey): CrawlStart => {
    const entries = startPage === null ? [] : [entryOf(startPage, 0, START_PRIORITY)];
    for (const { url, changedAt } of pages) {
      const last = lastVisit(db, url);
      if (last !== null && changedAt !== null && changedAt > last.checkedAt) makeDue(db, url);
      else if (last !== null && last.dueAt > new Date().toISOString() && !settings.refresh) continue;
      if (!isNotAPage(new URL(url).pathname)) entries.push(entryOf(url, Math.max(1, settings.depth), priorityOf(url)));
    }
    return { entries, failures };
  };
  const plan: CrawlPlan = {
    kind: 'site',
    label: watchedUrl,
    query: null,
    async start(_maxPages, signal) {
      const survey = await surveyOf(run, watchedUrl, signal);
      return db.write(() => startOf(survey));
    },
    alwaysAsks: ({ depth }) => depth === 0,
    wantsLinks: ({ url }) => !isAttachmentUrl(url),
    follow({ url: pageUrl, depth }, { links, nextUrls }) {
      const wanted = links.filter(
        ({ url }) => isAttachmentUrl(url) || (depth < settings.depth && isOnSite(url, pageUrl)),
      );
      return [
        ...nextPages(nextUrls, depth),
        ...pageLinks(wanted).map(({ url }) => entryOf(url, depth + 1, priorityOf(url))),
      ];
    },
  };
  return runCrawl(run, plan, options);
}

/** Asks again for kept pages that are due, so that changed evidence is read and gone evidence is marked. */
export function revisitDue(run: Run, options: CrawlOptions = {}): Promise<CrawlSummary> {
  const { db, settings } = run.workspace;
  const plan: CrawlPlan = {
    kind: 'revisit',
    label: 'pages that are due',
    query: null,
    async start(maxPages) {
      const dueBy = settings.refresh ? '9999' : new Date().toISOString();
      return { entries: dueEvidence(db, dueBy, run.startedAt, maxPages).map((url) => entryOf(url, 0, 1)) };
    },
    alwaysAsks: () => false,
    wantsLinks: () => false,
    follow: () => [],
  };
  return runCrawl(run, plan, options);
}

async function surveyOf(run: Run, watchedUrl: string, signal: AbortSignal): Promise<SiteSurvey> {
  const { client, politeness } = await run.shared(openWeb);
  return surveySite(watchedUrl, {
    get: (address) => fetchPolitely(politeness, address, (url) => client.request(url, { signal }), signal),
    async sitemapsOf(origin) {
      const turn = politeness.turns.take(new URL(origin).host);
      return (await politeness.robotsOf(origin, turn, signal).finally(() => turn.release())).sitemaps;
    },
  });
}

function entryOf(url: string, depth: number, priority: number): FrontierEntry {
  return { url, depth, priority, redirects: 0 };
}

/** The further pages of a list that a site rule reads. */
function nextPages(urls: string[], depth: number): FrontierEntry[] {
  return urls.flatMap((url) => normaliseUrl(url) ?? []).map((url) => entryOf(url, depth, START_PRIORITY));
}

function pageLinks(links: Reading['links']): Reading['links'] {
  return links.slice(0, MAX_LINKS_PER_PAGE).flatMap((link) => {
    const url = normaliseUrl(link.url);
    return url === null || isNotAPage(new URL(url).pathname) ? [] : [{ ...link, url }];
  });
}
