import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { type BagBuilder, featureKinds } from '../features/bags.js';
import { combine, hashOf, shapeOf, tokenise } from '../features/tokens.js';

const MAX_SHORT_WORDS = 12;
const MAX_ADDRESSES = 80;
const MAX_FOLDER_DEPTH = 12;

const KIND = featureKinds(
  'anchor',
  'target',
  'targetLook',
  'depth',
  'folder',
  'lastFolder',
  'way',
  'wayAbove',
  'folderLook',
);

interface PageLinks {
  page: Page;
  links: readonly PageNode[];
}

export function addAnchors(bags: BagBuilder, { links }: PageLinks): void {
  for (const { children } of links) bags.addText(KIND.anchor, tokenise(children[0]?.text ?? '', MAX_SHORT_WORDS / 2));
}

export function addLinkTargets(bags: BagBuilder, { links }: PageLinks): void {
  for (const { attributes } of links) bags.addAll(KIND.target, tokenise(attributes.href ?? '', MAX_SHORT_WORDS).words);
}

/** How deep a link goes, whether it stays on the site, and to what kind of file. */
export function addLinkLooks(bags: BagBuilder, { links }: PageLinks): void {
  for (const { attributes } of links) {
    const href = attributes.href ?? '';
    let depth = 0;
    for (let slash = href.indexOf('/'); slash >= 0; slash = href.indexOf('/', slash + 1)) depth++;
    const start = /^(?:[a-z]{3,6}:|\.\.|[#/])/.exec(href)?.[0] ?? '';
    const ending = /\.\w{2,4}$|\/$/.exec(href.slice(-5))?.[0] ?? '';
    bags.add(KIND.targetLook, combine(combine(depth, hashOf(start)), hashOf(ending)));
  }
}

/** Where on its site the page lives. */
export function addFolder(bags: BagBuilder, { page }: PageLinks): void {
  const parts = folderOf(page).toLowerCase().split('/', MAX_FOLDER_DEPTH).slice(2);
  bags.add(KIND.depth, parts.length);
  let way = 0;
  for (const [at, part] of parts.entries()) {
    const { words } = tokenise(part, MAX_SHORT_WORDS / 2);
    const below = parts.length - at;
    way = combine(way, hashOf(part));
    bags.addAll(KIND.folder, words);
    bags.add(KIND.way, way);
    bags.add(KIND.wayAbove, combine(way, below));
    bags.add(KIND.folderLook, combine(shapeOf(part, 1), below));
    if (below === 1) bags.addAll(KIND.lastFolder, [...words, shapeOf(part, 3)]);
  }
}

/** A saved file's path says nothing of the page, so the folder that most of its links and images share stands in. */
function folderOf({ url, tree }: Page): string {
  if (url.startsWith('http')) return url.slice(0, url.lastIndexOf('/'));
  const counts = new Map<string, number>();
  let best = '';
  for (let at = 0, seen = 0; at < tree.length && seen < MAX_ADDRESSES; at++) {
    const address = tree[at].attributes.href ?? tree[at].attributes.src;
    if (!address?.startsWith('http')) continue;
    seen++;
    const folder = address.slice(0, address.lastIndexOf('/'));
    if (folder.indexOf('/', 'https://'.length) < 0) continue;
    const count = (counts.get(folder) ?? 0) + 1;
    counts.set(folder, count);
    if (count > (counts.get(best) ?? 0)) best = folder;
  }
  return best;
}
