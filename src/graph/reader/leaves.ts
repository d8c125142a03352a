import type { TextBlock } from '../../page/blocks.js';
import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { type Style, Styles } from '../features/style.js';
import { type Tokens, tokenise } from '../features/tokens.js';

export const MAX_LEAVES = 1_200;
const MAX_LEAF_WORDS = 24;
const MAX_LABEL_LENGTH = 24;

/** A text node that may be a field's value. */
export interface Leaf {
  node: PageNode;
  block: TextBlock;
  /** As written, without the spaces and colons around it. */
  text: string;
  folded: string;
  /** Where the value starts, in a text such as `地址：人民路1号`; otherwise 0. */
  valueStart: number;
  /** A colon follows it. */
  isLabel: boolean;
  /** Of the whole text. */
  tokens: Tokens;
  style: Style;
}

/** The page's visible texts in order. Over the cap, menus and footers go first, then the page's end. */
export function leavesOf(page: Page, styles = new Styles()): Leaf[] {
  const blocks = page.blocks.filter(({ node }) => node.tag !== 'option' && node.tag !== 'title');
  const countOf = (sum: number, { zone, pieces }: TextBlock): number => sum + (zone === 'chrome' ? 0 : pieces.length);
  let chromeLeft = MAX_LEAVES - blocks.reduce(countOf, 0);
  const leaves: Leaf[] = [];
  for (const block of blocks) {
    if (block.zone === 'chrome') {
      chromeLeft -= block.pieces.length;
      if (chromeLeft < 0) continue;
    }
    for (const [index, { node, offset }] of block.pieces.entries()) {
      if (leaves.length === MAX_LEAVES) return leaves;
      const pieceEnd = block.pieces[index + 1]?.offset ?? block.text.length;
      const [start, end] = trimmed(block.folded, offset, Math.min(pieceEnd, block.text.length));
      const folded = block.folded.slice(start, end);
      const tokens = tokenise(folded, MAX_LEAF_WORDS);
      if (tokens.words.length === 0) continue;
      leaves.push({
        node,
        block,
        text: block.text.slice(start, end),
        folded,
        valueStart: valueStartOf(folded),
        isLabel: block.folded[end] === ':' || block.folded.startsWith(' :', end),
        tokens,
        style: styles.of(node.parent as PageNode),
      });
    }
  }
  return leaves;
}

function trimmed(folded: string, from: number, to: number): [start: number, end: number] {
  let [start, end] = [from, to];
  while (start < end && (folded[start] === ' ' || folded[start] === ':')) start++;
  while (end > start && (folded[end - 1] === ' ' || folded[end - 1] === ':')) end--;
  return [start, end];
}

/** The colons of `12:30` and `https://` end no label. */
export function valueStartOf(folded: string): number {
  const colon = folded.indexOf(':');
  if (colon < 1 || colon > MAX_LABEL_LENGTH || /^(?:\d:\d\d(?!\d)|.:\/)/.test(folded.slice(colon - 1, colon + 4)))
    return 0;
  return folded[colon + 1] === ' ' ? colon + 2 : colon + 1;
}
