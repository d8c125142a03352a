import { perTree } from '../page/per-tree.js';
import { collapseSpace, type PageNode, type PageTree } from '../page/tree.js';
import { compileXPath } from '../page/xpath/compile.js';
import { nodeOf, type XPathItem } from '../page/xpath/item.js';
import { inColumn } from './columns.js';
import type { FieldPath, FieldRule } from './rule.js';
import { endsInColon, hasShape, tidyValue } from './shape.js';
import { shownText } from './shown-text.js';

/** A value needs this much weight behind it: weaker paths can only tip a vote. */
export const MIN_VOTES = 0.15;

interface FieldReading {
  text: string;
  node: PageNode;
}

/** The part of a page that one record covers: its node, and what follows up to the node numbered `end`. */
export interface Scope {
  tree: PageTree;
  node: PageNode;
  end: number;
}

type PathReader = (scope: Scope) => FieldReading | null;

export function pathReader(path: Omit<FieldPath, 'weight'>, dropNotes = false): PathReader {
  const isCut = path.after !== undefined || path.before !== undefined;
  const select = path.column === undefined ? compileXPath(path.xpath) : inColumn(path.xpath, path.column);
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
  if (!isAbsolute) return read;
  // Every record of a list gets the same answer from an absolute path.
  const readOnce = perTree((tree) => read({ tree, node: tree[0], end: tree.length }));
  return (scope) => (scope.node.parent === null ? read(scope) : readOnce(scope.tree));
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
  if (voters.length === 1) {
    const [{ read, weight }] = voters;
    return (scope) => {
      const reading = weight < MIN_VOTES ? null : read(scope);
      return reading !== null && hasShape(reading.text, shape)
        ? { text: reading.text, node: reading.node, weight }
        : null;
    };
  }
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
