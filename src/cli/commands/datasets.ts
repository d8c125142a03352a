import { type Command, InvalidArgumentError } from 'commander';
import { FACETS } from '../../datasets/profile.js';
import type { DatasetQuery, DatasetResults, StoredDataset } from '../../datasets/search.js';
import type { Wgs84Box } from '../../domain/location.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { SEARCH_FLAG_SETTINGS } from '../../settings/search.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, positiveInteger, wantsJson, withWorkspace } from '../command.js';
import { withInterrupt } from '../interrupt.js';
import { printJson, printLine, printTable } from '../output.js';
import { withRunProgress } from '../run-output.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';

const MAX_TITLE_SHOWN = 50;
const FACET_VALUES_SHOWN = 6;

export function addDatasetCommands(program: Command): void {
  const discovering = addCommand(
    program,
    'discover <keyword...>',
    'search the web for data sets on a subject, and store their profiles',
    'discover 冰川',
    'discover "glacial lake" --filter datasets.filter --reader datasets.reader',
  )
    .option('--filter <path>', 'a filter trained on data-set pages, in place of the built-in cues')
    .option('--reader <path>', 'a reader trained on data-set pages, for fields that the markup lacks')
    .action(discoverDatasets);
  addSettings(discovering.optionsGroup('Searching:'), keysOf(SEARCH_FLAG_SETTINGS));
  addSettings(discovering.optionsGroup('Crawling:'), ['depth', 'maxPages', 'concurrency', ...keysOf(FETCH_SETTINGS)]);
  addSettings(discovering.optionsGroup('Reading:'), ['lexicons', 'taggerModel']);

  const searching = addCommand(
    program,
    'datasets [text...]',
    'search the data sets that "discover" found, by text, facet and area',
    'datasets 冰川 --place 甘肃省 --format CSV',
    'datasets --bbox 92,39,96,42',
  )
    .option('--bbox <west,south,east,north>', 'only those that touch this box, in WGS-84', boxOf)
    .option('--limit <n>', 'the most to list (default: 50)', positiveInteger)
    .action(listDatasets);
  for (const facet of FACETS) {
    const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
    searching.option(`--${facet} <value>`, `only those with this ${facet}`, repeated);
  }
}

async function discoverDatasets(
  words: string[],
  models: { filter?: string; reader?: string },
  command: Command,
): Promise<void> {
  const { discover, keywordOf } = await import('../../pipeline/discover.js');
  const keyword = keywordOf(words.join(' '));
  const { datasets, ...summary } = await withWorkspace(command, (workspace) =>
    withInterrupt((signal) =>
      withRunProgress(signal, (options) => discover(workspace, keyword, { ...models, ...options })),
    ),
  );
  if (wantsJson(command)) {
    for (const dataset of datasets) printJson(dataset);
    printJson({ ...summary, datasets: datasets.length });
    return;
  }
  const { run, isComplete, pages } = summary;
  if (datasets.length > 0) printDatasets(datasets);
  const counts = `${pages.fetched} pages read, ${pages.failed} failed, ${pages.refused} refused`;
  printLine(`Run ${run}${isComplete ? '' : ' (stopped)'}: ${counts}; ${datasets.length} data sets.`);
  if (datasets.length > 0) printLine('Next: toposcout datasets');
  else if (pages.fetched + pages.failed + pages.refused > 0) printLine(`See why: toposcout runs ${run} --pages`);
  else if (isComplete) printLine('The search found no page. Try another keyword or another --provider.');
}

async function listDatasets(
  words: string[],
  { bbox, limit, ...facets }: Pick<DatasetQuery, 'bbox' | 'limit'> & DatasetQuery['facets'],
  command: Command,
): Promise<void> {
  const { searchDatasets } = await import('../../datasets/search.js');
  const results = await withDatabase(command, (db) =>
    searchDatasets(db, { text: words.join(' '), facets, bbox, limit }),
  );
  if (wantsJson(command)) for (const dataset of results.items) printJson(dataset);
  else if (results.total === 0) printLine('No data set matches. Find more with: toposcout discover KEYWORD');
  else printResults(results);
}

function printResults({ total, items, facets }: DatasetResults): void {
  printDatasets(items);
  printLine();
  printLine(`${items.length} of ${total} shown. Narrow them with:`);
  for (const facet of FACETS) {
    const values = facets[facet].slice(0, FACET_VALUES_SHOWN).map(({ value, count }) => `${value} (${count})`);
    if (values.length > 0) printLine(`  --${facet}  ${values.join(', ')}`);
  }
}

function printDatasets(datasets: readonly StoredDataset[]): void {
  printTable(
    ['Title', 'Published', 'Places', 'Formats', 'Page'],
    datasets.map(({ title, publishedAt, places, downloads, url }) => [
      title.length > MAX_TITLE_SHOWN ? `${title.slice(0, MAX_TITLE_SHOWN)}…` : title,
      publishedAt,
      places
        .slice(0, 3)
        .map(({ name }) => name)
        .join('、'),
      [...new Set(downloads.flatMap(({ format }) => format ?? []))].join(' '),
      url,
    ]),
  );
}

function boxOf(text: string): Wgs84Box {
  const numbers = text.split(/[,，]/).map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  const isValid = numbers.length === 4 && numbers.every((number, at) => Math.abs(number) <= (at % 2 === 0 ? 180 : 90));
  if (!isValid) throw new InvalidArgumentError('Give west,south,east,north in degrees, such as 92,39,96,42.');
  return numbers as Wgs84Box;
}
