import { type PageNode, type PageTree, TEXT, textOf, UNSEEN_TAGS } from '../page/tree.js';
import type { TreeNode } from './schemas/page.js';

const SHOWN_TEXT_LENGTH = 80;
/** Enough of a large element to quote its opening words. */
const QUOTED_NODES = 300;

/** A node's children, without white space and what no reader sees. */
export function shownChildren({ children }: PageNode): PageNode[] {
  return children.filter(({ tag, text }) => (tag === TEXT ? text.trim() !== '' : !UNSEEN_TAGS.has(tag)));
}

export function treeNodeOf(tree: PageTree, node: PageNode): TreeNode {
  const { start, end, tag, attributes } = node;
  const text = textOf(tree, { ...node, end: Math.min(end, start + QUOTED_NODES) }).slice(0, SHOWN_TEXT_LENGTH);
  const isLeaf = shownChildren(node).every((child) => child.tag === TEXT) && shownChildren(node).length <= 1;
  return { node: start, end, tag, id: attributes.id, class: attributes.class, text, isLeaf };
}
