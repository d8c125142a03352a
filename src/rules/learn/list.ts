import { columnHeader, isCell } from '../../page/column-headers.js';
import { type PageNode, type PageTree, TEXT } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import { nodeOf } from '../../page/xpath/item.js';
import { holds, indexFrom, isElement, lineBetween } from '../../page/xpath/order.js';
import { nameTest } from '../../page/xpath/write.js';
import { scopesOf } from '../apply.js';
import type { Scope } from '../read-field.js';
import { hasShape, shapeOf } from '../shape.js';
import { shownText } from '../shown-text.js';
import { classesOf } from './names.js';
import type { Occurrence } from './occurrences.js';
import { anchorSteps, classStep, isOfKind } from './steps.js';

/** The list that some marks belong to. */
export interface FoundList {
  /** Paths to its entries, best first. */
  each: string[];
  entries: Scope[];
  /** The entries that hold the leading field's marks, in the order of those. */
  marked: Scope[];
  /** How many of the other fields lie in a marked entry. */
  inside: number;
  isRepeated: boolean;
}

const MAX_OCCURRENCES_TRIED = 12;
const MAX_LEVELS = 10;
const MAX_COMPARED = 60;
const MAX_OUTLINE_NODES = 200;
const ENTRY_TAGS = new Set('li tr dd dt option article h2 h3 h4 h5 h6'.split(' '));

export function isInScope({ node, end }: Scope, inner: PageNode): boolean {
  return node.start <= inner.start && inner.start <= end;
}

/**
 * Tries each ancestor of the first mark as the list's entry, and takes the lowest that repeats and holds most fields.
 * @param leading the occurrences of each mark of one field, each mark being in an entry of its own
 * @param others the occurrences of each other field
 */
export function findList(
  tree: PageTree,
  leading: readonly (readonly Occurrence[])[],
  others: readonly (readonly Occurrence[])[],
): FoundList | null {
  let best: { list: FoundList; rank: number } | null = null;
  for (const first of leading[0].slice(0, MAX_OCCURRENCES_TRIED)) {
    const fellows = leading.slice(1).map((occurrences) => mostAlike(tree, first.node, occurrences));
    const line = lineBetween(tree[0], first.node).filter(isElement).reverse().slice(0, MAX_LEVELS);
    for (const [level, entry] of line.entries()) {
      const list = listAt(tree, entry, fellows, others);
      if (list === null) continue;
      const kind = list.isRepeated ? 3 : ENTRY_TAGS.has(entry.tag) ? 1 : 0;
      const size = 1 - 1 / (1 + Math.min(list.entries.length, MAX_COMPARED));
      // One entry around the whole list would hold every field too, the heading among them.
      const rank = (list.isRepeated ? 1000 : 0) + list.inside * 100 + kind * 20 - level + size;
      if (best === null || rank > best.rank) best = { list, rank };
    }
  }
  return best?.list ?? null;
}

function mostAlike(tree: PageTree, node: PageNode, occurrences: readonly Occurrence[]): PageNode {
  const own = lineBetween(tree[0], node);
  const likeness = (other: PageNode): number => {
    const line = lineBetween(tree[0], other);
    const shared = own.filter((outer, depth) => line[depth]?.tag === outer.tag).length;
    return other === node ? -1 : shared + own.filter((outer, depth) => line[depth] === outer).length / own.length;
  };
  return occurrences.map(({ node }) => node).reduce((a, b) => (likeness(b) > likeness(a) ? b : a));
}

function listAt(
  tree: PageTree,
  entry: PageNode,
  fellows: readonly PageNode[],
  others: readonly (readonly Occurrence[])[],
): FoundList | null {
  const depth = lineBetween(tree[0], entry).length;
  const peers = fellows.map((fellow) => lineBetween(tree[0], fellow)[depth - 1]);
  if (peers.some((peer) => peer?.tag !== entry.tag) || new Set([entry, ...peers]).size <= peers.length) return null;
  const each = entryPaths(tree, entry, peers);
  const nodes = compileXPath(each[0])(tree).map(nodeOf);
  const entries = scopesOf(tree, nodes);
  const marked = [entry, ...peers].map((node) => entries[indexFrom(nodes, node.start)]);
  if (marked.some((scope, at) => scope?.node !== [entry, ...peers][at])) return null;
  // Only entries that are siblings reach past their own end, as a `dt` does.
  const reaches = (scope: Scope, node: PageNode): boolean =>
    holds(scope.node, node) || (isInScope(scope, node) && nodes.some((n) => n !== entry && n.parent === entry.parent));
  const inside = others.filter((field) => field.some(({ node }) => marked.some((scope) => reaches(scope, node))));
  return { each, entries, marked, inside: inside.length, isRepeated: isEntry(tree, entry, peers) };
}

/** Whether a node is one of a run of like siblings, rather than one of the parts of such a node. */
function isEntry(tree: PageTree, node: PageNode, peers: readonly PageNode[]): boolean {
  const alike = alikeSiblings(tree, node);
  if (node.tag === 'tr' && node.children.some((cell) => isCell(cell) && columnHeader(tree, cell) !== null)) return true;
  if (peers.some((peer) => peer.parent === node.parent)) return true;
  if (alike.length < 2) return false;
  if (isCell(node)) {
    const cells = (node.parent as PageNode).children.filter((cell) => isCell(cell) && cell.children.length > 0);
    const shape = shapeOf([shownText(tree, node)]);
    const isSameColumn = peers.some((peer) => peer.parent?.children.filter(isCell)[cells.indexOf(node)] === peer);
    const isGrid = cells.length > 2 && cells.every((c) => alike.includes(c) && hasShape(shownText(tree, c), shape));
    return isGrid && !isSameColumn && columnHeader(tree, node) === null;
  }
  if (ENTRY_TAGS.has(node.tag) || classesOf(node).some((name) => alike.every((n) => classesOf(n).includes(name)))) {
    return true;
  }
  return node.tag === 'a' || alike.length >= alikeSiblings(tree, node.parent as PageNode).length;
}

