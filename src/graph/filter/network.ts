import type { Random } from '../../domain/random.js';
import { attention } from '../network/attention.js';
import { type BagDropout, embed, type WeightedBags } from '../network/embedding.js';
import { focalLoss, sparsityLoss } from '../network/losses.js';
import { add, constant, multiply, relu } from '../network/operations.js';
import { type Matrix, randomWeights, type Tape, zeroWeights } from '../network/tape.js';
import type { Parameters } from '../network/training.js';
import { PAGE_VIEWS } from './page-views.js';

const WIDTH = 16;
const KEY_WIDTH = 4;
/** The paper's λ: the structure graph's share beside the semantic graph. */
const STRUCTURE_SHARE = 0.25;
/** The paper's (1 − α) / α, spread over the nodes. */
const SPARSITY_WEIGHT = 0.25;
const PAGE_DROPOUT: BagDropout = { features: 0.4, bags: PAGE_VIEWS.map(() => 0.1) };
const NODE_DROPOUT: BagDropout = { features: 0.4, bags: [0] };
/** The right label must win by this much, so that pages which are barely right still teach. */
const MARGIN = 3;
const HIDDEN_DROPOUT = 0.1;

/** Which graphs carry messages. Anything but `both` is for measuring what each adds. */
export const FILTER_GRAPHS = ['both', 'structure', 'meaning', 'none'] as const;
export type FilterGraphs = (typeof FILTER_GRAPHS)[number];

export interface FilterInput {
  bags: WeightedBags;
  structure: Float32Array;
}

export interface FilterNetwork extends Parameters {
  graphs: FilterGraphs;
  weights: Record<
    'query' | 'key' | 'first' | 'second' | 'poolQuery' | 'poolBias' | 'hidden' | 'hiddenBias' | 'output' | 'outputBias',
    Matrix
  >;
}

export function newFilterNetwork(rows: number, classes: number, graphs: FilterGraphs, random: Random): FilterNetwork {
  return {
    graphs,
    embeddings: { width: WIDTH, values: Float32Array.from({ length: rows * WIDTH }, () => (random() - 0.5) / 100) },
    weights: {
      query: randomWeights(WIDTH, KEY_WIDTH, random),
      key: randomWeights(WIDTH, KEY_WIDTH, random),
      first: randomWeights(WIDTH, WIDTH, random),
      second: randomWeights(WIDTH, WIDTH, random),
      poolQuery: randomWeights(WIDTH, WIDTH, random),
      poolBias: randomWeights(1, WIDTH, random),
      hidden: randomWeights(WIDTH, WIDTH, random),
      hiddenBias: zeroWeights(1, WIDTH),
      output: randomWeights(WIDTH, classes, random),
      outputBias: zeroWeights(1, classes),
    },
  };
}

interface FilterOutput {
  logits: Matrix;
  semantic: Matrix | null;
}

export function runFilter(tape: Tape, network: FilterNetwork, { bags, structure }: FilterInput): FilterOutput {
  const { weights, graphs } = network;
  const views = PAGE_VIEWS.length;
  let page = embed(tape, network.embeddings, { ...bags, offsets: bags.offsets.subarray(0, views + 1) }, PAGE_DROPOUT);
  let nodes = embed(tape, network.embeddings, { ...bags, offsets: bags.offsets.subarray(views) }, NODE_DROPOUT);
  let semantic: Matrix | null = null;

  if (nodes.rows > 0) {
    if (graphs !== 'none') {
      const structureShare = { both: STRUCTURE_SHARE, structure: 1, meaning: 0 }[graphs];
      let graph = add(
        tape,
        tape.matrix(nodes.rows, nodes.rows),
        constant(tape, nodes.rows, nodes.rows, structure),
        structureShare,
      );
      if (graphs !== 'structure') {
        semantic = semanticGraph(tape, nodes, weights);
        graph = add(tape, graph, semantic, 1 - structureShare);
      }
      // Adding a node to what it receives is the convolution's self-loop.
      const spread = (input: Matrix): Matrix => add(tape, multiply(tape, graph, input), input);
      const first = relu(tape, multiply(tape, spread(nodes), weights.first));
      nodes = add(tape, nodes, spread(multiply(tape, first, weights.second)));
    }
    const query = add(tape, multiply(tape, page, weights.poolQuery), weights.poolBias);
    page = add(tape, page, multiply(tape, attention(tape, query, nodes), nodes));
  }

  const hidden = relu(tape, add(tape, multiply(tape, page, weights.hidden), weights.hiddenBias), HIDDEN_DROPOUT);
  const logits = add(tape, multiply(tape, add(tape, page, hidden), weights.output), weights.outputBias);
  return { logits, semantic };
}

/** Keeps only the attention above an even share. The L1 norm of a whole softmax is constant, and would teach nothing. */
function semanticGraph(tape: Tape, nodes: Matrix, { query, key }: FilterNetwork['weights']): Matrix {
  const shares = attention(tape, multiply(tape, nodes, query), multiply(tape, nodes, key));
  const evenShare = tape.matrix(1, nodes.rows);
  evenShare.values.fill(1 / nodes.rows);
  return relu(tape, add(tape, shares, evenShare, -1));
}

export function filterLoss(tape: Tape, { logits, semantic }: FilterOutput, label: number): number {
  const handicap = tape.matrix(1, logits.columns);
  handicap.values[label] = -MARGIN;
  const crossEntropy = focalLoss(
    tape,
    add(tape, logits, handicap),
    [label],
    new Float64Array(logits.columns).fill(1),
    0,
  );
  return crossEntropy + (semantic ? sparsityLoss(tape, semantic, SPARSITY_WEIGHT / semantic.rows) : 0);
}
