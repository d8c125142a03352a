import { cellsSpanningInto, columnHeader, isCell } from '../page/column-headers.js';
import { labelKey, labelSynonyms } from '../page/labels.js';
import { collapseSpace, type PageNode, type PageTree, TEXT, UNSEEN_TAGS } from '../page/tree.js';
import { compileXPath } from '../page/xpath/compile.js';
import { nodeOf, type XPath, type XPathItem } from '../page/xpath/item.js';
import type { FieldPath, FieldRule } from './rule.js';
import { endsInColon, hasShape, tidyValue } from './shape.js';

/** A value needs this much weight behind it: weaker paths can only tip a vote. */
export const MIN_VOTES = 0.15;

export interface FieldReading {
  text: string;
  node: PageNode;
}

/** The part of a page that one record covers: its node, and what follows up to the node numbered `end`. */
export interface Scope {
  tree: PageTree;
  node: PageNode;
  end: number;
}

export type PathReader = (scope: Scope) => FieldReading | null;

const PARTING_TAGS = new Set('br p div li tr td th dt dd h1 h2 h3 h4 h5 h6'.split(' '));

/** Unlike XPath's string value, this leaves out scripts and keeps lines apart. */
export function shownText(tree: PageTree, node: PageNode, dropNotes = false): string {
  let text = node.text;
  for (let at = node.start + 1; at <= node.end; at++) {
    const inner = tree[at];
    if (inner.tag === TEXT) text += inner.text;
    else if (UNSEEN_TAGS.has(inner.tag)) at = inner.end;
    else if (dropNotes && isNote(inner) && text.trim() !== '') break;
    else if (PARTING_TAGS.has(inner.tag)) text += ' ';
  }
  return text;
}

/** Sites colour the words that were searched for, which are part of the value. */
const HIGHLIGHT = /^(?:em|font|mark)$|hl|high|key|red/i;

function isNote({ tag, attributes, children }: PageNode): boolean {
  if (PARTING_TAGS.has(tag) || tag === 'small' || /^\s*[-–|]\s/.test(children[0]?.text ?? '')) return true;
  return (
    attributes.class !== undefined && children.length > 0 && !HIGHLIGHT.test(tag) && !HIGHLIGHT.test(attributes.class)
  );
}

export function cellAround(node: PageNode): PageNode | null {
  let cell: PageNode | null = node;
  while (cell !== null && !isCell(cell)) cell = cell.parent;
  return cell;
}

export function pathReader(path: Omit<FieldPath, 'weight'>, dropNotes = false): PathReader {
  const isCut = path.after !== undefined || path.before !== undefined;
  const select = path.column === undefined ? compileXPath(path.xpath) : inColumn(compileXPath(path.xpath), path.column);
  const isAbsolute = path.xpath.startsWith('/');

  const textIn = (tree: PageTree, item: XPathItem): string | null => {
    const whole = 'owner' in item ? item.text : shownText(tree, item, dropNotes && !isCut);
    const text = isCut ? cut(whole, path) : whole;
    return text === null ? null : tidyValue(text);
  };
  const read: PathReader = ({ tree, node, end }) => {
    for (const item of select(tree, node)) {
      if (!isAbsolute && nodeOf(item).start > end) break;
      const text = textIn(tree, item);
      if (text === null) continue;
      // An empty cell is a missing value, and a label or a repeated header is none.
      return text === '' || endsInColon(text) || text === path.column ? null : { text, node: nodeOf(item) };
    }
    return null;
  };
  return isAbsolute ? oncePerPage(read) : read;
}

/** Every record of a list gets the same answer from an absolute path. */
function oncePerPage(read: PathReader): PathReader {
  const readings = new WeakMap<PageTree, FieldReading | null>();
  return (scope) => {
    if (scope.node.parent === null) return read(scope);
    if (!readings.has(scope.tree)) readings.set(scope.tree, read(scope));
    return readings.get(scope.tree) ?? null;
  };
}

const MAX_REMEMBERED_HEADERS = 1_000;

/** Keeps the results under a header or, where there are none, under a synonym of it: editions reword their headers. */
function inColumn(select: XPath, column: string): XPath {
  const key = labelKey(column);
  const synonyms = labelSynonyms().get(key) ?? [];
  const keys = new Map<string, string>();
  const keyOver = (tree: PageTree, item: XPathItem): string => {
    const cell = cellAround(nodeOf(item));
    const header = cell === null ? null : columnHeader(tree, cell);
    if (header === null) return '';
    if (header === column) return key;
    if (keys.size > MAX_REMEMBERED_HEADERS) keys.clear();
    if (!keys.has(header)) keys.set(header, labelKey(header));
    return keys.get(header) as string;
  };
  return (tree, context) => {
    const own = select(tree, context);
    for (const item of own) if (keyOver(tree, item) === key) return [item];
    const items = context?.tag === 'tr' ? [...own, ...cellsSpanningInto(tree, context)] : own;
    const under = items.filter((item) => keyOver(tree, item) === key);
    return under.length > 0 ? under : items.filter((item) => synonyms.includes(keyOver(tree, item)));
  };
}

const NEXT_LABEL = /(?:^|[ ;；,，|])\p{sc=Han}{2,6}[:：]/u;

function cut(whole: string, { after, nth = 1, before }: Omit<FieldPath, 'weight'>): string | null {
  const text = collapseSpace(whole).trim();
  let start = 0;
  for (let seen = 0; after !== undefined && seen < nth; seen++) {
    start = text.indexOf(after, start);
    if (start < 0) return null;
    start += after.length;
  }
  const end = before === undefined ? -1 : text.indexOf(before, start);
  const value = text.slice(start, end < 0 ? undefined : end);
  // Whichever label comes next on this page ends a labelled value.
  const nextLabel = after !== undefined && endsInColon(after) ? value.search(NEXT_LABEL) : -1;
  return nextLabel < 0 ? value : value.slice(0, nextLabel);
}

export interface Vote extends FieldReading {
  weight: number;
}

/** Reads a field: its paths vote, and the value of the right shape with most weight wins. */
export function fieldReader({ shape, dropNotes, paths }: FieldRule): (scope: Scope) => Vote | null {
  const voters = paths.map((path) => ({ read: pathReader(path, dropNotes), weight: path.weight }));
  const totalWeight = paths.reduce((sum, { weight }) => sum + weight, 0);
  return (scope) => {
    const votes: Vote[] = [];
    let leader: Vote | null = null;
    let uncast = totalWeight;
    for (const { read, weight } of voters) {
      uncast -= weight;
      const reading = read(scope);
      if (reading === null) continue;
      let vote = votes.find(({ text }) => text === reading.text);
      if (vote === undefined) {
        if (!hasShape(reading.text, shape)) continue;
        vote = { text: reading.text, node: reading.node, weight: 0 };
        votes.push(vote);
      }
      vote.weight += weight;
      if (leader === null || vote.weight > leader.weight) leader = vote;
      if (votes.length === 1 && vote.weight > uncast && vote.weight >= MIN_VOTES) break;
    }
    return leader !== null && leader.weight >= MIN_VOTES ? leader : null;
  };
}
