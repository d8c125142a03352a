import type { TypedEdges } from '../network/attention.js';
import type { Layout } from './layout.js';
import type { Leaf } from './leaves.js';

/** What an edge's source is to its target. */
export const EDGE = {
  parent: 0,
  child: 1,
  siblingBefore: 2,
  siblingAfter: 3,
  ancestor: 4,
  sameStyle: 5,
  left: 6,
  right: 7,
  above: 8,
  below: 9,
} as const;

/** A node hears from its first children only: those tend to name what the rest is. */
const MAX_CHILDREN = 3;

/** `parents` is the skeleton's, whose first nodes are the leaves. Each node has a bounded number of edges. */
export function edgesOf(leaves: readonly Leaf[], parents: Int32Array, { left, above }: Layout): TypedEdges {
  const list: number[] = [];
  const counts = new Int32Array(parents.length + 1);
  const join = (target: number, source: number, type: number): void => {
    if (target < 0 || source < 0) return;
    list.push(target, source, type);
    counts[target + 1]++;
  };

  const lastChild = new Int32Array(parents.length).fill(-1);
  const childCount = new Int32Array(parents.length);
  const hasBelow = new Uint8Array(leaves.length);
  const lastOfStyle = new Map<number, number>();
  for (const [leaf, { style }] of leaves.entries()) {
    // Going up from each leaf until a known fork meets every node once, siblings in their order.
    for (let node = leaf, isNew = true; isNew && parents[node] >= 0; node = parents[node]) {
      const parent = parents[node];
      join(node, parent, EDGE.parent);
      join(node, parents[parent], EDGE.ancestor);
      if (childCount[parent]++ < MAX_CHILDREN) join(parent, node, EDGE.child);
      join(node, lastChild[parent], EDGE.siblingBefore);
      join(lastChild[parent], node, EDGE.siblingAfter);
      isNew = lastChild[parent] < 0;
      lastChild[parent] = node;
    }
    join(leaf, lastOfStyle.get(style.path) ?? -1, EDGE.sameStyle);
    lastOfStyle.set(style.path, leaf);
    join(leaf, left[leaf], EDGE.left);
    join(left[leaf], leaf, EDGE.right);
    join(leaf, above[leaf], EDGE.above);
    if (above[leaf] >= 0 && hasBelow[above[leaf]] === 0) {
      hasBelow[above[leaf]] = 1;
      join(above[leaf], leaf, EDGE.below);
    }
  }

  for (let node = 0; node < parents.length; node++) counts[node + 1] += counts[node];
  const edges = {
    offsets: counts.slice(),
    sources: new Int32Array(list.length / 3),
    types: new Uint8Array(list.length / 3),
  };
  for (let at = 0; at < list.length; at += 3) {
    const edge = counts[list[at]]++;
    edges.sources[edge] = list[at + 1];
    edges.types[edge] = list[at + 2];
  }
  return edges;
}
