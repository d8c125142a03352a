import type { Span } from '../domain/mention.js';

/** How many of some spans, in order and without overlaps, end at or before an offset. */
export function countBefore<Item>(items: readonly Item[], offset: number, spanOf: (item: Item) => Span): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (spanOf(items[middle]).end <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
