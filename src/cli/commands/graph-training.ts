import type { Command } from 'commander';
import type { TrainingOutcome } from '../../pipeline/graph-training.js';
import { addCommand, wantsJson } from '../command.js';
import { encodingOption, positiveInteger } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { withProgress } from '../progress.js';
import { addSettings, givenSettings } from '../settings.js';

interface Options {
  out: string;
  seed?: number;
  use?: boolean;
  encoding?: string;
}

const MAX_SKIPS_SHOWN = 5;

export function addGraphTrainingCommands(train: Command): void {
  const filter = addCommand(
    train,
    'filter [file]',
    'learn to label pages, from lines of {file, label}, or else from the pages behind your review decisions',
    'train filter --out relevance.filter --use',
    'train filter labelled-pages.jsonl --out pages.filter',
  ).action(async (file: string | undefined, options: Options, command: Command) => {
    const { trainFilterModel } = await import('../../pipeline/graph-training.js');
    const job = { ...options, file: file ?? null };
    const outcome = await withProgress((progress) => trainFilterModel(givenSettings(command), { ...job, progress }));
    report(command, 'filter', outcome);
  });
  const reader = addCommand(
    train,
    'reader [file]',
    'learn to find fields on any site, from lines of {file, fields}, or else from what your site rules read',
    'train reader --out places.reader --use',
    'train reader hotel-pages.jsonl --out hotels.reader',
  ).action(async (file: string | undefined, options: Options, command: Command) => {
    const { trainReaderModel } = await import('../../pipeline/graph-training.js');
    const job = { ...options, file: file ?? null };
    const outcome = await withProgress((progress) => trainReaderModel(givenSettings(command), { ...job, progress }));
    for (const [key, count] of Object.entries(outcome.notFound)) {
      if (count > 0) note(`The text given for "${key}" was not found on ${count} of the pages.`);
    }
    report(command, 'reader', outcome);
  });
  for (const command of [filter, reader]) {
    command
      .requiredOption('--out <path>', 'where to write the model')
      .option('--use', 'use it in runs from now on, unless the current model does better on the held-back pages')
      .option('--seed <n>', 'the same seed and examples give the same model (default: 1)', positiveInteger)
      .addOption(encodingOption('the list'));
  }
  addSettings(filter, ['filterModel']);
  addSettings(reader, ['readerModel', 'lexicons']);
}

function report(command: Command, kind: 'filter' | 'reader', outcome: TrainingOutcome): void {
  const { skipped, scores, currentScores, trainedOn, heldBack, model, inUse } = outcome;
  for (const { source, reason } of skipped.slice(0, MAX_SKIPS_SHOWN)) note(`Skipped ${source}: ${reason}`);
  if (skipped.length > MAX_SKIPS_SHOWN) note(`Skipped ${skipped.length - MAX_SKIPS_SHOWN} more.`);
  if (wantsJson(command)) {
    printJson(outcome);
    return;
  }
  const models = currentScores === null ? [scores] : [scores, currentScores];
  printLine(`Trained on ${trainedOn} pages. On the ${heldBack} held back:`);
  printTable(['', 'new', 'current'].slice(0, models.length + 1), [
    [kind === 'filter' ? 'accuracy' : 'F1', ...models.map(({ overall }) => overall.toFixed(3))],
    ...Object.keys(scores.f1).map((name) => [`F1 of ${name}`, ...models.map(({ f1 }) => f1[name]?.toFixed(3))]),
  ]);
  if (kind === 'reader') printLine('These pages are from the sites trained on; expect less on others.');
  if (inUse) printLine(`Wrote ${model}. Runs use it from now on.`);
  else if (command.opts().use) printLine(`Wrote ${model}, but kept the current ${kind} in use, as it does better.`);
  else printLine(`Wrote ${model}. To use it in runs, train with --use, or set ${kind}Model.`);
}
