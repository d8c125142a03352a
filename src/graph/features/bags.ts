import { combine, hashOf, type Tokens } from './tokens.js';

export const BUCKET_BITS = 20;

/** Bag `b` is the `buckets` from `offsets[b]` up to `offsets[b + 1]`, none twice. */
export interface FeatureBags {
  offsets: Int32Array;
  buckets: Int32Array;
}

/** The bag in which each bucket was last seen, modulo 2^16. Shared, as clearing it would cost more than a page. */
const lastBag = new Uint16Array(2 ** BUCKET_BITS);
let bagNumber = 0;

function startBag(): void {
  if (++bagNumber <= 0xffff) return;
  lastBag.fill(0);
  bagNumber = 1;
}

/** A kind keeps features of different meaning apart: a word of the title is not that word in a link. */
export function featureKinds<Name extends string>(...names: Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name) => [name, hashOf(name)])) as Record<Name, number>;
}

/** Hashes features into buckets, one bag after another. */
export class BagBuilder {
  private readonly offsets = [0];
  private readonly buckets: number[] = [];

  constructor() {
    startBag();
  }

  add(kind: number, value: number): void {
    const bucket = Math.imul(combine(kind, value), 0x9e3779b1) >>> (32 - BUCKET_BITS);
    if (lastBag[bucket] === bagNumber) return;
    lastBag[bucket] = bagNumber;
    this.buckets.push(bucket);
  }

  addAll(kind: number, values: readonly number[]): void {
    for (let at = 0; at < values.length; at++) this.add(kind, values[at]);
  }

  /** Words, pairs of words, and the character n-grams that words start and end with. */
  addText(kind: number, { words, heads, tails }: Tokens): void {
    for (let at = 0; at < words.length; at++) {
      this.add(kind, words[at]);
      if (heads[at] !== words[at]) this.add(kind, heads[at]);
      if (at > 0) this.add(kind, combine(words[at - 1], words[at]));
    }
    this.addAll(kind, tails);
  }

  endBag(): void {
    this.offsets.push(this.buckets.length);
    startBag();
  }

  finish(): FeatureBags {
    return { offsets: new Int32Array(this.offsets), buckets: new Int32Array(this.buckets) };
  }
}
