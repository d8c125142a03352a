import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { SourceResult } from '../../pipeline/source-results.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson } from '../command.js';
import { presentEachSource } from '../each-source.js';
import { encodingOption } from '../option-values.js';
import { type Cell, printTable } from '../output.js';
import { addSettings, givenSettings } from '../settings.js';

interface ModelOptions {
  model?: string;
  encoding?: string;
  alone?: boolean;
}

export function addGraphCommands(program: Command): void {
  const classifying = addCommand(
    program,
    'classify <source...>',
    'label pages with a trained filter; a source is a file, folder, URL or WARC file',
    'classify --model pages.filter saved-pages',
  )
    .option('--model <path>', 'a model made by "train filter" (default: the one in use)')
    .action(classify);
  const reading = addCommand(
    program,
    'read <source...>',
    'find fields on pages with a trained reader; a source is a file, folder, URL or WARC file',
    'read --model hotels.reader saved-pages',
  )
    .option('--model <path>', 'a model made by "train reader" (default: the one in use)')
    .option('--alone', 'read each page by itself, without comparing pages of one template')
    .action(read);
  for (const command of [classifying, reading]) {
    addSettings(command.addOption(encodingOption('the files')), keysOf(FETCH_SETTINGS));
  }
}

async function classify(sources: string[], options: ModelOptions, command: Command): Promise<void> {
  const { settingsInForce } = await import('../../db/saved-settings.js');
  const { classifySources } = await import('../../pipeline/graph-reading.js');
  const { loadFilter } = await import('../../graph/filter/filter.js');
  const settings = settingsInForce(givenSettings(command));
  const filter = loadFilter(modelPath(options.model ?? settings.filterModel, 'filter'));
  await printResults(command, classifySources(filter, sources, settings, options), {
    headers: ['Label', 'Confidence'],
    row: ({ label, confidence }) => [label, confidence.toFixed(2)],
    json: (result) => ({ label: result?.label ?? null, confidence: rounded(result?.confidence ?? 0) }),
  });
}

async function read(sources: string[], options: ModelOptions, command: Command): Promise<void> {
  const { settingsInForce } = await import('../../db/saved-settings.js');
  const { readFieldsOfSources } = await import('../../pipeline/graph-reading.js');
  const { loadReader } = await import('../../graph/reader/reader.js');
  const settings = settingsInForce(givenSettings(command));
  const reader = loadReader(modelPath(options.model ?? settings.readerModel, 'reader'));
  await printResults(command, readFieldsOfSources(reader, sources, settings, options), {
    headers: reader.keys,
    row: (reading) =>
      reader.keys.map((key) => {
        const field = reading.get(key);
        return field && `${field.text.slice(0, 60)}${field.confidence < 0.5 ? ' (?)' : ''}`;
      }),
    json: (reading) => {
      const fields = [...(reading ?? [])];
      return {
        records: fields.length === 0 ? [] : [Object.fromEntries(fields.map(([key, { text }]) => [key, text]))],
        confidence: Object.fromEntries(fields.map(([key, { confidence }]) => [key, rounded(confidence)])),
      };
    },
  });
}

function modelPath(path: string | null, kind: string): string {
  if (path !== null) return path;
  throw new ToposcoutError(
    'invalid',
    `No ${kind} is in use. Give --model, or make one with "toposcout train ${kind}".`,
  );
}

function rounded(share: number): number {
  return Math.round(share * 1000) / 1000;
}

interface Columns<Result> {
  headers: readonly string[];
  row(result: Result): Cell[];
  json(result: Result | null): object;
}

async function printResults<Result>(
  command: Command,
  items: AsyncIterable<SourceResult<Result>>,
  { headers, row, json }: Columns<Result>,
): Promise<void> {
  const rows: Cell[][] = [];
  await presentEachSource(command, items, { json, show: (source, result) => rows.push([source, ...row(result)]) });
  if (!wantsJson(command)) printTable(['Source', ...headers], rows);
}
