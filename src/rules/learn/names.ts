import type { PageNode } from '../../page/tree.js';

/** Ids and classes with long numbers in them name one page's content, not a part of the template. */
const VOLATILE = /\d{3}|[\da-f]{8}|^\d/i;
const STATE_CLASS = /^(?:odd|even|alt|first|last|active|on|cur|current|selected|hover|clearfix|clear|hidden)$/i;
const MAX_NAME_LENGTH = 80;
const MAX_CLASSES = 30;

export function isStableName(name: string | undefined): name is string {
  return name !== undefined && name !== '' && name.length <= MAX_NAME_LENGTH && !VOLATILE.test(name);
}

/** The classes of a node that may be the template's names for it. */
export function classesOf({ attributes }: PageNode): string[] {
  return (attributes.class?.split(/\s+/, MAX_CLASSES) ?? []).filter(
    (name) => isStableName(name) && !STATE_CLASS.test(name) && !/['"]/.test(name),
  );
}

/** A rare class says what a node is; a common one only how it looks. */
export function rarestClassesOf(node: PageNode): string[] {
  const counts = nameCounts(node);
  return classesOf(node).sort((a, b) => (counts.get(`.${a}`) ?? 0) - (counts.get(`.${b}`) ?? 0));
}

/** A node's id, unless others differ from it only in a number, which makes it a position by another name. */
export function stableIdOf(node: PageNode): string | undefined {
  const { id } = node.attributes;
  return isStableName(id) && (!/\d/.test(id) || nameCounts(node).get(idStem(id)) === 1) ? id : undefined;
}

function idStem(id: string): string {
  return `#${id.replace(/\d+/g, '0')}`;
}

const COUNTS_BY_ROOT = new WeakMap<PageNode, Map<string, number>>();

function nameCounts(node: PageNode): ReadonlyMap<string, number> {
  let root = node;
  while (root.parent !== null) root = root.parent;
  const counts = COUNTS_BY_ROOT.get(root) ?? new Map<string, number>();
  const pending = COUNTS_BY_ROOT.has(root) ? [] : [root];
  COUNTS_BY_ROOT.set(root, counts);
  for (const next of pending) {
    const { id } = next.attributes;
    const names = [...classesOf(next).map((name) => `.${name}`), ...(id === undefined ? [] : [idStem(id)])];
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const child of next.children) pending.push(child);
  }
  return counts;
}
