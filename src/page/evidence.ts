import type { Evidence, Mark } from '../domain/claim.js';
import type { Span } from '../domain/mention.js';
import { sentenceAround } from '../text/sentences.js';
import { nodeAt, type TextBlock } from './blocks.js';

/** The sentence of a block that holds `focus`. `marks` count from the block's start; those outside it are dropped. */
export function evidenceIn(block: TextBlock, focus: Span, marks: readonly Mark[]): Evidence {
  const { start, end } = sentenceAround(block.folded, focus);
  return {
    sentence: block.text.slice(start, end),
    marks: marks
      .filter((mark) => mark.start >= start && mark.end <= end)
      .map((mark) => ({ role: mark.role, start: mark.start - start, end: mark.end - start })),
    node: nodeAt(block, focus.start).start,
    offset: start,
    zone: block.zone,
  };
}
