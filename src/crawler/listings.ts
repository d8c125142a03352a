import type { FetchedPage } from '../domain/fetched-page.js';
import type { Timestamp } from '../domain/place.js';
import { readPage } from '../page/read.js';
import { type PageNode, type PageTree, textOf } from '../page/tree.js';
import { normaliseUrl } from './urls.js';

export interface ListedPage {
  url: string;
  changedAt: Timestamp | null;
}

/** What a sitemap, a feed or a web page lists. */
export interface Listing {
  /** A web page, whose own links are for the crawl to follow. */
  isWebPage: boolean;
  pages: ListedPage[];
  /** Further sitemaps and feeds. */
  listings: ListedPage[];
}

const LISTING_ROOT = /<(\w+:)?(urlset|sitemapindex|rss|feed|rdf)[\s>]/i;
const ROOT_SEARCH_BYTES = 4_096;
const DATE_TAGS = ['lastmod', 'updated', 'pubdate', 'date', 'published'];

/** Reads XML and text sitemaps, sitemap indexes, RSS and Atom; of a web page, the feeds that it announces. */
export function readListing(fetched: Pick<FetchedPage, 'url' | 'body' | 'contentType'>): Listing {
  // Servers label these files at random, so the content decides.
  const charset = fetched.contentType?.match(/;.*/s)?.[0] ?? '';
  const isXml = LISTING_ROOT.test(Buffer.from(fetched.body.subarray(0, ROOT_SEARCH_BYTES)).toString('latin1'));
  const { tree } = readPage({ ...fetched, contentType: (isXml ? 'application/xml' : 'text/html') + charset });
  const root = tree[0].children.find(({ tag }) => !tag.startsWith('#'));
  const listed = (address: string | undefined, date = ''): ListedPage[] => {
    const url = address ? normaliseUrl(URL.parse(address, fetched.url)?.href ?? '') : null;
    const time = Date.parse(date);
    return url === null ? [] : [{ url, changedAt: Number.isNaN(time) ? null : new Date(time).toISOString() }];
  };
  if (root === undefined) {
    const addresses = tree.flatMap(({ text }) => text.split(/\s+/)).filter((word) => /^https?:\/\//i.test(word));
    return { isWebPage: addresses.length === 0, pages: addresses.flatMap((address) => listed(address)), listings: [] };
  }
  if (!LISTING_ROOT.test(`<${root.tag}>`)) {
    const feeds = tree.filter((node) => nameOf(node) === 'link' && /(rss|atom)\+xml/i.test(node.attributes.type ?? ''));
    return { isWebPage: true, pages: [], listings: feeds.flatMap(({ attributes }) => listed(attributes.href)) };
  }
  const listing: Listing = { isWebPage: false, pages: [], listings: [] };
  for (let at = root.start; at <= root.end; at++) {
    const node = tree[at];
    const name = nameOf(node);
    // Elsewhere, such as in a feed's logo, a `url` is no entry.
    if (!/^(item|entry)$/.test(name) && !(/^(url|sitemap)$/.test(name) && node.parent === root)) continue;
    const date = DATE_TAGS.map((tag) => childText(tree, node, tag)).find((text) => text !== undefined);
    for (const address of addressesOf(tree, node)) {
      (name === 'sitemap' ? listing.listings : listing.pages).push(...listed(address, date));
    }
    at = node.end;
  }
  return listing;
}

/** Without its namespace prefix. */
function nameOf({ tag }: PageNode): string {
  return tag.slice(tag.indexOf(':') + 1).toLowerCase();
}

function childText(tree: PageTree, node: PageNode, name: string): string | undefined {
  const child = node.children.find((inner) => nameOf(inner) === name && inner.children.length > 0);
  return child && textOf(tree, child);
}

/** An entry's page, and the files that come with it. */
function addressesOf(tree: PageTree, entry: PageNode): (string | undefined)[] {
  const linked = entry.children.flatMap((child) => {
    const { href, rel = 'alternate', url, hreflang } = child.attributes;
    if (nameOf(child) === 'enclosure') return [url];
    return nameOf(child) === 'link' && !hreflang && /^(alternate|enclosure)$/.test(rel) && href ? [href] : [];
  });
  const own = childText(tree, entry, 'loc') ?? childText(tree, entry, 'link');
  if (own !== undefined || linked.length > 0) return [own, ...linked];
  return [(childText(tree, entry, 'guid') ?? textOf(tree, entry)).match(/^https?:\/\/\S+$/)?.[0]];
}
