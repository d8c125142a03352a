import type { PageTree } from './tree.js';

/**
 * Works something out once for the page being read. It remembers only the latest tree: a WeakMap would keep every
 * tree through the young collections, which costs as much as parsing it.
 */
export function perTree<Value>(make: (tree: PageTree) => Value): (tree: PageTree) => Value {
  let last: { tree: PageTree; value: Value } | undefined;
  return (tree) => {
    if (last?.tree !== tree) last = { tree, value: make(tree) };
    return last.value;
  };
}
