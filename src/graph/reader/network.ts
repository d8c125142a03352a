import type { Random } from '../../domain/random.js';
import { attendOverEdges, type TypedEdges } from '../network/attention.js';
import { type BagDropout, embed, type WeightedBags } from '../network/embedding.js';
import { focalLoss } from '../network/losses.js';
import { add, constant, multiply, relu, reshape, rowsOf } from '../network/operations.js';
import { type Matrix, randomWeights, type Tape, zeroWeights } from '../network/tape.js';
import type { Parameters } from '../network/training.js';
import { EDGE } from './edges.js';
import { READER_VIEWS } from './page-graph.js';

const WIDTH = 16;
const LAYERS = 2;
/** The paper's θ: how much of a node's own features each layer gets again. */
const INITIAL_SHARE = 0.5;
const FOCUS = 2;
const VIEW_DROPOUT = { words: 0.3, shape: 0.1, label: 0.4, names: 0.6, look: 0.5, title: 0.2, place: 0.4 };
const NAMING_DROPOUT = 0.5;
const DROPOUT: BagDropout = { features: 0.2, bags: READER_VIEWS.map((view) => VIEW_DROPOUT[view]) };

/**
 * A field's own name is a clue on every site. For each leaf and class: how well its label names the field, how well
 * its markup does, and whether no leaf has a better label or an earlier one as good.
 */
export const NAMING_CLUES = 3;

export interface ReaderInput {
  bags: WeightedBags;
  edges: TypedEdges;
  leafCount: number;
  /** Leaves × classes × `NAMING_CLUES`. */
  naming: Float32Array;
}

export interface ReaderNetwork extends Parameters {
  /** False is for measuring what the edges add. */
  usesEdges: boolean;
}

/** Class 0 is "no field". */
export function newReaderNetwork(rows: number, classes: number, usesEdges: boolean, random: Random): ReaderNetwork {
  const edgeTypes = Object.keys(EDGE).length;
  const weights: Record<string, Matrix> = {
    output: randomWeights(WIDTH, classes, random),
    hidden: randomWeights(WIDTH, classes, random),
    outputBias: zeroWeights(1, classes),
    naming: zeroWeights(NAMING_CLUES, 1),
  };
  // Nearly every node is no field, and a label that names a field is good evidence before any training.
  weights.outputBias.values[0] = 4;
  weights.naming.values.set([2, 1, 1.5]);
  for (let layer = 0; layer < LAYERS; layer++) {
    weights[`message${layer}`] = randomWeights(WIDTH, WIDTH, random);
    weights[`ends${layer}`] = randomWeights(WIDTH, 2, random);
    weights[`typeScores${layer}`] = zeroWeights(edgeTypes, 1);
    weights[`typeGates${layer}`] = randomWeights(edgeTypes, WIDTH, random);
  }
  const values = Float32Array.from({ length: rows * WIDTH }, () => (random() - 0.5) / 100);
  return { usesEdges, embeddings: { width: WIDTH, values }, weights };
}

/** One row of logits a leaf. */
export function runReader(tape: Tape, { embeddings, weights, usesEdges }: ReaderNetwork, input: ReaderInput): Matrix {
  const initial = embed(tape, embeddings, input.bags, DROPOUT);
  let nodes = relu(tape, initial);
  for (let layer = 0; usesEdges && layer < LAYERS; layer++) {
    const messages = multiply(tape, nodes, weights[`message${layer}`]);
    const received = attendOverEdges(tape, messages, multiply(tape, nodes, weights[`ends${layer}`]), input.edges, {
      typeScores: weights[`typeScores${layer}`],
      typeGates: weights[`typeGates${layer}`],
    });
    nodes = relu(tape, add(tape, add(tape, nodes, received), initial, INITIAL_SHARE));
  }

  const { leafCount } = input;
  const classes = weights.output.columns;
  const own = multiply(tape, rowsOf(initial, 0, leafCount), weights.output);
  const heard = multiply(tape, rowsOf(nodes, 0, leafCount), weights.hidden);
  const naming = constant(tape, leafCount * classes, NAMING_CLUES, input.naming);
  const random = tape.lesson?.random;
  if (random && random() < NAMING_DROPOUT) naming.values.fill(0);
  const named = reshape(multiply(tape, naming, weights.naming), leafCount, classes);
  return add(tape, add(tape, add(tape, own, heard), named), weights.outputBias);
}

export function readerLoss(tape: Tape, logits: Matrix, classes: Int8Array, classWeights: readonly number[]): number {
  return focalLoss(tape, logits, classes, classWeights, FOCUS);
}
