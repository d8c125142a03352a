import { getDomain } from 'tldts';
import { PageFailure } from '../domain/fetched-page.js';
import { decompress, type HttpReply } from '../net/reply.js';
import { type ListedPage, type Listing, readListing } from './listings.js';

const MAX_LISTINGS = 50;
const MAX_LISTED_PAGES = 200_000;
/** The sitemap protocol's own limit. */
const MAX_LISTING_BYTES = 50 * 2 ** 20;

interface SiteAccess {
  /** @throws PageFailure */
  get(url: string): Promise<HttpReply>;
  /** Those that the origin's robots.txt names. */
  sitemapsOf(origin: string): Promise<string[]>;
}

export interface SiteSurvey {
  /** The watched address after redirects, where it is a web page rather than a sitemap or feed. */
  startPage: string | null;
  /** Newest first. */
  pages: ListedPage[];
  failures: { url: string; failure: PageFailure }[];
}

/** Government sites share a registered domain (a province's), so a site is its host and that host's subdomains. */
export function isOnSite(url: string, siteUrl: string): boolean {
  const [host, siteHost] = [url, siteUrl].map((address) => new URL(address).hostname.replace(/^www\./, ''));
  return host === siteHost || (getDomain(siteHost) !== null && host.endsWith(`.${siteHost}`));
}

/** The pages that a watched address lists: itself if it is a sitemap or feed, else through its feeds and sitemaps. */
export async function surveySite(watchedUrl: string, access: SiteAccess): Promise<SiteSurvey> {
  const survey: SiteSurvey = { startPage: null, pages: [], failures: [] };
  const pages = new Map<string, ListedPage>();
  // `within` keeps a whole site's sitemap to the watched section. A listing that is only guessed may be missing.
  const queue = [{ url: watchedUrl, within: '', isGuessed: false }];
  for (const { url, within, isGuessed } of queue) {
    const enqueue = (next: string, nextWithin = within, isNextGuessed = false): void => {
      if (queue.length >= MAX_LISTINGS || queue.some((queued) => queued.url === next)) return;
      queue.push({ url: next, within: nextWithin, isGuessed: isNextGuessed });
    };
    try {
      const reply = await access.get(url);
      const listing = await listingOf(reply);
      if (listing.isWebPage && url !== watchedUrl) throw new PageFailure('bad-listing', 'it is no sitemap or feed');
      for (const next of newestFirst(listing.listings)) enqueue(next.url);
      for (const page of newestFirst(listing.pages)) {
        const isWanted =
          within === '' || (isOnSite(page.url, within) && folderOf(page.url).startsWith(folderOf(within)));
        if (isWanted && pages.size < MAX_LISTED_PAGES && !pages.has(page.url)) pages.set(page.url, page);
      }
      if (!listing.isWebPage) continue;
      survey.startPage = reply.url;
      const { origin } = new URL(reply.url);
      const sitemaps = await access.sitemapsOf(origin);
      for (const sitemap of sitemaps) enqueue(URL.parse(sitemap, origin)?.href ?? sitemap, reply.url);
      if (sitemaps.length === 0) enqueue(`${origin}/sitemap.xml`, reply.url, true);
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
      if (!isGuessed) survey.failures.push({ url, failure: error });
    }
  }
  return { ...survey, pages: newestFirst([...pages.values()]) };
}

async function listingOf({ url, body, headers }: HttpReply): Promise<Listing> {
  const isGzipped = body[0] === 0x1f && body[1] === 0x8b;
  const plain = await decompress(body, isGzipped ? 'gzip' : undefined, MAX_LISTING_BYTES);
  return readListing({ url, body: plain, contentType: headers['content-type'] ?? null });
}

function folderOf(url: string): string {
  const { pathname } = new URL(url);
  const lastSlash = pathname.lastIndexOf('/');
  const namesFile = pathname.includes('.', lastSlash) || pathname.endsWith('/');
  return namesFile ? pathname.slice(0, lastSlash + 1) : `${pathname}/`;
}

function newestFirst(pages: ListedPage[]): ListedPage[] {
  const timeOf = ({ changedAt }: ListedPage): string => changedAt ?? '';
  return pages.toSorted((a, b) => Number(timeOf(a) < timeOf(b)) - Number(timeOf(a) > timeOf(b)));
}
