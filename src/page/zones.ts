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
