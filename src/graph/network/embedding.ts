import type { Random } from '../../domain/random.js';
import type { Matrix, Tape } from './tape.js';

/** Bag `b` is the table's `rows` from `offsets[b]` up to `offsets[b + 1]`, each with its weight. */
export interface WeightedBags {
  offsets: Int32Array;
  rows: Int32Array;
  weights: Float32Array;
}

export interface Embeddings {
  /** A multiple of 4. */
  width: number;
  values: Float32Array;
}

export interface BagDropout {
  /** The share of features hidden. */
  features: number;
  /** For each of a node's bags, how often it is hidden whole. Its length is the number of bags a node. */
  bags: readonly number[];
}

/** One row a node: the weighted sum of the embeddings in its bags. */
export function embed(tape: Tape, { width, values }: Embeddings, bags: WeightedBags, dropout: BagDropout): Matrix {
  const { offsets, rows } = bags;
  const bagsPerNode = dropout.bags.length;
  const nodeCount = (offsets.length - 1) / bagsPerNode;
  const weights = tape.lesson?.random ? thinned(bags, dropout, tape.lesson.random) : bags.weights;
  const nodes = tape.matrix(nodeCount, width);
  const sums = nodes.values;
  for (let node = 0; node < nodeCount; node++) {
    const first = offsets[node * bagsPerNode];
    const end = offsets[(node + 1) * bagsPerNode];
    // Four sums at a time, as they then stay in registers.
    for (let at = 0; at < width; at += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let entry = first; entry < end; entry++) {
        const weight = weights[entry];
        const from = rows[entry] * width + at;
        a += weight * values[from];
        b += weight * values[from + 1];
        c += weight * values[from + 2];
        d += weight * values[from + 3];
      }
      const to = node * width + at;
      sums[to] = a;
      sums[to + 1] = b;
      sums[to + 2] = c;
      sums[to + 3] = d;
    }
  }
  tape.record(() => {
    const rate = tape.lesson?.embeddingRate ?? 0;
    const { gradient } = nodes;
    for (let node = 0; node < nodeCount; node++) {
      const from = node * width;
      for (let entry = offsets[node * bagsPerNode]; entry < offsets[(node + 1) * bagsPerNode]; entry++) {
        const step = rate * weights[entry];
        if (step === 0) continue;
        for (let at = 0, to = rows[entry] * width; at < width; at++) values[to + at] -= step * gradient[from + at];
      }
    }
  });
  return nodes;
}

function thinned({ offsets, weights }: WeightedBags, dropout: BagDropout, random: Random): Float32Array {
  const kept = new Float32Array(weights.length);
  for (let bag = 0; bag < offsets.length - 1; bag++) {
    if (random() < dropout.bags[bag % dropout.bags.length]) continue;
    for (let entry = offsets[bag]; entry < offsets[bag + 1]; entry++) {
      if (random() >= dropout.features) kept[entry] = weights[entry] / (1 - dropout.features);
    }
  }
  return kept;
}