function alikeSiblings(tree: PageTree, node: PageNode): PageNode[] {
  const siblings = node.parent?.children.filter(({ tag }) => tag === node.tag) ?? [node];
  const own = indexFrom(siblings, node.start);
  const classes = classesOf(node);
  const outline = outlineOf(tree, node);
  // Classless or zebra-striped siblings count by structure; those of another class are other parts of one entry.
  return siblings.slice(Math.max(0, own - MAX_COMPARED), own + MAX_COMPARED).filter((other) => {
    const isSameClass = classes.length === 0 || classesOf(other).some((name) => classes.includes(name));
    return (isSameClass || ENTRY_TAGS.has(node.tag)) && isAlike(outline, outlineOf(tree, other));
  });
}

/** The kinds of element and text inside a node. */
function outlineOf(tree: PageTree, node: PageNode): Set<string> {
  const outline = new Set<string>();
  for (const inner of tree.slice(node.start + 1, Math.min(node.end, node.start + MAX_OUTLINE_NODES) + 1)) {
    if (inner.tag !== TEXT) outline.add(`${inner.tag}.${classesOf(inner)[0] ?? ''}`);
    else if (inner.text.trim() !== '') outline.add(TEXT);
  }
  if (node.tag === 'tr') outline.add(`${node.children.filter(isCell).length}`);
  return outline;
}

function isAlike(first: ReadonlySet<string>, second: ReadonlySet<string>, least = 0.5): boolean {
  const shared = [...first].filter((kind) => second.has(kind)).length;
  return shared >= least * (first.size + second.size - shared);
}

/** The entry's step, by the class that it shares with the entries around it, if there is one. */
function entryStep(tree: PageTree, entry: PageNode, peers: readonly PageNode[]): string {
  const outline = outlineOf(tree, entry);
  const isHeader = (row: PageNode): boolean =>
    row.tag === 'tr' && row.children.every((cell) => !isCell(cell) || columnHeader(tree, cell) === null);
  const twins = alikeSiblings(tree, entry).filter(
    (other) => isAlike(outline, outlineOf(tree, other), 1) && isHeader(other) === isHeader(entry),
  );
  const shared = classesOf(entry).find(
    (name) =>
      peers.every((peer) => classesOf(peer).includes(name)) &&
      twins.filter((twin) => classesOf(twin).includes(name)).length > twins.length * 0.7,
  );
  return shared === undefined ? nameTest(entry) : classStep(entry, shared);
}

function entryPaths(tree: PageTree, entry: PageNode, peers: readonly PageNode[]): string[] {
  const outline = outlineOf(tree, entry);
  const select = (xpath: string, context?: PageNode): PageNode[] => compileXPath(xpath)(tree, context).map(nodeOf);
  const own = entryStep(tree, entry, peers);
  const paths: string[] = [];
  let below = own;
  for (let outer = entry.parent as PageNode; outer.parent !== null; outer = outer.parent) {
    const kin = outer.parent.children.filter((other) => isOfKind(other, outer));
    const classes = classesOf(outer);
    const isPeerOuter = (other: PageNode): boolean => peers.some((peer) => holds(other, peer));
    // Siblings that hold like entries are further groups of the same list.
    const isGroup = (other: PageNode): boolean =>
      isPeerOuter(other) ||
      (classesOf(other)[0] === classes[0] &&
        select(below, other).some((node, at) => at < MAX_COMPARED && isAlike(outline, outlineOf(tree, node), 0.7)));
    const rivals = kin.filter((other) => other !== outer && select(below, other).length > 0).slice(0, MAX_COMPARED);
    const groups = rivals.filter(isGroup);
    if (groups.length > 0) paths.length = 0;
    const isOnlyOne = (step: string): boolean => select(`//${step}`).length === 1;
    const anchor = groups.length > 0 || paths.length > 1 ? undefined : anchorSteps(outer).find(isOnlyOne);
    if (anchor !== undefined && peers.every((peer) => holds(outer, peer))) paths.push(`//${anchor}/${below}`);
    const shared = classes.find((name) => groups.every((group) => classesOf(group).includes(name)));
    const step = shared === undefined ? nameTest(outer) : classStep(outer, shared);
    const taken = select(step, outer.parent);
    const needsPosition = groups.length === 0 && rivals.some((rival) => taken.includes(rival));
    below = `${step}${needsPosition ? `[${taken.indexOf(outer) + 1}]` : ''}/${below}`;
    if (lineBetween(outer, entry).length > MAX_COMPARED) return [...paths, `//${below}`];
  }
  const first = paths[0] ?? `/${below}`;
  const isOwnEnough = own.includes('[') && select(`//${own}`).length === select(first).length;
  return [...new Set([first, ...(isOwnEnough ? [`//${own}`] : []), ...paths])];
}
