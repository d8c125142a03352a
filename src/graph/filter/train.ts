import { ToposcoutError } from '../../domain/errors.js';
import { seededRandom } from '../../domain/random.js';
import {
  type FilterExample,
  holdBack,
  mapPages,
  type Scores,
  Tally,
  type TrainingOptions,
  type TrainingReport,
} from '../examples.js';
import { Vocabulary } from '../features/vocabulary.js';
import { encodeModel, versionOf } from '../model-file.js';
import { Tape } from '../network/tape.js';
import { type Schedule, train } from '../network/training.js';
import { type Calibration, calibrationOf } from './calibration.js';
import { filterInputOf, MAX_LABELS, PageFilter } from './filter.js';
import { type FilterGraphs, type FilterInput, filterLoss, newFilterNetwork, runFilter } from './network.js';
import { filterGraphOf } from './page-graph.js';

export const MAX_FILTER_EXAMPLES = 50_000;
const MIN_PAGES_PER_LABEL = 5;
const HELD_BACK_SHARE = 0.2;
/** More would sharpen the report a little, and be missed in training. */
const MAX_HELD_BACK = 250;
/** A small set is gone through several times a round. */
const MIN_EXAMPLES_PER_ROUND = 300;

interface FilterTrainingOptions extends TrainingOptions {
  /** Scored on the same held-back pages. */
  current?: PageFilter | null;
  graphs?: FilterGraphs;
}

interface TrainedFilter {
  filter: PageFilter;
  /** The model file's content. */
  bytes: Buffer;
  report: TrainingReport;
}

interface Lesson {
  input: FilterInput;
  label: number;
}

export async function trainFilter(
  examples: readonly FilterExample[],
  { seed = 1, progress, current = null, graphs = 'both' }: FilterTrainingOptions = {},
): Promise<TrainedFilter> {
  checkExamples(examples);
  const { results: pages, skipped } = await mapPages(
    examples,
    (page, example) => ({ ...example, graph: filterGraphOf(page) }),
    progress,
  );
  const labels = checkExamples(pages);
  const share = Math.min(HELD_BACK_SHARE, MAX_HELD_BACK / pages.length);
  const splits = labels.map((label) =>
    holdBack(
      pages.filter((page) => page.label === label),
      share,
    ),
  );
  const training = splits.flatMap((split) => split.training);
  const heldBack = splits.flatMap((split) => split.heldBack);

  const random = seededRandom(seed);
  const vocabulary = Vocabulary.of(training.map(({ graph }) => graph.bags));
  const network = newFilterNetwork(vocabulary.buckets.length, labels.length, graphs, random);
  const [lessons, checks] = [training, heldBack].map((part) =>
    part.map(({ graph, label }): Lesson => ({ input: filterInputOf(vocabulary, graph), label: labels.indexOf(label) })),
  );
  const calibrate = (): Calibration =>
    calibrationOf(checks.map(({ input, label }) => ({ logits: runFilter(new Tape(), network, input).logits, label })));
  const course = {
    examples: lessons,
    learn: (tape: Tape, { input, label }: Lesson): number => filterLoss(tape, runFilter(tape, network, input), label),
    score: (): number => -calibrate().error,
  };
  const rounds = train(network, course, scheduleFor(lessons.length), random, progress);
  const { scale } = calibrate();
  for (const { values } of [network.weights.output, network.weights.outputBias])
    values.set(values.map((value) => value * scale));

  const model = { header: { labels, graphs }, vocabulary, network };
  const bytes = encodeModel('filter', model);
  const filter = new PageFilter(model, versionOf(bytes));
  const scores = await scoreFilter(filter, heldBack);
  const currentScores = current && (await scoreFilter(current, heldBack));
  const report = { trainedOn: training.length, heldBack: heldBack.length, skipped, rounds, scores, currentScores };
  return { filter, bytes, report };
}

function scheduleFor(exampleCount: number): Schedule {
  return {
    rounds: 8,
    examplesPerRound: Math.max(MIN_EXAMPLES_PER_ROUND, exampleCount),
    examplesPerUpdate: 16,
    patience: 5,
    weightRate: 0.003,
    embeddingRate: 0.7,
  };
}

/** Returns the labels. */
function checkExamples(examples: readonly FilterExample[]): string[] {
  if (examples.length > MAX_FILTER_EXAMPLES) {
    throw new ToposcoutError('limit', `A filter learns from at most ${MAX_FILTER_EXAMPLES} pages. Give a sample.`);
  }
  const counts = new Map<string, number>();
  for (const { label } of examples) counts.set(label, (counts.get(label) ?? 0) + 1);
  if (counts.size > MAX_LABELS) {
    throw new ToposcoutError('limit', `There are ${counts.size} labels; a filter takes ${MAX_LABELS}. Merge some.`);
  }
  const need = `A filter needs two or more labels, each with at least ${MIN_PAGES_PER_LABEL} readable pages`;
  const scarce = [...counts].find(([, count]) => count < MIN_PAGES_PER_LABEL);
  if (scarce) throw new ToposcoutError('invalid', `${need}, but "${scarce[0]}" has ${scarce[1]}. Add examples.`);
  if (counts.size < 2) {
    const found = counts.size === 0 ? 'there are no examples' : `all are "${examples[0].label}"`;
    throw new ToposcoutError('invalid', `${need}, but ${found}. Add examples.`);
  }
  return [...counts.keys()].sort();
}

export async function scoreFilter(filter: PageFilter, examples: readonly FilterExample[]): Promise<Scores> {
  const { results } = await mapPages(examples, (page, { label }) => ({ label, answer: filter.classify(page).label }));
  const tallies = new Map(results.map(({ label }) => [label, new Tally()]));
  for (const { label, answer } of results) {
    (tallies.get(label) as Tally)[answer === label ? 'right' : 'missed']++;
    const mistaken = tallies.get(answer);
    if (mistaken && answer !== label) mistaken.wrong++;
  }
  return {
    overall: results.filter(({ label, answer }) => label === answer).length / Math.max(1, results.length),
    f1: Object.fromEntries([...tallies].map(([label, { f1 }]) => [label, f1])),
  };
}
