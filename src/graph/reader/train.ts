import { seededRandom } from '../../domain/random.js';
import {
  holdBack,
  inLotOrder,
  mapPages,
  type ReaderExample,
  type Scores,
  Tally,
  type TrainingOptions,
  type TrainingReport,
} from '../examples.js';
import { Vocabulary } from '../features/vocabulary.js';
import { encodeModel, versionOf } from '../model-file.js';
import { Tape } from '../network/tape.js';
import { type Schedule, train } from '../network/training.js';
import { fieldNamesOf, labelsOfKeys } from './naming.js';
import { newReaderNetwork, readerLoss, runReader } from './network.js';
import { MAX_LABELS_PER_FIELD, PageReader } from './reader.js';
import { checkEnough, extentOf, keysOf, type StudiedPage, study, valuesOf } from './study.js';
import { valueKey } from './values.js';

/** Of more pages a sample is taken: pages of one template soon stop teaching anything new. */
export const MAX_READER_EXAMPLES = 2_000;
const HELD_BACK_SHARE = 0.15;
/** Against 1 for a field's nodes, of which a page has very few. */
const NO_FIELD_WEIGHT = 0.2;

interface ReaderTrainingOptions extends TrainingOptions {
  /** Scored on the same held-back pages. */
  current?: PageReader | null;
  /** A folder of word lists that extend the shipped ones. */
  lexicons?: string | null;
  usesEdges?: boolean;
}

export interface TrainedReader {
  reader: PageReader;
  /** The model file's content. */
  bytes: Buffer;
  report: TrainingReport & {
    /** For each field, on how many pages its given text was not found. */
    notFound: Record<string, number>;
  };
}

export async function trainReader(
  examples: readonly ReaderExample[],
  { seed = 1, progress, current = null, lexicons = null, usesEdges = true }: ReaderTrainingOptions = {},
): Promise<TrainedReader> {
  const sample = inLotOrder(examples).slice(0, MAX_READER_EXAMPLES);
  const keys = keysOf(sample);
  const labels = labelsOfKeys(keys, lexicons).map((spellings) => spellings.slice(0, MAX_LABELS_PER_FIELD));
  const names = labels.map(fieldNamesOf);
  const { results: pages, skipped } = await mapPages(
    sample,
    (page, example) => study(page, example, keys, names),
    progress,
  );
  checkEnough(pages, keys);
  const { training, heldBack } = holdBack(pages, HELD_BACK_SHARE);

  const random = seededRandom(seed);
  const vocabulary = Vocabulary.of(training.map(({ bags }) => bags));
  const network = newReaderNetwork(vocabulary.buckets.length, keys.length + 1, usesEdges, random);
  const classWeights = [NO_FIELD_WEIGHT, ...keys.map(() => 1)];
  const lossOf = (tape: Tape, { bags, edges, naming, classes }: StudiedPage): number => {
    const input = { bags: vocabulary.weigh(bags), edges, naming, leafCount: classes.length };
    return readerLoss(tape, runReader(tape, network, input), classes, classWeights);
  };
  const score = (): number => -heldBack.reduce((sum, page) => sum + lossOf(new Tape(), page), 0);
  const rounds = train(
    network,
    { examples: training, learn: lossOf, score },
    scheduleFor(training.length),
    random,
    progress,
  );

  const fields = keys.map((key, field) => ({ key, labels: labels[field], extent: extentOf(pages, field) }));
  const model = { header: { fields, usesEdges }, vocabulary, network };
  const bytes = encodeModel('reader', model);
  const reader = new PageReader(model, versionOf(bytes));
  const missesOf = (field: number): number => pages.filter(({ extents }) => extents[field] === 'not-found').length;
  const report = {
    trainedOn: training.length,
    heldBack: heldBack.length,
    skipped,
    rounds,
    scores: await scoreReader(reader, heldBack, keys),
    currentScores: current && (await scoreReader(current, heldBack, keys)),
    notFound: Object.fromEntries(keys.map((key, field) => [key, missesOf(field)])),
  };
  return { reader, bytes, report };
}

function scheduleFor(pageCount: number): Schedule {
  return {
    rounds: 8,
    examplesPerRound: Math.max(80, Math.ceil(pageCount / 2)),
    examplesPerUpdate: 2,
    patience: 3,
    weightRate: 0.005,
    embeddingRate: 0.1,
  };
}

async function scoreReader(reader: PageReader, examples: readonly ReaderExample[], keys: string[]): Promise<Scores> {
  const tallies = new Map(keys.map((key) => [key, new Tally()]));
  const all = new Tally();
  await mapPages(examples, (page, example) => {
    const reading = reader.read(page);
    for (const [key, tally] of tallies) {
      const [answer, values] = [reading.get(key)?.text, valuesOf(example, key)];
      const isRight = answer !== undefined && values.map(valueKey).includes(valueKey(answer));
      for (const counter of [tally, all]) {
        counter.right += Number(isRight);
        counter.wrong += Number(!isRight && answer !== undefined);
        counter.missed += Number(!isRight && values.length > 0);
      }
    }
  });
  return { overall: all.f1, f1: Object.fromEntries([...tallies].map(([key, { f1 }]) => [key, f1])) };
}
