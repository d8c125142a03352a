import type { RunRecord, RunReport } from '../pipeline/reports.js';
import { counted, describePoint, describeReason, localTime, shorten } from './describe.js';
import { type Cell, printLine, printTable } from './output.js';

const MAX_LABEL_LENGTH = 40;

export function printRuns(runs: readonly RunRecord[]): void {
  if (runs.length === 0) {
    printLine('No run yet. Start one with: toposcout run');
    return;
  }
  printTable(
    ['Run', 'Started', 'Kind', 'What', 'Status', 'Read', 'Relevant', 'Failed', 'Found'],
    runs.map(({ id, startedAt, kind, label, status, pages, found }) => [
      ...[id, localTime(startedAt), kind, shorten(label, MAX_LABEL_LENGTH), status],
      ...[pages.fetched, pages.relevant, pages.failed, found],
    ]),
  );
  printLine(`The report of one: toposcout runs ${runs[0].id}`);
}

export function printReport(report: RunReport): void {
  const table = (headers: string[], rows: Cell[][]): void => {
    if (rows.length === 0) return;
    printLine();
    printTable(headers, rows);
  };
  printLine(
    `Run ${report.id} (${report.kind}: ${report.label}), started ${localTime(report.startedAt)}: ${report.status}`,
  );
  printLine(
    `${counted(report.candidates, 'candidate')} to review (${report.newCandidates} new), ${report.accepted} accepted, ${report.outsideTerritory} outside the territory`,
  );
  table(
    ['Look at'],
    report.attention.map(({ text }) => [text]),
  );
  table(
    ['Pages', 'Outcome', 'Reason'],
    report.outcomes.map(({ pages, outcome, reason }) => [pages, outcome, describeReason(reason)]),
  );
  table(
    ['Asked', 'Read', 'Relevant', 'Found'],
    report.crawls.map(({ label, pages, found }) => [
      shorten(label, MAX_LABEL_LENGTH),
      pages.fetched,
      pages.relevant,
      found,
    ]),
  );
  table(
    ['Site', 'Pages', 'Relevant', 'Failed', 'Found'],
    report.sites.map(({ site, pages, kept, failed, found }) => [site, pages, kept, failed, found]),
  );
  table(
    ['Id', 'Best new candidates', 'Kind', 'Position'],
    report.best.map(({ id, name, kind, location }) => [id, name, kind, describePoint(location)]),
  );
}
