import type { Command } from 'commander';
import { FACETS, type Facet } from '../../datasets/profile.js';
import type { DatasetResults, StoredDataset } from '../../datasets/search.js';
import type { Wgs84Box } from '../../domain/location.js';
import { FETCH_SETTINGS } from '../../settings/crawl.js';
import { SEARCH_FLAG_SETTINGS } from '../../settings/search.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted, shorten } from '../describe.js';
import { withInterrupt } from '../interrupt.js';
import { bbox, positiveInteger, repeated } from '../option-values.js';
import { printJson, printLine, printTable } from '../output.js';
import { withRunProgress } from '../run-output.js';
import { addSettings } from '../settings.js';
import { withDatabase } from '../with-database.js';

const MAX_TITLE_SHOWN = 50;
const FACET_VALUES_SHOWN = 6;

type SearchFlags = Partial<Record<Facet | 'within', string[]>> & { bbox?: Wgs84Box; limit?: number };

function flagOf(facet: Facet): string {
  return facet === 'place' ? '--within' : `--${facet}`;
}

export function addDatasetCommands(program: Command): void {
  const discovering = addCommand(
    program,
    'discover <keyword...>',
    'search the web for data sets on a subject, and store their profiles',
    'discover 冰川',
    'discover "glacial lake" --filter-model datasets.filter --reader-model datasets.reader',
  )
    // From these flags only: the settings of the same names hold models about places.
    .option('--filter-model <path>', 'a filter trained on data-set pages, in place of the built-in cues')
    .option('--reader-model <path>', 'a reader trained on data-set pages, for fields that the markup lacks')
    .action(discoverDatasets);
  addSettings(discovering.optionsGroup('Searching:'), keysOf(SEARCH_FLAG_SETTINGS));
  addSettings(discovering.optionsGroup('Crawling:'), ['depth', 'maxPages', 'concurrency', ...keysOf(FETCH_SETTINGS)]);
  addSettings(discovering.optionsGroup('Reading:'), ['lexicons', 'taggerModel']);

  const searching = addCommand(
    program,
    'datasets [text...]',
    'search the data sets that "discover" found, by text, facet and area',
    'datasets 冰川 --within 甘肃省 --format CSV',
    'datasets --bbox 92,39,96,42',
  )
    .option('--bbox <west,south,east,north>', 'only those that touch this box, in WGS-84', bbox)
    .option('--limit <n>', 'the most to list (default: 50)', positiveInteger)
    .action(listDatasets);
  for (const facet of FACETS) {
    searching.option(`${flagOf(facet)} <${facet}>`, `only those of this ${facet}`, repeated);
  }
}

async function discoverDatasets(
  words: string[],
  { filterModel: filter, readerModel: reader }: { filterModel?: string; readerModel?: string },
  command: Command,
): Promise<void> {
  const { discover, keywordOf } = await import('../../pipeline/discover.js');
  const keyword = keywordOf(words.join(' '));
  const { datasets, ...summary } = await withWorkspace(command, (workspace) =>
    withInterrupt((signal) =>
      withRunProgress(signal, (options) => discover(workspace, keyword, { filter, reader, ...options })),
    ),
  );
  if (wantsJson(command)) {
    for (const dataset of datasets) printJson(dataset);
    printJson({ ...summary, datasets: datasets.length });
    return;
  }
  const { run, isComplete, pages } = summary;
  if (datasets.length > 0) printDatasets(datasets);
  const counts = `${counted(pages.fetched, 'page')} read, ${pages.failed} failed, ${pages.refused} refused`;
  printLine(`Run ${run}${isComplete ? '' : ' (stopped)'}: ${counts}; ${counted(datasets.length, 'data set')}.`);
  if (datasets.length > 0) printLine('Next: toposcout datasets');
  else if (pages.fetched + pages.failed + pages.refused > 0) printLine(`See why: toposcout runs ${run} --pages`);
  else if (isComplete) printLine('The search found no page. Try another keyword or another --provider.');
}

async function listDatasets(
  words: string[],
  { bbox, within, limit, ...facets }: SearchFlags,
  command: Command,
): Promise<void> {
  const { searchDatasets } = await import('../../datasets/search.js');
  const results = await withDatabase(command, (db) =>
    searchDatasets(db, { text: words.join(' '), facets: { ...facets, place: within }, bbox, limit }),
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
    if (values.length > 0) printLine(`  ${flagOf(facet)}  ${values.join(', ')}`);
  }
}

function printDatasets(datasets: readonly StoredDataset[]): void {
  printTable(
    ['Title', 'Published', 'Places', 'Formats', 'Page'],
    datasets.map(({ title, publishedAt, places, downloads, url }) => [
      shorten(title, MAX_TITLE_SHOWN),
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
