import type { Command } from 'commander';
import { explainDatabaseError } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { PlaceType } from '../../domain/place.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { SeedScope } from '../../seeds/plan.js';
import { WATCH_SETTINGS } from '../../settings/crawl.js';
import { BUDGET_SETTINGS } from '../../settings/maintenance.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { counted, describeReason } from '../describe.js';
import { untilInterrupted, withInterrupt } from '../interrupt.js';
import { placeTypes, positiveInteger } from '../option-values.js';
import { note, printJson, printLine, printTable } from '../output.js';
import { reportFailure } from '../report-failure.js';
import { printPageOutcomes, printRunSummary, withRunProgress } from '../run-output.js';
import { addRunSettings, addSettings } from '../settings.js';

/** EX_TEMPFAIL of sysexits.h: nothing is wrong with the set-up, and a later try may work. */
const TRY_LATER_EXIT_CODE = 75;

interface ScopeFlags {
  within?: string;
  type?: PlaceType[];
  places?: string;
}

export function addMaintenanceCommands(program: Command): void {
  const run = addCommand(
    program,
    'run',
    'ask about the places that need it most, within a budget',
    'run --within 敦煌市 --max-queries 20',
    'run --dry-run',
  )
    .option('--dry-run', 'list the queries and paid calls that would go out, and send none')
    .action(runOnce);
  addScopeFlags(run);

  const schedule = addCommand(
    program,
    'schedule [cron]',
    'stay up, and start a run at the times given',
    'schedule "0 2 * * *" --time-zone Asia/Shanghai --within 敦煌市',
  ).action(runOnSchedule);
  addScopeFlags(addSettings(schedule, ['cron', 'timeZone']));

  addCommand(program, 'runs', 'list the runs, or report on one', 'runs', 'runs 3 --pages')
    .argument('[id]', 'a run', positiveInteger)
    .option('--pages', 'list each page of the run, and why it was kept or dropped')
    .option('--limit <n>', 'how many runs to list', positiveInteger, 20)
    .action(showRuns);
}

function addScopeFlags(command: Command): void {
  command
    .option('--within <place>', 'only this division and the places inside it')
    .option('--type <type>', 'only places of these types', placeTypes)
    .option('--places <file>', 'only the places in this file: one name or id a line, or a table with a name column');
  addSettings(command.optionsGroup('Budget:'), keysOf({ ...BUDGET_SETTINGS, ...WATCH_SETTINGS }));
  addRunSettings(command);
}

async function scopeOf({ gazetteer }: Workspace, { within, type, places }: ScopeFlags): Promise<SeedScope> {
  const { placeIdsIn } = await import('../places-file.js');
  const placeIds = places === undefined ? undefined : await placeIdsIn(places, { gazetteer });
  return { withinId: within === undefined ? undefined : gazetteer.identify(within).id, types: type, placeIds };
}

async function maintain(workspace: Workspace, scope: SeedScope, signal: AbortSignal, command: Command): Promise<void> {
  const { runMaintenance } = await import('../../pipeline/maintenance.js');
  const summary = await withRunProgress(signal, (options) => runMaintenance(workspace, scope, options));
  if (wantsJson(command)) return printJson(summary);
  printRunSummary(summary);
  printLine(`${counted(summary.queries, 'query', 'queries')} asked. The report: toposcout runs ${summary.run}`);
  if (summary.queries === 0 && summary.isComplete) explainNoQuery(workspace);
}

function explainNoQuery({ settings: { territory, maxQueries } }: Workspace): void {
  if (maxQueries === 0) return;
  const bound = territory.length > 0 ? ` in the territory (${territory.join(', ')})` : '';
  note(`A run asks only about places${bound} that were not asked about within --stale-days.`);
}

async function runOnce(flags: ScopeFlags & { dryRun?: boolean }, command: Command): Promise<void> {
  const { planMaintenance } = await import('../../pipeline/maintenance.js');
  const { territoryOf } = await import('../../review/territory.js');
  await withWorkspace(command, async (workspace) => {
    const scope = await scopeOf(workspace, flags);
    // An ambiguous territory is a conflict too, but not one that waiting mends.
    territoryOf(workspace.settings, workspace.gazetteer);
    if (!flags.dryRun) {
      return withInterrupt((signal) => maintain(workspace, scope, signal, command)).catch((error) => {
        reportFailure(error);
        const { code } = explainDatabaseError(error) ?? error;
        if (code === 'unavailable' || code === 'conflict') process.exitCode = TRY_LATER_EXIT_CODE;
      });
    }
    const { queries, provider, paidCalls } = planMaintenance(workspace, scope);
    if (wantsJson(command)) return [...queries, { queries: queries.length, provider, paidCalls }].forEach(printJson);
    const cost = paidCalls === 0 ? 'no paid call' : `at most ${counted(paidCalls, 'paid call')}`;
    printTable(
      ['Query', 'Why'],
      queries.map(({ query, reason }) => [query, describeReason(reason)]),
    );
    printLine(`${counted(queries.length, 'query', 'queries')} would go to ${provider}, with ${cost}.`);
    if (queries.length === 0) explainNoQuery(workspace);
  });
}

async function runOnSchedule(cron: string | undefined, flags: ScopeFlags, command: Command): Promise<void> {
  const { onSchedule, parseSchedule } = await import('../../pipeline/schedule.js');
  const { planMaintenance } = await import('../../pipeline/maintenance.js');
  await withWorkspace(command, async (workspace) => {
    const { timeZone } = workspace.settings;
    const nextAfter = parseSchedule({ cron: cron ?? workspace.settings.cron, timeZone });
    // A wrong region or provider is better met now than at two in the morning.
    planMaintenance(workspace, await scopeOf(workspace, flags));
    const announce = (next: Date): void =>
      note(`Next run: ${next.toLocaleString('sv', { timeZone: timeZone ?? undefined, timeZoneName: 'shortOffset' })}`);
    return untilInterrupted(async (signal) => {
      const job = async (): Promise<void> => maintain(workspace, await scopeOf(workspace, flags), signal, command);
      await onSchedule(nextAfter, () => job().catch(reportFailure), signal, announce);
    });
  });
}

async function showRuns(
  id: number | undefined,
  { pages, limit }: { pages?: boolean; limit: number },
  command: Command,
): Promise<void> {
  if (pages && id === undefined) throw new ToposcoutError('invalid', 'Give a run, such as: toposcout runs 3 --pages');
  const { listRuns, runReport } = await import('../../pipeline/reports.js');
  const { pageOutcomes } = await import('../../crawler/crawls.js');
  const { printReport, printRuns } = await import('../report-output.js');
  await withWorkspace(command, (workspace) => {
    if (id === undefined) {
      const { items } = listRuns(workspace, { limit });
      return wantsJson(command) ? items.forEach(printJson) : printRuns(items);
    }
    const report = runReport(workspace, id);
    if (!pages) return wantsJson(command) ? printJson(report) : printReport(report);
    const outcomes = pageOutcomes(workspace.db, { runId: id });
    return wantsJson(command) ? outcomes.forEach(printJson) : printPageOutcomes(outcomes);
  });
}
