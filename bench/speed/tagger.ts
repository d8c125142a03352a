import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readCorpus } from '../../dist/ner/corpus.js';
import { readModel, SHIPPED_MODEL } from '../../dist/ner/model-file.js';
import { CrfTagger } from '../../dist/ner/tagger.js';
import type { Measurement } from '../main.js';
import { characterFeatures, trainCrfsuite, wordFeatures } from '../support/crfsuite.js';
import { bestCpuSeconds, cpuSeconds, printFigure } from '../timing.js';
import { writtenSentences } from '../training/labelled.js';

const CHARACTERS = 150_000;
const CRFSUITE_TRAINING_SENTENCES = 600;

const measure: Measurement = async (dataFolder) => {
  const load = (): CrfTagger => new CrfTagger(readModel(SHIPPED_MODEL).model, '');
  printFigure('Model size', statSync(SHIPPED_MODEL).size / 1e6, 'MB');
  printFigure('Model load, first time', await cpuSeconds(load), 'CPU s');

  const sentences = dataFolder ? readCorpus(join(dataFolder, 'places', 'open.train.jsonl')) : writtenSentences();
  const texts: string[] = [];
  let characters = 0;
  while (characters < CHARACTERS) {
    const { text } = sentences[texts.length % sentences.length];
    texts.push(text);
    characters += text.length;
  }
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-bench-'));
  const training = sentences.slice(0, CRFSUITE_TRAINING_SENTENCES);
  const byCharacters = trainCrfsuite(training, join(folder, 'characters.model'));
  const byWords = trainCrfsuite(training, join(folder, 'words.model'), wordFeatures);
  const tagger = load();
  const seconds = await bestCpuSeconds({
    ours: () => texts.map((text) => tagger.tag(text)),
    words: () => texts.map((text) => byWords.tag(wordFeatures(text))),
    characters: () => texts.map((text) => byCharacters.tag(characterFeatures(text))),
  });
  rmSync(folder, { recursive: true });
  printFigure('toposcout, with words, confidence and types', characters / seconds.ours, 'characters per CPU s');
  for (const kind of ['words', 'characters'] as const) {
    const label = kind === 'words' ? 'character and word features' : 'character features alone';
    printFigure(`crfsuite, with ${label}`, characters / seconds[kind], 'characters per CPU s');
    printFigure('  toposcout is faster by', seconds[kind] / seconds.ours, '×');
  }
};

export default measure;
