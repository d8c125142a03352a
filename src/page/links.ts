import { type PageTree, textOf } from './tree.js';

export interface PageLink {
  /** Absolute, http or https, without its fragment. */
  url: string;
  anchor: string;
}

/** An unclosed `<a>` can hold the rest of the page; only its start is anchor text. */
const MAX_ANCHOR_NODES = 30;

const FORWARD = /url ?= ?["']?([^"']+)/i;

const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|css|m?js|woff2?|ttf|otf|eot|mp[34]|m4a|wav|wm[av]|avi|flv|mov|mkv|swf|exe|msi|apk|dmg|iso|7z|rar|zip|tar|tgz|(?<!\.warc\.)gz|pptx?)$/i;

/** Whether a path or file name ends like a picture, a script, a program or an archive. */
export function isNotAPage(path: string): boolean {
  return NOT_A_PAGE.test(path);
}

/** The links that the page lets a crawler follow. */
export function linksOf(tree: PageTree, pageUrl: string): PageLink[] {
  const links: PageLink[] = [];
  let base = pageUrl;
  for (const node of tree) {
    const { rel, name, content, title } = node.attributes;
    if (node.tag === 'meta' && name?.toLowerCase() === 'robots' && /nofollow|none/i.test(content ?? '')) return [];
    // Many government sites' front page only forwards to the real one.
    const forwardsTo =
      node.tag === 'meta' && /^refresh$/i.test(node.attributes['http-equiv'] ?? '')
        ? FORWARD.exec(content ?? '')?.[1]
        : undefined;
    const href = forwardsTo ?? node.attributes.href;
    if (href === undefined) continue;
    if (node.tag === 'base') base = URL.parse(href, pageUrl)?.href ?? base;
    if (
      (node.tag !== 'a' && node.tag !== 'area' && forwardsTo === undefined) ||
      rel?.toLowerCase().includes('nofollow')
    )
      continue;
    const url = URL.parse(href, base);
    if (url === null || (url.protocol !== 'http:' && url.protocol !== 'https:')) continue;
    if (href.includes('#')) url.hash = '';
    const shown = node.end - node.start > MAX_ANCHOR_NODES ? { ...node, end: node.start + MAX_ANCHOR_NODES } : node;
    links.push({ url: url.href, anchor: textOf(tree, shown) || (title ?? '') });
  }
  return links;
}
