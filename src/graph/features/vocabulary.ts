import type { WeightedBags } from '../network/embedding.js';
import { BUCKET_BITS, type FeatureBags } from './bags.js';

export const MAX_ROWS = 100_000;
const MIN_PAGES = 2;

/** The buckets that have an embedding: those that training saw on several pages. */
export class Vocabulary {
  /** One more than each bucket's row; 0 where it has none. */
  private readonly rowAfter = new Int32Array(2 ** BUCKET_BITS);

  constructor(readonly buckets: Int32Array) {
    for (let row = 0; row < buckets.length; row++) this.rowAfter[buckets[row]] = row + 1;
  }

  static of(pages: readonly FeatureBags[]): Vocabulary {
    const counts = new Int32Array(2 ** BUCKET_BITS);
    const lastPage = new Int32Array(2 ** BUCKET_BITS).fill(-1);
    for (const [page, { buckets }] of pages.entries()) {
      for (let at = 0; at < buckets.length; at++) {
        if (lastPage[buckets[at]] !== page) counts[buckets[at]]++;
        lastPage[buckets[at]] = page;
      }
    }
    const seen: number[] = [];
    for (let bucket = 0; bucket < counts.length; bucket++) if (counts[bucket] >= MIN_PAGES) seen.push(bucket);
    // Commonest first, which also keeps the rows that most pages need together in the cache.
    const kept = seen.sort((a, b) => counts[b] - counts[a]).slice(0, MAX_ROWS);
    return new Vocabulary(Int32Array.from(kept));
  }

  /**
   * Each bag at the length that `lengthOf` gives it. Unknown features keep their share, so that on a new site the
   * few known ones do not swell.
   */
  weigh(bags: FeatureBags, lengthOf: (bag: number) => number = () => 1): WeightedBags {
    const offsets = new Int32Array(bags.offsets.length);
    const rows = new Int32Array(bags.buckets.length);
    const weights = new Float32Array(bags.buckets.length);
    let count = 0;
    for (let bag = 0; bag < offsets.length - 1; bag++) {
      const weight = lengthOf(bag) / Math.sqrt(bags.offsets[bag + 1] - bags.offsets[bag]);
      for (let at = bags.offsets[bag]; at < bags.offsets[bag + 1]; at++) {
        const row = this.rowAfter[bags.buckets[at]] - 1;
        if (row < 0) continue;
        rows[count] = row;
        weights[count++] = weight;
      }
      offsets[bag + 1] = count;
    }
    return { offsets, rows, weights: weights.subarray(0, count) };
  }
}
