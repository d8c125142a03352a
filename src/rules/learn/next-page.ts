import { ToposcoutError } from '../../domain/errors.js';
import type { PageNode, PageTree } from '../../page/tree.js';
import { lineBetween } from '../../page/xpath/order.js';
import { normaliseSpace } from '../../page/xpath/predicates.js';
import { literal } from '../../page/xpath/write.js';
import type { FieldMark } from '../rule.js';
import { shownText } from '../shown-text.js';
import { occurrencesOf } from './occurrences.js';
import { anchorSteps, routeDown } from './steps.js';

/** The link to a list's next page: by its text, or by its node. */
export type NextMark = Pick<FieldMark, 'value' | 'node'>;

const NEXT_TEXT = /^(?:(?:下一?[页頁]|[后後]一?[页頁]|next(?: page)?) ?[>›»→]{0,2}|[>›])$/i;
const MAX_LINK_NODES = 10;
/** A sample that fits on one page shows no such link, though its siblings do. */
const USUAL_PATHS = ["//a[@rel='next']/@href", "//a[starts-with(normalize-space(),'下一页')]/@href"];

export function nextPagePaths(tree: PageTree, mark: NextMark | undefined): string[] {
  const link = mark === undefined ? usualLink(tree) : markedLink(tree, mark);
  if (link === undefined) return USUAL_PATHS;
  const text = textIn(tree, link);
  const quoted = literal(text);
  if (quoted !== null && /^\D+$/.test(text)) return [`//a[normalize-space()=${quoted}]/@href`];
  if (link.attributes.rel === 'next') return USUAL_PATHS.slice(0, 1);
  // A page number: the next page is the link after the current one, which has a name or a tag of its own.
  const current = link.parent?.children.findLast((node) => node.start < link.start && node.children.length > 0);
  const currentStep = current && current.tag !== 'a' ? current.tag : current && stateStep(current);
  const pager = link.parent as PageNode;
  const toPager = anchorSteps(pager).map((step) => `//${step}`)[0] ?? `/${routeDown(tree[0], pager, 'names').path}`;
  if (currentStep && /^\d+$/.test(text)) return [`${toPager}/${currentStep}/following-sibling::a[1]/@href`];
  return [`${toPager}/${routeDown(pager, link, 'from-end').path}/@href`];
}

function stateStep({ attributes }: PageNode): string | undefined {
  const quoted = attributes.class ? literal(attributes.class) : null;
  return quoted === null ? undefined : `a[@class=${quoted}]`;
}

function textIn(tree: PageTree, link: PageNode): string {
  return link.end - link.start > MAX_LINK_NODES ? '' : normaliseSpace(shownText(tree, link));
}

function usualLink(tree: PageTree): PageNode | undefined {
  const links = tree.filter((node) => node.tag === 'a' && NEXT_TEXT.test(textIn(tree, node).trim()));
  return links.find((link) => /\p{L}/u.test(textIn(tree, link))) ?? links[0];
}

function markedLink(tree: PageTree, mark: NextMark): PageNode {
  const clicked = mark.node === undefined ? undefined : tree[mark.node];
  const nodes = clicked ? [clicked] : occurrencesOf(tree, { ...mark, key: 'next' }).map(({ node }) => node);
  const link = nodes.flatMap((node) => lineBetween(tree[0], node)).find(({ tag }) => tag === 'a');
  if (link !== undefined) return link;
  throw new ToposcoutError('invalid', `"${mark.value ?? `Node ${mark.node}`}" is no link. Mark the next page's link.`);
}
