import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  CANDIDATE_KINDS,
  CANDIDATE_STATUSES,
  type DecisionRequest,
  REJECT_REASONS,
  type RejectReason,
  SET_ASIDE_REASONS,
} from '../../domain/candidate.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Wgs84Point } from '../../domain/location.js';
import type { PlaceType } from '../../domain/place.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { QueueFilter } from '../../review/queue.js';
import { addCommand, positiveInteger, wantsJson, withWorkspace } from '../command.js';
import { printJson } from '../output.js';
import { lonLat, metres, placeType } from '../place-options.js';
import { addSettings } from '../settings.js';

const DEFAULT_TABLE_ROWS = 50;

export type FilterFlags = Omit<QueueFilter, 'withinId' | 'runId' | 'setAside'> & {
  within?: string;
  run?: number;
  setAside?: QueueFilter['setAside'] | true;
};

interface AcceptFlags {
  name?: string;
  value?: string;
  type?: PlaceType;
  parent?: string;
  at?: Wgs84Point;
  radius?: number;
  without?: number[];
  location: boolean;
}

export function addReviewCommands(program: Command): Command {
  const review = addCommand(program, 'review', 'list and decide candidates', 'review list', 'review accept 12');
  addSettings(review, ['reviewer']);

  addFilterFlags(
    addCommand(review, 'list', 'list the pending candidates, best first', 'review list --within 敦煌市 --kind new'),
  ).action(list);

  addCommand(review, 'show', "show a candidate's evidence and what it would change", 'review show 12')
    .argument('<id>', 'a candidate', positiveInteger)
    .action(async (id: number, _flags: unknown, command: Command) => {
      const { candidateDetail } = await import('../../review/detail.js');
      const { printCandidate } = await import('../review-output.js');
      const detail = await withWorkspace(command, (workspace) => candidateDetail(workspace, id));
      (wantsJson(command) ? printJson : printCandidate)(detail);
    });

  deciding(
    review,
    'accept',
    'put candidates into the gazetteer',
    'review accept 12 15',
    'review accept 12 --name 青溪村 --at 118.91,32.10',
  )
    .option('--name <name>', 'correct the name')
    .option('--value <name>', 'correct the new or other name, or the other place of a change')
    .option('--type <type>', 'correct the type', placeType)
    .option('--parent <place>', 'correct the containing division')
    .option('--at <lon,lat>', 'correct the position (WGS-84)', lonLat)
    .option('--radius <distance>', 'how far off --at may be, such as 200m', metres)
    .option('--without <claim...>', 'leave out wrong claims, as `review show` numbers them', moreIds)
    .addOption(new Option('--no-location', 'accept it without its position').conflicts('at'))
    .action((ids: number[], flags: AcceptFlags, command: Command) =>
      decideAs(command, ({ gazetteer }) => {
        const { name, value, type, parent, at, radius } = flags;
        if (ids.length > 1 && (name ?? value ?? at) !== undefined)
          throw new ToposcoutError('invalid', '--name, --value and --at correct one candidate. Give one id.');
        if (radius !== undefined && at === undefined)
          throw new ToposcoutError('invalid', '--radius goes with --at. Give both.');
        const parentId = parent === undefined ? undefined : gazetteer.identify(parent).id;
        const edits = {
          name,
          value,
          type,
          parentId,
          withoutClaimIds: flags.without,
          location: flags.location ? at && { ...at, radiusMetres: radius } : null,
        };
        return ids.map((id) => ({ id, action: 'accept', edits }));
      }),
    );

  deciding(
    review,
    'reject',
    'turn candidates down, also for when they are met again',
    'review reject 13 --reason not-a-place',
  )
    .addOption(new Option('--reason <reason>', 'why').choices(REJECT_REASONS))
    .action((ids: number[], { reason }: { reason?: RejectReason }, command: Command) =>
      decideAs(command, () => ids.map((id) => ({ id, action: 'reject', reason }))),
    );

  deciding(review, 'defer', 'put candidates off, with a note', 'review defer 14 --note "needs a field check"').action(
    (ids: number[], _flags: unknown, command: Command) =>
      decideAs(command, () => ids.map((id) => ({ id, action: 'defer' }))),
  );

  deciding(review, 'merge', 'add candidates to a place that the gazetteer already has', 'review merge 16 --into 敦煌市')
    .requiredOption('--into <place>', "the place's name or id")
    .action((ids: number[], { into }: { into: string }, command: Command) =>
      decideAs(command, ({ gazetteer }) =>
        ids.map((id) => ({ id, action: 'merge', placeId: gazetteer.identify(into).id })),
      ),
    );

  deciding(review, 'combine', 'join candidates that are one place', 'review combine 17 18 --into 12')
    .requiredOption('--into <id>', 'the candidate that stays', positiveInteger)
    .action((ids: number[], { into }: { into: number }, command: Command) =>
      decideAs(command, () => ids.map((id) => ({ id, action: 'combine', candidateId: into }))),
    );

  addCommand(review, 'split', "make a candidate of its own from a namesake's claims", 'review split 12 --claims 40 41')
    .argument('<id>', 'a candidate', positiveInteger)
    .requiredOption('--claims <id...>', 'the claims to move, as `review show` numbers them', moreIds)
    .action((id: number, { claims }: { claims: number[] }, command: Command) =>
      decideAs(command, () => [{ id, action: 'split', claimIds: claims }]),
    );

  addCommand(review, 'undo', 'take back your last decision', 'review undo').action(
    async (_flags: unknown, command: Command) => {
      const { undoDecisions } = await import('../../review/undo.js');
      const { printDecisions } = await import('../review-output.js');
      await withWorkspace(command, (workspace) =>
        printDecisions(workspace, undoDecisions(workspace).decisions, wantsJson(command)),
      );
    },
  );
  return review;
}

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
    .option('--limit <n>', `at most this many (default: ${DEFAULT_TABLE_ROWS} in a table, else all)`, positiveInteger);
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

