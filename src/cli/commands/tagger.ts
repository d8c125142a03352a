import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import { PLACE_TYPE_LABELS } from '../../domain/place.js';
import type { ReviewedSentence } from '../../review/training-data.js';
import { resolveSettings } from '../../settings/settings.js';
import { addCommand, wantsJson } from '../command.js';
import { inputLines } from '../input-lines.js';
import { encodingOption, positiveInteger } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { withProgress } from '../progress.js';
import { givenSettings } from '../settings.js';

export function addTagCommand(program: Command): void {
  addCommand(
    program,
    'tag [text]',
    'find the place names in a text, or in each line of standard input',
    'tag "仙林宾馆位于南京市栖霞区文苑路1号"',
  )
    .option('--model <path>', 'a model made by "train tagger" (default: the shipped one)')
    .addOption(encodingOption('standard input'))
    .action(tag);
}

export function addTaggerTrainingCommand(train: Command): void {
  addCommand(
    train,
    'tagger [file...]',
    'train a place-name model on JSON Lines or CoNLL files, or on your review decisions',
    'train tagger sentences.jsonl --test held-out.jsonl --out my.model',
    'train tagger --reviews --out my.model',
  )
    .requiredOption('--out <path>', 'where to write the model')
    .option('--test <file>', 'report precision, recall and F1 on this file')
    .option('--loose <file...>', 'files that join chains of names, or call hotels and schools organisations')
    .option('--reviews', 'also learn from the names that you accepted, or rejected as no place')
    .option('--extend', 'go on from the model in use instead of from nothing (the default without files)')
    .option('--passes <n>', 'passes over the sentences (default: 8)', positiveInteger)
    .addOption(encodingOption('the files'))
    .action(trainTaggerModel);
}

async function tag(
  text: string | undefined,
  options: { model?: string; encoding?: string },
  command: Command,
): Promise<void> {
  const { loadTagger } = await import('../../ner/tagger.js');
  const tagger = loadTagger(options.model ?? givenSettings(command).taggerModel);
  const lines = await inputLines(text, options.encoding);
  if (wantsJson(command)) {
    for (const line of lines) printJson({ places: tagger.tag(line) });
    return;
  }
  const rows = lines.flatMap((line, index) =>
    tagger
      .tag(line)
      .map(({ name, type, confidence }) => [index + 1, name, type && PLACE_TYPE_LABELS[type], confidence.toFixed(2)]),
  );
  if (rows.length === 0) note('No place names found.');
  else printTable(['Line', 'Name', 'Type', 'Confidence'], rows);
}

interface TrainOptions {
  out: string;
  test?: string;
  loose?: string[];
  reviews?: boolean;
  extend?: boolean;
  passes?: number;
  encoding?: string;
}

async function trainTaggerModel(files: string[], options: TrainOptions, command: Command): Promise<void> {
  const { out, test, loose = [], reviews, passes, encoding } = options;
  const hasFiles = files.length + loose.length > 0;
  if (!hasFiles && !reviews) throw new ToposcoutError('invalid', 'Give a file of labelled sentences, or --reviews.');
  const { trainTagger } = await import('../../ner/train-tagger.js');
  const training = {
    files,
    looseFiles: loose,
    partlyLabelled: reviews ? await reviewedSentences(command) : [],
    extend: options.extend || !hasFiles,
    baseModel: givenSettings(command).taggerModel,
    testFile: test,
    passes,
    encoding,
    out,
  };
  const report = await withProgress((progress) => trainTagger(training, progress));
  if (wantsJson(command)) return printJson(report);
  printLine(`Trained on ${report.sentences} sentences with ${report.names} names, and wrote ${out}.`);
  if (report.scores) {
    const { precision, recall, f1 } = report.scores;
    printTable(
      ['Test file', 'Precision', 'Recall', 'F1'],
      [[test, ...[precision, recall, f1].map((share) => share.toFixed(3))]],
    );
  }
  printLine(`Try it with "toposcout tag --model ${out}"; other commands take it as --tagger-model.`);
}

/** Opens the database without a workspace, which would fill an empty gazetteer for nothing. */
async function reviewedSentences(command: Command): Promise<ReviewedSentence[]> {
  const { openDatabase } = await import('../../db/database.js');
  const { labelledSentences } = await import('../../review/training-data.js');
  const path = resolveSettings(givenSettings(command)).db;
  const db = existsSync(path) ? openDatabase(path) : null;
  const sentences = db ? labelledSentences(db) : [];
  db?.close();
  if (sentences.length > 0) return sentences;
  throw new ToposcoutError('not-found', `${path} holds no decisions to learn from. Review some candidates first.`);
}
