import type { PageNode, PageTree } from '../tree.js';

/** An attribute, or a string or number that an expression works out. */
export interface XPathValue {
  /** The attribute's element, or the context of the expression. */
  owner: PageNode;
  attribute: string | null;
  text: string;
}

export type XPathItem = PageNode | XPathValue;

/** What an expression selects, in document order. The context is the document unless one is given. */
export type XPath = (tree: PageTree, context?: PageNode) => readonly XPathItem[];

export function nodeOf(item: XPathItem): PageNode {
  return 'owner' in item ? item.owner : item;
}
