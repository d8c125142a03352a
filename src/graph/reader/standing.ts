import type { Page } from '../../page/page.js';
import { foldText } from '../../text/fold.js';
import { type BagBuilder, featureKinds } from '../features/bags.js';
import { HIDDEN } from '../features/style.js';
import { combine, magnitude, shapeOf, tokenise } from '../features/tokens.js';
import type { Leaf } from './leaves.js';

const MAX_TITLE_WORDS = 60;
const SHAPE_RUNS = 5;

const KIND = featureKinds('inTitle', 'ofTitle', 'titlePlace', 'repeats', 'fromHeadline', 'shapeRank', 'styleCount');

/** How each leaf stands to the rest of its page. These features hold no words, so they carry over to any site. */
export class Standing {
  private readonly title: string;
  private readonly titleWords: ReadonlySet<number>;
  private readonly textCounts = new Map<string, number>();
  private readonly styleCounts = new Map<number, number>();
  private readonly shapeRanks: number[];
  /** The leaf that says what the page is about. */
  private readonly headline: number;

  constructor(
    page: Page,
    private readonly leaves: readonly Leaf[],
  ) {
    this.title = foldText(page.title).toLowerCase();
    this.titleWords = new Set(tokenise(this.title, MAX_TITLE_WORDS).words);
    for (const { folded, style } of leaves) {
      increase(this.textCounts, folded);
      increase(this.styleCounts, style.path);
    }
    this.headline = this.findHeadline();
    // Leaves are ranked from the headline on, as the first price or date after it tends to be the page's own.
    const seen = new Map<number, number>();
    this.shapeRanks = leaves.map(({ folded, style }, at) =>
      at < this.headline || style.font & HIDDEN ? 0 : increase(seen, shapeOf(folded, SHAPE_RUNS)),
    );
  }

  addTitleAgreement(bags: BagBuilder, at: number): void {
    const leaf = this.leaves[at];
    const shared = this.sharedWords(leaf);
    const inTitle = Math.floor((4 * shared) / leaf.tokens.words.length);
    bags.add(KIND.inTitle, inTitle);
    if (inTitle >= 2) {
      bags.add(KIND.ofTitle, Math.min(3, Math.floor((4 * shared) / this.titleWords.size)));
      const place = this.title.indexOf(leaf.folded.toLowerCase());
      bags.add(KIND.titlePlace, place < 0 ? -1 : place === 0 ? 0 : 1);
    }
    bags.add(KIND.repeats, Math.min(3, this.textCounts.get(leaf.folded) as number));
  }

  addPlace(bags: BagBuilder, at: number): void {
    const distance = at - this.headline;
    bags.add(KIND.fromHeadline, magnitude(distance));
    bags.add(KIND.fromHeadline, combine(Math.sign(distance), Number(Math.abs(distance) > 30)));
    bags.add(KIND.shapeRank, Math.min(4, this.shapeRanks[at]));
    bags.add(KIND.styleCount, Math.min(4, magnitude(this.styleCounts.get(this.leaves[at].style.path) as number)));
  }

  private sharedWords({ tokens: { words } }: Leaf): number {
    let shared = 0;
    for (let at = 0; at < words.length; at++) if (this.titleWords.has(words[at])) shared++;
    return shared;
  }

  private findHeadline(): number {
    let best = { at: 0, score: 0 };
    for (const [at, leaf] of this.leaves.entries()) {
      const shared = this.sharedWords(leaf);
      if (shared === 0) continue;
      const { style, block, tokens, folded } = leaf;
      const agreement = (shared / tokens.words.length) * Math.min(1, shared / this.titleWords.size) ** 0.3;
      const prominence = style.heading === 1 ? 2 : style.heading > 0 ? 1.5 : style.size > 3 ? 1.3 : 1;
      const opensTitle = this.title.startsWith(folded.slice(0, 20).toLowerCase()) ? 1.3 : 1;
      const score = agreement * prominence * opensTitle * (block.zone === 'chrome' ? 0.6 : 1) * (1 - at / 2000);
      if (score > best.score) best = { at, score };
    }
    return best.at;
  }
}

function increase<Key>(counts: Map<Key, number>, key: Key): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
