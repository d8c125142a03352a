import { type Command, Option } from 'commander';
import { type DecisionRequest, REJECT_REASONS, type RejectReason } from '../../domain/candidate.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Datum, Wgs84Point } from '../../domain/location.js';
import type { PlaceType } from '../../domain/place.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { addCommand, requireWith, wantsJson, withWorkspace } from '../command.js';
import { datumOption, lonLat, metres, moreIds, placeType, positiveInteger } from '../option-values.js';
import { printJson } from '../output.js';
import { addFilterFlags, DEFAULT_TABLE_ROWS, type FilterFlags, filterOf } from '../queue-filter.js';
import { addSettings } from '../settings.js';
import { addWorkbookCommands } from './review-workbook.js';

interface AcceptFlags {
  name?: string;
  value?: string;
  type?: PlaceType;
  parent?: string;
  at?: Wgs84Point;
  datum?: Datum;
  radius?: number;
  without?: number[];
  location: boolean;
}

export function addReviewCommands(program: Command): void {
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
    .option('--at <lon,lat>', 'correct the position', lonLat)
    .addOption(datumOption('of --at'))
    .option('--radius <distance>', 'how far off --at may be, such as 200m', metres)
    .option('--without <claim...>', 'leave out wrong claims, as `review show` numbers them', moreIds)
    .addOption(new Option('--no-location', 'accept it without its position').conflicts('at'))
    .action(accept);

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
  addWorkbookCommands(review);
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

async function accept(ids: number[], flags: AcceptFlags, command: Command): Promise<void> {
  const { name, value, type, parent, at, datum = 'wgs84', radius } = flags;
  if (ids.length > 1 && (name ?? value ?? at) !== undefined)
    throw new ToposcoutError('invalid', '--name, --value and --at correct one candidate. Give one id.');
  for (const flag of ['--radius', '--datum']) requireWith(command, flag, '--at');
  const { toWgs84 } = await import('../../spatial/datum.js');
  const location = flags.location ? at && { ...toWgs84({ ...at, datum }), radiusMetres: radius } : null;
  await decideAs(command, ({ gazetteer }) => {
    const parentId = parent === undefined ? undefined : gazetteer.identify(parent).id;
    const edits = { name, value, type, parentId, withoutClaimIds: flags.without, location };
    return ids.map((id) => ({ id, action: 'accept', edits }));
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
