import type { PageTree } from './tree.js';

const forgetters: (() => void)[] = [];

/**
 * Works something out once for the page being read. It remembers only the latest tree: a WeakMap would keep every
 * tree through the young collections, which costs as much as parsing it.
 */
export function perTree<Value>(make: (tree: PageTree) => Value): (tree: PageTree) => Value {
  let knownTree: PageTree | undefined;
  let value: Value | undefined;
  const forget = (): void => {
    knownTree = undefined;
    value = undefined;
  };
  return (tree) => {
    if (knownTree !== tree) {
      if (knownTree === undefined) forgetters.push(forget);
      value = make(tree);
      knownTree = tree;
    }
    return value as Value;
  };
}

/** Lets go of the page just read, so that an idle rule holds no tree. */
export function forgetTrees(): void {
  for (const forget of forgetters.splice(0)) forget();
}
