import type { Zone } from '../../domain/claim.js';
import type { TextBlock } from '../../page/blocks.js';
import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { BagBuilder, type FeatureBags, featureKinds } from '../features/bags.js';
import { skeletonOf } from '../features/skeleton.js';
import { Styles } from '../features/style.js';
import { combine, hashOf, magnitude, tokenise } from '../features/tokens.js';
import { addPageViews } from './page-views.js';
import { structureGraph } from './structure.js';

/**
 * The graphs cost the square of their nodes, which are text blocks and fewer forks above them. The cap follows the
 * page's size, so that the filter's cost stays in proportion to the parser's.
 */
const BLOCK_CAP = { least: 12, most: 40, perTreeNode: 1 / 25 };
const MAX_NODE_WORDS = 30;

const KIND = featureKinds('text', 'tag', 'name', 'font', 'place', 'length');

/** Which blocks become nodes first. */
const RANK_OF_ZONE: Readonly<Record<Zone, number>> = {
  title: 0,
  heading: 1,
  body: 1,
  cell: 1,
  item: 1,
  chrome: 2,
  markup: 2,
};

export interface FilterGraph {
  /** The `PAGE_VIEWS` of the virtual node, which stands for the whole page; then one bag for each node. */
  bags: FeatureBags;
  structure: Float32Array;
}

export function filterGraphOf(page: Page): FilterGraph {
  const bags = new BagBuilder();
  const ranked = page.blocks.toSorted((a, b) => RANK_OF_ZONE[a.zone] - RANK_OF_ZONE[b.zone]);
  addPageViews(bags, page, ranked);

  const cap = Math.min(BLOCK_CAP.most, Math.max(BLOCK_CAP.least, page.tree.length * BLOCK_CAP.perTreeNode));
  const blocks = ranked.slice(0, cap).sort((a, b) => a.pieces[0].node.start - b.pieces[0].node.start);
  const { nodes, parents } = skeletonOf(blocks.map(({ pieces }) => pieces[0].node));
  const styles = new Styles();
  for (const [index, node] of nodes.entries()) {
    const block: TextBlock | undefined = blocks[index];
    const element = block?.node ?? node;
    const { font, size } = styles.of(block ? (node.parent as PageNode) : node);
    bags.add(KIND.tag, hashOf(element.tag));
    bags.addAll(KIND.name, styles.of(element).names.words);
    if (block) {
      bags.add(KIND.font, combine(font, size));
      bags.add(KIND.place, magnitude(index));
      bags.add(KIND.length, magnitude(block.text.length));
      bags.addText(KIND.text, tokenise(block.folded, MAX_NODE_WORDS));
    }
    bags.endBag();
  }
  return { bags: bags.finish(), structure: structureGraph(parents) };
}
