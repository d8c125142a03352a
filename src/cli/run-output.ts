import type { PageOutcome } from '../crawler/crawls.js';
import type { RunSummary } from '../pipeline/conclude.js';
import type { RunOptions } from '../pipeline/run.js';
import { counted, describeDetail } from './describe.js';
import { note, printLine, printTable } from './output.js';
import { withProgress } from './progress.js';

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
