import type { PageNode } from '../tree.js';

/** The index of the first node that starts at or after a number, in a list in document order. */
export function indexFrom(nodes: readonly PageNode[], start: number): number {
  let low = 0;
  let high = nodes.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (nodes[middle].start < start) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The sibling, text or element, so many places after a node; before it if negative. */
export function siblingOf(node: PageNode, places: number): PageNode | null {
  const siblings = node.parent?.children ?? [];
  return siblings[indexFrom(siblings, node.start) + places] ?? null;
}

export function holds(outer: PageNode, inner: PageNode): boolean {
  return outer.start <= inner.start && inner.start <= outer.end;
}

export function commonAncestor(first: PageNode, second: PageNode): PageNode {
  let ancestor = first;
  while (!holds(ancestor, second)) ancestor = ancestor.parent as PageNode;
  return ancestor;
}

/** The nodes on the way down from `outer`, which is left out, to `inner`. */
export function lineBetween(outer: PageNode, inner: PageNode): PageNode[] {
  const line: PageNode[] = [];
  for (let node = inner; node !== outer; node = node.parent as PageNode) line.push(node);
  return line.reverse();
}

export function isElement({ tag }: PageNode): boolean {
  return tag[0] !== '#';
}
