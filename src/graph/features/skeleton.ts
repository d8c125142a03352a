import type { PageNode } from '../../page/tree.js';

/** The page's tree, cut down to some nodes and the elements at which the ways to them fork. */
interface Skeleton {
  /** The given nodes, in the order given, then the forks. There are fewer forks than given nodes. */
  nodes: PageNode[];
  /** Indexes into `nodes`; -1 for the root. */
  parents: Int32Array;
}

/** `leaves` are in document order, and none holds another. */
export function skeletonOf(leaves: readonly PageNode[]): Skeleton {
  const nodes = [...leaves];
  const parents: number[] = leaves.map(() => -1);
  /** The way from the root to the last leaf. */
  const open: number[] = [];
  for (const [index, leaf] of leaves.entries()) {
    if (index > 0) {
      let fork = leaf.parent as PageNode;
      while (fork.start > leaves[index - 1].start) fork = fork.parent as PageNode;
      let below = -1;
      while (open.length > 0 && nodes[open[open.length - 1]].start > fork.start) below = open.pop() as number;
      if (nodes[open[open.length - 1] ?? index] !== fork) {
        parents.push(open.at(-1) ?? -1);
        open.push(nodes.push(fork) - 1);
        parents[below] = nodes.length - 1;
      }
      parents[index] = open[open.length - 1];
    }
    open.push(index);
  }
  return { nodes, parents: new Int32Array(parents) };
}
