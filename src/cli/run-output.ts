import type { Command } from 'commander';
import type { PageOutcome } from '../crawler/crawls.js';
import type { RunSummary } from '../pipeline/conclude.js';
import type { RunOptions } from '../pipeline/run.js';
import { CRAWL_SETTINGS, WATCH_SETTINGS } from '../settings/crawl.js';
import { RELEVANCE_SETTINGS } from '../settings/general.js';
import { MAP_SOURCE_SETTINGS, POLICY_SETTINGS } from '../settings/maintenance.js';
import { SEARCH_FLAG_SETTINGS } from '../settings/search.js';
import { keysOf } from '../settings/settings.js';
import { counted, describeDetail } from './describe.js';
import { note, printLine, printTable } from './output.js';
import { withProgress } from './progress.js';
import { addSettings } from './settings.js';

/** The flags of every command that searches and crawls. */
export function addRunSettings(command: Command): void {
  addSettings(command.optionsGroup('Searching:'), keysOf(SEARCH_FLAG_SETTINGS));
  addSettings(
    command.optionsGroup('Crawling:'),
    keysOf(CRAWL_SETTINGS).filter((key) => !(key in WATCH_SETTINGS)),
  );
  addSettings(command.optionsGroup('Relevance:'), [...keysOf(RELEVANCE_SETTINGS), 'filterModel']);
  addSettings(command.optionsGroup('Reading:'), [
    'territory',
    'territoryTypes',
    'lexicons',
    'taggerModel',
    'readerModel',
  ]);
  addSettings(command.optionsGroup('After the crawl:'), keysOf({ ...POLICY_SETTINGS, ...MAP_SOURCE_SETTINGS }));
}

/** Runs with a count of pages and the run's notes on stderr. */
export function withRunProgress<Result>(
  signal: AbortSignal,
  job: (options: RunOptions) => Promise<Result>,
): Promise<Result> {
  let pages = 0;
  return withProgress((progress) => job({ signal, onNote: note, onPage: () => progress('Pages', ++pages, null) }));
}

export function printRunSummary({
  run,
  pages,
  candidates,
  newCandidates,
  outsideTerritory,
  accepted,
  isComplete,
}: RunSummary): void {
  const read = `${counted(pages.fetched, 'page')} read, ${pages.relevant} relevant, ${pages.failed} failed, ${pages.refused} refused`;
  const found = [
    `${counted(candidates, 'candidate')} to review (${newCandidates} new)`,
    outsideTerritory > 0 && `${outsideTerritory} set aside as outside the territory`,
    accepted > 0 && `${accepted} accepted`,
  ];
  printLine(`Run ${run}${isComplete ? '' : ' (stopped)'}: ${read}; ${found.filter(Boolean).join(', ')}.`);
}

export function printPageOutcomes(outcomes: readonly PageOutcome[]): void {
  printTable(
    ['Outcome', 'Score', 'Page', 'Why'],
    outcomes.map(({ outcome, score, url, detail }) => [outcome, score?.toFixed(2), url, describeDetail(detail)]),
  );
}
