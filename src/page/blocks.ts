import type { Zone } from '../domain/claim.js';
import { foldText } from '../text/fold.js';
import { collapseSpace, type PageNode, type PageTree, TEXT, UNSEEN_TAGS } from './tree.js';
import { footerStart, zoneInside } from './zones.js';

/** A run of text that a reader sees as one line or paragraph, joined across inline tags. */
export interface TextBlock {
  /** As written, with white space collapsed. */
  readonly text: string;
  /** `foldText(text)`: match against this, and cut names from `text` at the same offsets. */
  readonly folded: string;
  /** The nearest element around it that is not inline. */
  readonly node: PageNode;
  readonly zone: Zone;
  /** The text nodes that it joins, each with the offset in `text` at which it starts. */
  readonly pieces: readonly TextPiece[];
}

interface TextPiece {
  readonly node: PageNode;
  readonly offset: number;
}

const INLINE_TAGS = new Set(
  'a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q ruby s samp small span strike strong sub time tt u var wbr'.split(
    ' ',
  ),
);

/** Footnote marks and ruby readings would split the names that they stand in. */
const ASIDE_TAGS = new Set(['sup', 'rt', 'rp']);

interface Container {
  node: PageNode;
  zone: Zone;
}

export function textBlocks(tree: PageTree): TextBlock[] {
  const blocks: TextBlock[] = [];
  const outer: Container[] = [];
  let container: Container = { node: tree[0], zone: 'body' };
  let pieces: TextPiece[] = [];
  let text = '';
  let endsInSpace = true;

  const endBlock = (): void => {
    if (text === '') return;
    const trimmed = text.trimEnd();
    blocks.push({ text: trimmed, folded: foldText(trimmed), node: container.node, zone: container.zone, pieces });
    pieces = [];
    text = '';
    endsInSpace = true;
  };

  for (let at = 1; at < tree.length; at++) {
    const node = tree[at];
    while (at > container.node.end) {
      endBlock();
      container = outer.pop() as Container;
    }
    if (node.tag === TEXT) {
      const piece: string = collapseSpace(endsInSpace ? node.text.trimStart() : node.text);
      if (piece === '') continue;
      pieces.push({ node, offset: text.length });
      text += piece;
      endsInSpace = piece.endsWith(' ');
    } else if (UNSEEN_TAGS.has(node.tag) || ASIDE_TAGS.has(node.tag)) {
      at = node.end;
    } else if (!INLINE_TAGS.has(node.tag)) {
      endBlock();
      outer.push(container);
      container = { node, zone: zoneInside(node, container.zone, tree.length) };
    }
  }
  endBlock();
  for (let at = footerStart(blocks); at < blocks.length; at++) blocks[at] = { ...blocks[at], zone: 'chrome' };
  return blocks;
}

/** The text node that holds an offset of the block. */
export function nodeAt({ pieces }: TextBlock, offset: number): PageNode {
  let low = 0;
  let high = pieces.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (pieces[middle].offset <= offset) low = middle;
    else high = middle - 1;
  }
  return pieces[low].node;
}
