import type { Mention } from '../domain/mention.js';
import type { TextBlock } from '../page/blocks.js';
import type { PageNode } from '../page/tree.js';
import { placeTypeOf } from './place-type.js';
import type { Tagger } from './tagger.js';

const BARE_NAME = /^[\u3400-\u9fff]{2,16}$/;
const MIN_NAMES = 3;
const MIN_NAME_SHARE = 0.6;
/** Keeps out what the model is sure is no name, such as 合计 and 更多. */
const MIN_PROBABILITY = 0.02;
const COLUMN_CONFIDENCE = 0.6;

/** Where most entries of a list or a table's column are names, takes the others as names too. */
export function completeColumns(tagger: Tagger, blocks: readonly TextBlock[], mentions: Mention[][]): void {
  for (const column of columnsOf(blocks)) {
    const names = column.filter((index) => mentions[index].at(-1)?.end === blocks[index].text.length);
    if (names.length < MIN_NAMES || names.length < column.length * MIN_NAME_SHARE) continue;
    for (const index of column) {
      const { text, folded } = blocks[index];
      if (mentions[index].length > 0 || !BARE_NAME.test(folded)) continue;
      const span = { start: 0, end: text.length };
      if (tagger.probabilityOf(text, span) < MIN_PROBABILITY) continue;
      mentions[index] = [{ ...span, name: text, type: placeTypeOf(text), confidence: COLUMN_CONFIDENCE }];
    }
  }
}

/** The indices of the blocks of each list, and of each column of each table. */
function columnsOf(blocks: readonly TextBlock[]): number[][] {
  const columns = new Map<PageNode | null, number[][]>();
  let row: PageNode | null = null;
  let child = 0;
  for (const [index, { node }] of blocks.entries()) {
    if (node.tag !== 'li' && node.tag !== 'td') continue;
    let owner = node.parent;
    let position = 0;
    if (node.tag === 'td' && owner !== null) {
      // Cells come in order, so the search goes on from the last one.
      if (owner !== row) [row, child] = [owner, 0];
      while (owner.children[child].start < node.start) child++;
      [owner, position] = [owner.parent, child];
    }
    const own = columns.get(owner) ?? [];
    columns.set(owner, own);
    own[position] ??= [];
    own[position].push(index);
  }
  return [...columns.values()].flat();
}
