import { softmaxInPlace } from './operations.js';
import type { Matrix, Tape } from './tape.js';

/** Scaled dot-product attention: for each query, a share for each key. */
export function attention(tape: Tape, queries: Matrix, keys: Matrix): Matrix {
  const { columns: width, values: q } = queries;
  const { rows: keyCount, values: k } = keys;
  const scale = 1 / Math.sqrt(width);
  const shares = tape.matrix(queries.rows, keyCount);
  const { values, gradient } = shares;
  for (let query = 0; query < queries.rows; query++) {
    for (let key = 0; key < keyCount; key++) {
      let dot = 0;
      for (let at = 0; at < width; at++) dot += q[query * width + at] * k[key * width + at];
      values[query * keyCount + key] = dot * scale;
    }
    softmaxInPlace(values, query * keyCount, (query + 1) * keyCount);
  }
  tape.record(() => {
    for (let query = 0; query < queries.rows; query++) {
      const row = query * keyCount;
      let mean = 0;
      for (let key = 0; key < keyCount; key++) mean += values[row + key] * gradient[row + key];
      for (let key = 0; key < keyCount; key++) {
        const slope = values[row + key] * (gradient[row + key] - mean) * scale;
        for (let at = 0; at < width; at++) {
          queries.gradient[query * width + at] += slope * k[key * width + at];
          keys.gradient[key * width + at] += slope * q[query * width + at];
        }
      }
    }
  });
  return shares;
}

/** The edges into node `n` are those from `offsets[n]` up to `offsets[n + 1]`. */
export interface TypedEdges {
  offsets: Int32Array;
  sources: Int32Array;
  types: Uint8Array;
}

interface EdgeWeights {
  /** One row a type of edge: how much attention it draws. */
  typeScores: Matrix;
  /** One row a type of edge: how much of each channel it lets through. */
  typeGates: Matrix;
}

const LEAK = 0.2;

/**
 * Each node's mean of its neighbours' messages, weighted by attention that knows the type of each edge.
 * `ends` holds two scores a node: as the target of an edge, and as its source.
 */
export function attendOverEdges(
  tape: Tape,
  messages: Matrix,
  ends: Matrix,
  { offsets, sources, types }: TypedEdges,
  { typeScores, typeGates }: EdgeWeights,
): Matrix {
  const { rows, columns: width, values: sent } = messages;
  const gates = typeGates.values;
  const received = tape.matrix(rows, width);
  const shares = new Float64Array(sources.length);
  const scoreOf = (node: number, edge: number): number =>
    ends.values[2 * node] + ends.values[2 * sources[edge] + 1] + typeScores.values[types[edge]];

  for (let node = 0; node < rows; node++) {
    for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
      const score = scoreOf(node, edge);
      shares[edge] = score > 0 ? score : LEAK * score;
    }
    softmaxInPlace(shares, offsets[node], offsets[node + 1]);
    for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
      const share = shares[edge];
      const from = sources[edge] * width;
      const gate = types[edge] * width;
      for (let at = 0; at < width; at++)
        received.values[node * width + at] += share * gates[gate + at] * sent[from + at];
    }
  }

  tape.record(() => {
    const { values, gradient } = received;
    for (let node = 0; node < rows; node++) {
      const to = node * width;
      let mean = 0;
      for (let at = 0; at < width; at++) mean += gradient[to + at] * values[to + at];
      for (let edge = offsets[node]; edge < offsets[node + 1]; edge++) {
        const share = shares[edge];
        const from = sources[edge] * width;
        const gate = types[edge] * width;
        let dot = 0;
        for (let at = 0; at < width; at++) {
          const slope = gradient[to + at];
          dot += slope * gates[gate + at] * sent[from + at];
          messages.gradient[from + at] += share * slope * gates[gate + at];
          typeGates.gradient[gate + at] += share * slope * sent[from + at];
        }
        const slope = share * (dot - mean) * (scoreOf(node, edge) > 0 ? 1 : LEAK);
        ends.gradient[2 * node] += slope;
        ends.gradient[2 * sources[edge] + 1] += slope;
        typeScores.gradient[types[edge]] += slope;
      }
    }
  });
  return received;
}
