import { accessSync, constants, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ToposcoutError } from '../domain/errors.js';
import type { Progress } from '../domain/progress.js';
import { labelledSpans, type RawSpan, readCorpus } from './corpus.js';
import type { LabelledSpan, LabelledText } from './labels.js';
import { weightsOf } from './model.js';
import { encodeModel, readModel, SHIPPED_MODEL } from './model-file.js';
import { judge, type Scores, scoresOf } from './score.js';
import { CrfTagger, type Tagger } from './tagger.js';
import { trainModel } from './train.js';

interface TaggerTraining {
  /** JSON Lines or CoNLL files in the convention that the model is to learn. */
  files?: readonly string[];
  /** Files in another convention, which join chains of names or call hotels and schools organisations. */
  looseFiles?: readonly string[];
  /** Sentences of which only the given spans are known, as review decisions give them. */
  partlyLabelled?: readonly { text: string; spans: readonly RawSpan[] }[];
  /** Go on from the base model's weights. Without it, only that model's dictionary is used. */
  extend?: boolean;
  /** The shipped model unless given. */
  baseModel?: string | null;
  testFile?: string;
  passes?: number;
  encoding?: string;
  out: string;
}

interface TaggerTrainingReport {
  model: string;
  sentences: number;
  names: number;
  /** On the test file, if one was given. */
  scores: Scores | null;
}

/** Trains a place-name model and writes it to `out`. All input is checked before the work starts. */
export function trainTagger(training: TaggerTraining, progress?: Progress): TaggerTrainingReport {
  const {
    files = [],
    looseFiles = [],
    partlyLabelled = [],
    extend = false,
    testFile,
    passes,
    encoding,
    out,
  } = training;
  checkOutput(out, [...files, ...looseFiles, testFile ?? SHIPPED_MODEL, SHIPPED_MODEL]);
  const base = readModel(training.baseModel ?? SHIPPED_MODEL);
  const baseTagger = new CrfTagger(base.model, base.version);
  const texts = [
    ...files.flatMap((file) => readCorpus(file, { encoding })),
    ...looseFiles.flatMap((file) => readCorpus(file, { encoding, loose: true })),
    ...partlyLabelled.map(({ text, spans }) => withUnknownNames({ text, spans: labelledSpans(spans) }, baseTagger)),
  ];
  const tests = testFile === undefined ? null : readCorpus(testFile, { encoding });
  const names = texts.flatMap(({ spans }) => spans).filter(({ kind }) => kind === 'place' || kind === 'chain').length;
  if (texts.length === 0 || (names === 0 && !extend)) {
    throw new ToposcoutError(
      'invalid',
      'There is no place name to learn from. Give sentences with PLACE or LOC labels.',
    );
  }
  const start = extend ? weightsOf(base.model) : undefined;
  const model = trainModel(texts, base.model.dictionary, { passes, start, progress });
  writeFileAtomic.sync(out, encodeModel(model));
  const tagger = new CrfTagger(model, '');
  return {
    model: out,
    sentences: texts.length,
    names,
    scores: tests && scoresOf(tests.map((test) => judge(tagger, test))),
  };
}

function checkOutput(out: string, inputs: readonly string[]): void {
  if (inputs.some((input) => resolve(input) === resolve(out))) {
    throw new ToposcoutError('invalid', `${out} is an input, and would be overwritten. Give --out another path.`);
  }
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ToposcoutError('invalid', `${out} is a folder. Give --out a file's path.`);
  }
  accessSync(dirname(resolve(out)), constants.W_OK);
}

/**
 * For a text whose names are not all labelled. Known names alone would teach a model that everything is a name, so
 * the rest is taken as `tagger` reads it: no name where it finds none, and unknown where it finds one.
 */
function withUnknownNames({ text, spans }: LabelledText, tagger: Tagger): LabelledText {
  const guesses = tagger.tag(text).map(({ start, end }): LabelledSpan => ({ start, end, kind: 'unsure' }));
  return { text, spans: [...guesses, ...spans] };
}