async function list(flags: FilterFlags, command: Command): Promise<void> {
  const { candidateIds, listCandidates, queueCounts, readCandidate } = await import('../../review/queue.js');
  const { candidateJson, printQueue } = await import('../review-output.js');
  await withWorkspace(command, (workspace) => {
    const filter = filterOf(workspace, flags);
    if (!wantsJson(command))
      printQueue(listCandidates(workspace, { limit: DEFAULT_TABLE_ROWS, ...filter }), queueCounts(workspace));
    else for (const id of candidateIds(workspace, filter)) printJson(candidateJson(readCandidate(workspace, id)));
  });
}

function deciding(review: Command, name: string, description: string, ...examples: [string, ...string[]]): Command {
  return addCommand(review, name, description, ...examples)
    .argument('<id...>', 'candidates, as `review list` numbers them', moreIds)
    .option('--note <text>', 'kept with the decision');
}

async function decideAs(command: Command, requestsOf: (workspace: Workspace) => DecisionRequest[]): Promise<void> {
  const { decide } = await import('../../review/decide.js');
  const { printDecisions } = await import('../review-output.js');
  await withWorkspace(command, (workspace) => {
    const requests = requestsOf(workspace).map((request) => ({ ...request, note: command.opts().note }));
    printDecisions(workspace, decide(workspace, requests).decisions, wantsJson(command));
  });
}

export function moreIds(text: string, earlier: number[] = []): number[] {
  return [...new Set([...earlier, ...text.split(/[,，]/).filter(Boolean).map(positiveInteger)])];
}

function share(text: string): number {
  if (!/^(0?\.\d+|0|1(\.0*)?)$/.test(text)) throw new InvalidArgumentError('Give a number from 0 to 1.');
  return Number(text);
}
