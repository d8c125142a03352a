import type { Zone } from '../domain/claim.js';
import type { PageNode } from './tree.js';

const CHROME_TAGS = new Set(['nav', 'footer', 'aside', 'select', 'button']);
const CHROME_ROLES = new Set(['navigation', 'contentinfo', 'menu', 'menubar']);
const CHROME_NAMES =
  /(?:^|[\s_-])(?:(?:top|sub|main|site)?nav(?:bar|box|igation)?|menu|foot(?:er)?|(?:bread)?crumbs?|sidebar|topbar|copyright|friend-?links?)(?:$|[\s_\d-])/i;

/** A class such as `has-sidebar` also stands on wrappers of the whole page, which must not count as a menu. */
const MAX_CHROME_SHARE = 0.6;

const ZONE_OF_TAG: ReadonlyMap<string, Zone> = new Map([
  ['title', 'title'],
  ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'caption'].map((tag): [string, Zone] => [tag, 'heading']),
  ['td', 'cell'],
  ['th', 'cell'],
  ['li', 'item'],
  ['dt', 'item'],
  ['dd', 'item'],
  ['p', 'body'],
]);

/** The zone of an element's content, given the zone around the element. */
export function zoneInside(element: PageNode, outer: Zone, nodeCount: number): Zone {
  if (outer === 'chrome' || isChrome(element, nodeCount)) return 'chrome';
  return ZONE_OF_TAG.get(element.tag) ?? outer;
}

function isChrome({ tag, attributes, start, end }: PageNode, nodeCount: number): boolean {
  if (end - start > nodeCount * MAX_CHROME_SHARE) return false;
  const { role, id, class: classes } = attributes;
  return (
    CHROME_TAGS.has(tag) ||
    (role !== undefined && CHROME_ROLES.has(role)) ||
    (id !== undefined && CHROME_NAMES.test(id)) ||
    (classes !== undefined && tag !== 'body' && CHROME_NAMES.test(classes))
  );
}

const IMPRINT = /版权所有|ICP[备证]|公网安备|网站标识码|copyright|©|all rights reserved/i;
const IMPRINT_FIELD = /^(?:主办|承办|协办|主管|(?:联系|办公|通讯|公司)?(?:地 ?址|电 ?话)|邮 ?[编箱]|传 ?真|技术支持)/;
const MAX_FOOTER_BLOCKS = 12;
const MAX_FOOTER_LINE_LENGTH = 200;

/** Where a footer starts that only its words give away, as in a layout table; the number of lines if there is none. */
export function footerStart(lines: readonly { folded: string; node: PageNode }[]): number {
  const earliest = Math.max(0, lines.length - MAX_FOOTER_BLOCKS);
  let start = lines.length;
  // The credit under a picture has the article's sentences after it.
  for (let at = lines.length - 1; at >= earliest && lines[at].folded.length <= MAX_FOOTER_LINE_LENGTH; at--) {
    const { folded, node } = lines[at];
    // A contact page's own address may stand just above the footer, but not in the same box.
    const isBeside =
      at === start - 1 &&
      (node === lines[start]?.node ||
        (node.tag === 'p' && node.parent === lines[start]?.node.parent && node.parent?.tag !== 'body'));
    if (IMPRINT.test(folded) || (isBeside && IMPRINT_FIELD.test(folded))) start = at;
    else if (folded.includes('。')) break;
  }
  return start;
}
