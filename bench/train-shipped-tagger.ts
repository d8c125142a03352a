import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withProgress } from '../dist/cli/progress.js';
import { readCorpus } from '../dist/ner/corpus.js';
import { buildDictionary } from '../dist/ner/dictionary.js';
import { encodeModel, SHIPPED_MODEL } from '../dist/ner/model-file.js';
import { trainModel } from '../dist/ner/train.js';
import { collectWords } from './training/words.js';

const [dataFolder] = process.argv.slice(2);
if (dataFolder === undefined) {
  console.error('Usage: npm run train -- DIR');
  process.exit(2);
}
const dictionary = buildDictionary(collectWords(dataFolder));
const texts = [
  ...readCorpus(join(dataFolder, 'places', 'open.train.jsonl')),
  ...readCorpus(join(dataFolder, 'places', 'uner-gsdsimp.train.jsonl'), { loose: true }),
];
const model = await withProgress((progress) => trainModel(texts, dictionary, { progress }));
writeFileSync(SHIPPED_MODEL, encodeModel(model));
