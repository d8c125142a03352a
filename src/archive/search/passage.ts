import type { Zone } from '../../domain/claim.js';
import type { PageNode } from '../../page/tree.js';

/** A line, cell or value, with what it stands under. */
export interface Passage {
  /** The element around it. */
  element: PageNode;
  /** Where its text starts. */
  node: PageNode;
  text: string;
  /** The nearest label: words before it, its column's header, or else its tag. */
  label: string;
  /** Further labels, headings and tags that it stands under. */
  outerLabels: string[];
  zone: Zone;
}

export const MAX_LABEL_LENGTH = 20;
const MAX_OUTER_LABELS = 24;

/** Gives the names of an element and those around it, each once, nearest first. */
export function outerNames(namesOf: (element: PageNode) => string[]): (element: PageNode) => string[] {
  const known = new Map<PageNode, string[]>();
  return (element) => {
    const line: PageNode[] = [];
    let outer = element;
    for (; outer.parent !== null && !known.has(outer); outer = outer.parent) line.push(outer);
    let names = known.get(outer) ?? [];
    for (const node of line.reverse()) {
      names = [...new Set([...namesOf(node), ...names])].slice(0, MAX_OUTER_LABELS);
      known.set(node, names);
    }
    return names;
  };
}
