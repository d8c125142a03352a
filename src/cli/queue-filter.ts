import { type Command, Option } from 'commander';
import { CANDIDATE_KINDS, CANDIDATE_STATUSES, SET_ASIDE_REASONS } from '../domain/candidate.js';
import type { Workspace } from '../gazetteer/workspace.js';
import type { QueueFilter } from '../review/queue.js';
import { offsetOption, placeType, positiveInteger, share } from './option-values.js';
import { addSettings } from './settings.js';

export const DEFAULT_TABLE_ROWS = 50;

export type FilterFlags = Omit<QueueFilter, 'withinId' | 'runId' | 'setAside'> & {
  within?: string;
  run?: number;
  setAside?: QueueFilter['setAside'] | true;
};

export function addFilterFlags(command: Command): Command {
  command
    .addOption(new Option('--status <status>', 'list these instead of the pending ones').choices(CANDIDATE_STATUSES))
    .addOption(new Option('--set-aside [reason]', 'list what is kept out of the queue').choices(SET_ASIDE_REASONS))
    .addOption(new Option('--kind <kind>', 'only this kind of change').choices(CANDIDATE_KINDS))
    .option('--type <type>', 'only this type of place', placeType)
    .option('--within <place>', 'only inside this division')
    .option('--run <id>', 'only with evidence from this run', positiveInteger)
    .option('--site <domain>', 'only with evidence from this site')
    .option('--min-confidence <0-1>', 'only this sure, or surer', share)
    .option('--min-sites <n>', 'only on this many independent sites, or more', positiveInteger)
    .option('--search <text>', 'only with this in the name')
    .option('--limit <n>', `at most this many (default: ${DEFAULT_TABLE_ROWS} in a table, else all)`, positiveInteger)
    .addOption(offsetOption());
  return addSettings(command, ['territory', 'territoryTypes']);
}

export function filterOf({ gazetteer }: Workspace, { within, run, setAside, ...flags }: FilterFlags): QueueFilter {
  return {
    ...flags,
    runId: run,
    setAside: setAside === true ? 'any' : setAside,
    withinId: within === undefined ? undefined : gazetteer.identify(within).id,
  };
}
