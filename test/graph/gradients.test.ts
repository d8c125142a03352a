import { expect, test } from 'vitest';
import { seededRandom } from '../../src/domain/random.js';
import { Vocabulary } from '../../src/graph/features/vocabulary.js';
import { filterInputOf } from '../../src/graph/filter/filter.js';
import { FILTER_GRAPHS, filterLoss, newFilterNetwork, runFilter } from '../../src/graph/filter/network.js';
import { filterGraphOf } from '../../src/graph/filter/page-graph.js';
import { Tape, zeroWeights } from '../../src/graph/network/tape.js';
import { type Parameters, train } from '../../src/graph/network/training.js';
import { fieldNamesOf, namingOf } from '../../src/graph/reader/naming.js';
import { newReaderNetwork, readerLoss, runReader } from '../../src/graph/reader/network.js';
import { readerGraphOf } from '../../src/graph/reader/page-graph.js';
import { Page } from '../../src/page/page.js';
import { DIRECTORIES, entryOf } from '../support/directory-pages.js';

const page = new Page('http://example.org/a/1', DIRECTORIES.table(entryOf(1)));
const STEP = 1e-5;

/** Compares the gradient of every weight, and of a sample of the embeddings, with finite differences. */
function checkGradients({ embeddings, weights }: Parameters, lossOf: (tape: Tape) => number, unused: string[] = []) {
  const random = seededRandom(5);
  embeddings.values.set(embeddings.values.map(() => random() - 0.5));
  // Weights that start at zero would sit on the kinks of the rectifiers.
  for (const { values } of Object.values(weights)) values.set(values.map((value) => value + (random() - 0.5) / 10));
  // The same seed hides the same units in every pass, so dropout is checked too.
  const tapeWith = (embeddingRate: number) => new Tape({ random: seededRandom(3), embeddingRate });
  const slopeAt = (values: Float32Array | Float64Array, at: number) => {
    const original = values[at];
    const [above, below] = [STEP, -STEP].map((step) => {
      values[at] = original + step;
      return { value: values[at], loss: lossOf(tapeWith(0)) };
    });
    values[at] = original;
    return (above.loss - below.loss) / (above.value - below.value);
  };

  const before = embeddings.values.slice();
  const tape = tapeWith(1);
  lossOf(tape);
  tape.backward();
  const moved = before.map((value, at) => value - embeddings.values[at]);
  embeddings.values.set(before);

  for (const [name, { values, gradient }] of Object.entries(weights)) {
    expect(gradient.some(Boolean), `${name} is learnt`).toBe(!unused.includes(name));
    for (const at of values.keys()) expect(gradient[at], `${name}[${at}]`).toBeCloseTo(slopeAt(values, at), 5);
  }
  expect(moved.filter(Boolean).length).toBeGreaterThan(500);
  for (let at = 0; at < moved.length; at += 37) expect(moved[at]).toBeCloseTo(slopeAt(embeddings.values, at), 4);
}

const UNUSED = { both: [], meaning: [], structure: ['query', 'key'], none: ['query', 'key', 'first', 'second'] };

test.each(FILTER_GRAPHS)("the filter's gradients match finite differences with graphs: %s", (graphs) => {
  const graph = filterGraphOf(page);
  const vocabulary = Vocabulary.of([graph.bags, graph.bags]);
  const network = newFilterNetwork(vocabulary.buckets.length, 3, graphs, seededRandom(1));
  const input = filterInputOf(vocabulary, graph);
  checkGradients(network, (tape) => filterLoss(tape, runFilter(tape, network, input), 1), UNUSED[graphs]);
});

test("the reader's gradients match finite differences", () => {
  const { bags, edges, leaves, clues } = readerGraphOf(page);
  const vocabulary = Vocabulary.of([bags, bags]);
  const network = newReaderNetwork(vocabulary.buckets.length, 3, true, seededRandom(1));
  const naming = namingOf(clues, [fieldNamesOf(['地址']), fieldNamesOf(['facts'])]);
  const input = { bags: vocabulary.weigh(bags), edges, naming, leafCount: leaves.length };
  const classes = Int8Array.from(leaves, (_, at) => at % 3);
  checkGradients(network, (tape) => readerLoss(tape, runReader(tape, network, input), classes, [0.2, 1, 1]));
});

test('training stops once the held-back score stops rising, and goes back to its best round', () => {
  const weight = zeroWeights(1, 1);
  const seen: number[] = [];
  const course = {
    examples: [0],
    learn: (tape: Tape) => tape.record(() => weight.gradient.fill(-1)),
    score: () => [1, 3, 2, 2, 9][seen.push(weight.values[0]) - 1],
  };
  const schedule = {
    rounds: 9,
    examplesPerRound: 1,
    examplesPerUpdate: 1,
    patience: 2,
    weightRate: 1,
    embeddingRate: 0,
  };
  const parameters = { embeddings: { width: 4, values: new Float32Array() }, weights: { weight } };
  expect(train(parameters, course, schedule, seededRandom(1))).toBe(4);
  expect(weight.values[0]).toBe(seen[1]);
  expect(seen[3]).toBeGreaterThan(seen[1]);
});
