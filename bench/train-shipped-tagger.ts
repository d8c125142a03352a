import writeFileAtomic from 'write-file-atomic';
import { withProgress } from '../dist/cli/progress.js';
import { seededRandom } from '../dist/domain/random.js';
import { buildDictionary } from '../dist/ner/dictionary.js';
import { encodeModel, SHIPPED_MODEL } from '../dist/ner/model-file.js';
import { trainModel } from '../dist/ner/train.js';
import { augmenter } from './training/augment.js';
import { assignClusters } from './training/clusters.js';
import { labelledSources, readPassages } from './training/labelled.js';
import { collectWords } from './training/words.js';

/** Each copy of the labelled text comes with variants of its own, so that made-up names are seldom seen twice. */
const COPIES = 4;
const PASSES = 4;

const [dataFolder] = process.argv.slice(2);
if (dataFolder === undefined) {
  console.error('Usage: npm run train -- DIR');
  process.exit(2);
}

const random = seededRandom(1);
const { own, loose } = labelledSources(dataFolder);
const passages = readPassages(dataFolder);
const words = collectWords(dataFolder);
assignClusters(
  words,
  [...passages, ...loose].map(({ text }) => text),
  random,
);
const dictionary = buildDictionary(words);
const variants = augmenter(dataFolder, own, random);
const texts = Array.from({ length: COPIES }, () => [...own, ...loose, ...variants()]).flat();
// Swapped names already teach the model to expect new ones, so misses need no extra cost.
const model = await withProgress((progress) =>
  trainModel(texts, dictionary, { passes: PASSES, missCost: 0, progress }),
);
writeFileAtomic.sync(SHIPPED_MODEL, encodeModel(model));
console.log(`Wrote ${SHIPPED_MODEL}`);
