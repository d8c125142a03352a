import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { BagBuilder, type FeatureBags, featureKinds } from '../features/bags.js';
import { skeletonOf } from '../features/skeleton.js';
import { Styles } from '../features/style.js';
import { combine, hashOf, magnitude, shapeOf, type Tokens, tokenise } from '../features/tokens.js';
import type { TypedEdges } from '../network/attention.js';
import { edgesOf } from './edges.js';
import { type Layout, layoutOf } from './layout.js';
import { type Leaf, leavesOf } from './leaves.js';
import { Standing } from './standing.js';

/** Each node has a bag for each view. Training hides whole views, so that the reader can do without any one. */
export const READER_VIEWS = ['words', 'shape', 'label', 'names', 'look', 'title', 'place'] as const;

const MAX_VALUE_WORDS = 10;
const MAX_LABEL_WORDS = 6;
const NAME_LEVELS = 3;
const NO_TOKENS = tokenise('', 0);

const KIND = featureKinds(
  'text',
  'shape',
  'shapeStart',
  'length',
  'wordCount',
  'digits',
  'isLabel',
  'label',
  'labelKind',
  'name',
  'tag',
  'font',
  'size',
  'heading',
  'zone',
  'linePlace',
);

/** The words around a leaf that may say what it is. */
export interface Clues {
  label: Tokens;
  /** From the classes and ids of the nearest elements. */
  names: readonly number[];
}

export interface ReaderGraph {
  /** The graph's first nodes; the forks above them follow. */
  leaves: Leaf[];
  clues: Clues[];
  bags: FeatureBags;
  edges: TypedEdges;
}

export function readerGraphOf(page: Page): ReaderGraph {
  const styles = new Styles();
  const leaves = leavesOf(page, styles);
  const { nodes, parents } = skeletonOf(leaves.map(({ node }) => node));
  const layout = layoutOf(leaves);
  const standing = new Standing(page, leaves);
  const clues = leaves.map((leaf, at) => ({ label: labelOf(leaves, layout, at), names: namesAround(leaf, styles) }));

  const bags = new BagBuilder();
  for (const [at, leaf] of leaves.entries()) {
    const value = leaf.folded.slice(leaf.valueStart);
    // Of a long text, the start tells enough.
    const isWhole = leaf.valueStart === 0 && leaf.tokens.words.length <= MAX_VALUE_WORDS;
    bags.addText(KIND.text, isWhole ? leaf.tokens : tokenise(value, MAX_VALUE_WORDS));
    bags.endBag();
    addShape(bags, leaf, value);
    bags.endBag();
    bags.addText(KIND.label, clues[at].label);
    bags.add(KIND.labelKind, Number(leaves[at - 1]?.isLabel === true) + 2 * Number(layout.left[at] >= 0));
    bags.endBag();
    bags.addAll(KIND.name, clues[at].names);
    bags.endBag();
    addLook(bags, leaf);
    bags.endBag();
    standing.addTitleAgreement(bags, at);
    bags.endBag();
    standing.addPlace(bags, at);
    bags.endBag();
  }
  for (const fork of nodes.slice(leaves.length)) {
    for (const view of READER_VIEWS) {
      if (view === 'names') bags.addAll(KIND.name, styles.of(fork).names.heads);
      else if (view === 'look') bags.add(KIND.tag, hashOf(fork.tag));
      bags.endBag();
    }
  }
  return { leaves, clues, bags: bags.finish(), edges: edgesOf(leaves, parents, layout) };
}

/** A label in the leaf itself, else the head of its column, else a short text just before it. */
function labelOf(leaves: readonly Leaf[], { left, above }: Layout, at: number): Tokens {
  const { folded, valueStart, isLabel } = leaves[at];
  if (isLabel) return NO_TOKENS;
  const before = leaves[left[at] >= 0 ? left[at] : at - 1];
  if (valueStart > 0 && !before?.isLabel) return tokenise(folded.slice(0, valueStart), MAX_LABEL_WORDS);
  const isColumnHead = leaves[above[at]]?.block.node.tag === 'th' && before?.block.node.tag !== 'th';
  const label = isColumnHead ? leaves[above[at]] : before;
  return label && label.valueStart === 0 && label.tokens.words.length <= MAX_LABEL_WORDS ? label.tokens : NO_TOKENS;
}

function namesAround({ node }: Leaf, styles: Styles): readonly number[] {
  let names: readonly number[] = NO_TOKENS.heads;
  let element: PageNode | null = node.parent;
  for (let level = 0; element && level < NAME_LEVELS && names.length < 3; level++, element = element.parent) {
    const { heads } = styles.of(element).names;
    if (heads.length > 0) names = names.length === 0 ? heads : names.concat(heads);
  }
  return names;
}

function addShape(bags: BagBuilder, { tokens, isLabel }: Leaf, value: string): void {
  let digits = 0;
  for (let at = 0; at < Math.min(value.length, 60); at++) if (value[at] >= '0' && value[at] <= '9') digits++;
  bags.add(KIND.shape, shapeOf(value, 12));
  bags.add(KIND.shapeStart, shapeOf(value, 2));
  bags.add(KIND.length, magnitude(value.length));
  bags.add(KIND.wordCount, magnitude(tokens.words.length));
  bags.add(KIND.digits, Math.min(20, digits));
  bags.add(KIND.digits, -1 - Math.ceil((3 * digits) / Math.max(1, value.length)));
  if (isLabel) bags.add(KIND.isLabel, 0);
}

function addLook(bags: BagBuilder, { node, block, style }: Leaf): void {
  bags.add(KIND.tag, hashOf((node.parent as PageNode).tag));
  for (let flag = 1; flag <= style.font; flag *= 2) if (style.font & flag) bags.add(KIND.font, flag);
  bags.add(KIND.size, Math.sign(style.size - 3));
  bags.add(KIND.heading, Math.min(2, style.heading));
  bags.add(KIND.zone, hashOf(block.zone));
  bags.add(KIND.linePlace, combine(Number(block.pieces[0].node === node), magnitude(block.text.length >> 6)));
}
