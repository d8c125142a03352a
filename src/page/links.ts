import { type PageTree, textOf } from './tree.js';

export interface PageLink {
  /** Absolute, http or https, without its fragment. */
  url: string;
  anchor: string;
}

/** An unclosed `<a>` can hold the rest of the page; only its start is anchor text. */
const MAX_ANCHOR_NODES = 30;

/** The links that the page lets a crawler follow. */
export function linksOf(tree: PageTree, pageUrl: string): PageLink[] {
  const links: PageLink[] = [];
  let base = pageUrl;
  for (const node of tree) {
    const { href, rel, name, content, title } = node.attributes;
    if (node.tag === 'meta' && name?.toLowerCase() === 'robots' && /nofollow|none/i.test(content ?? '')) return [];
    if (href === undefined) continue;
    if (node.tag === 'base') base = URL.parse(href, pageUrl)?.href ?? base;
    if ((node.tag !== 'a' && node.tag !== 'area') || rel?.toLowerCase().includes('nofollow')) continue;
    const url = URL.parse(href, base);
    if (url === null || (url.protocol !== 'http:' && url.protocol !== 'https:')) continue;
    if (href.includes('#')) url.hash = '';
    const shown = node.end - node.start > MAX_ANCHOR_NODES ? { ...node, end: node.start + MAX_ANCHOR_NODES } : node;
    links.push({ url: url.href, anchor: textOf(tree, shown) || (title ?? '') });
  }
  return links;
}
