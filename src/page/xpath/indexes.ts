import { perTree } from '../per-tree.js';
import { type PageNode, type PageTree, TEXT } from '../tree.js';

/** Below this many nodes, walking them costs less than finding them in an index. */
export const MIN_INDEXED_NODES = 64;

interface TreeIndex {
  /** The elements of each name, in document order. */
  byTag: Map<string, PageNode[]>;
  /** What steps from the document have found so far, by their source. */
  anchors: Map<string, PageNode[]>;
  /** Of nodes with many children, those of each name. */
  children: Map<PageNode, Map<string, PageNode[]>>;
}

export const indexOf = perTree(
  (tree): TreeIndex => ({ byTag: groupByTag(tree, TEXT), anchors: new Map(), children: new Map() }),
);

/** At least the children of that name. Each entry of a long list may look for a sibling that is far off or absent. */
export function childrenNamed(tree: PageTree, parent: PageNode, tag: string | null): readonly PageNode[] {
  if (tag === null || parent.children.length < MIN_INDEXED_NODES) return parent.children;
  let byTag = indexOf(tree).children.get(parent);
  if (byTag === undefined) {
    byTag = groupByTag(parent.children, null);
    indexOf(tree).children.set(parent, byTag);
  }
  return byTag.get(tag) ?? [];
}

function groupByTag(nodes: readonly PageNode[], except: string | null): Map<string, PageNode[]> {
  const byTag = new Map<string, PageNode[]>();
  for (const node of nodes) if (node.tag !== except && !byTag.get(node.tag)?.push(node)) byTag.set(node.tag, [node]);
  return byTag;
}
