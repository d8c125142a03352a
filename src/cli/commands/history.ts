import type { Command } from 'commander';
import { ToposcoutError } from '../../domain/errors.js';
import type { PlaceName } from '../../domain/place.js';
import type { Change } from '../../gazetteer/history/read-history.js';
import { addCommand, wantsJson, withWorkspace } from '../command.js';
import { localTime } from '../describe.js';
import { positiveInteger } from '../option-values.js';
import { printJson, printLine, printTable } from '../output.js';
import { addSettings } from '../settings.js';

interface HistoryFlags {
  batch?: number;
  run?: number;
  limit?: number;
}

export function addHistoryCommands(program: Command): void {
  const history = addCommand(
    program,
    'history [place]',
    'show who changed what, when and why: the latest batches, or all changes to one place',
    'history',
    'history 莫高窟',
    'history --batch 12',
  )
    .option('--batch <id>', 'the changes of one batch', positiveInteger)
    .option('--run <id>', 'the batches that came of one run', positiveInteger)
    .option('--limit <n>', 'how many batches (default: 20) or changes of a batch (default: 100)', positiveInteger);
  history.action(async (place: string | undefined, { batch, run, limit }: HistoryFlags) => {
    if ([place, batch, run].filter((given) => given !== undefined).length > 1)
      throw new ToposcoutError('invalid', 'Give only one of a place, --batch and --run.');
    const { batchChanges, listBatches, placeHistory } = await import('../../gazetteer/history/read-history.js');
    await withWorkspace(history, ({ db, gazetteer }) => {
      if (place !== undefined) {
        // A place whose creation was undone has only its history left.
        const id = /^(#|id:)\d+$|^(?!\d{6}$|\d{12}$)\d+$/.test(place)
          ? Number(place.replace(/\D/g, ''))
          : gazetteer.identify(place).id;
        return printChanges(history, placeHistory(db, id));
      }
      if (batch !== undefined) return printChanges(history, batchChanges(db, batch, { limit }));
      const batches = listBatches(db, { limit, runId: run });
      if (wantsJson(history)) return batches.forEach(printJson);
      const rows = batches.map(({ id, recordedAt, actor, kind, places, reason, undoneBy }) => {
        return [
          id,
          localTime(recordedAt),
          actor,
          kind,
          places || '',
          undoneBy === null ? reason : `${reason} (undone by ${undoneBy})`,
        ];
      });
      printTable(['Batch', 'When', 'Who', 'Kind', 'Places', 'Why'], rows);
    });
  });

  const undo = addCommand(
    program,
    'undo [batch]',
    'take back an import, edit or decision (default: the latest), or a whole run',
    'undo 12',
    'undo --run 3',
  );
  addSettings(undo, ['reviewer'])
    .option('--run <id>', 'every batch that came of this run', positiveInteger)
    .action(async (given: string | undefined, { run }: HistoryFlags) => {
      if (given !== undefined && (run !== undefined || !/^\d+$/.test(given))) {
        throw new ToposcoutError('invalid', "Give either a batch's number or --run. See: toposcout history");
      }
      const { actorOf } = await import('../../gazetteer/history/batches.js');
      const { readBatch } = await import('../../gazetteer/history/read-history.js');
      const { lastBatchId, undoBatch, undoRun } = await import('../../gazetteer/history/undo.js');
      await withWorkspace(undo, ({ db, settings }) => {
        const undoOne = (): number[] => {
          const batchId = given === undefined ? lastBatchId(db) : Number(given);
          if (batchId === null) throw new ToposcoutError('not-found', 'There is nothing to undo.');
          undoBatch(db, batchId, actorOf(settings));
          return [batchId];
        };
        for (const batchId of run === undefined ? db.write(undoOne) : undoRun(db, run, actorOf(settings))) {
          const batch = readBatch(db, batchId);
          if (wantsJson(undo)) printJson(batch);
          else printLine(`Undid batch ${batchId}: ${batch.reason}`);
        }
      });
    });
}

function printChanges(command: Command, logged: readonly Change[]): void {
  if (wantsJson(command)) {
    logged.forEach(printJson);
    return;
  }
  // The log removes a name and adds it again to change its kind or dates. People need only the second half.
  const keyOf = ({ batch, placeId }: Change, name: unknown): string =>
    `${batch.id} ${placeId} ${(name as PlaceName | null)?.name}`;
  const added = new Set(
    logged.flatMap((change) =>
      change.field === 'names' && change.after !== null ? [keyOf(change, change.after)] : [],
    ),
  );
  const changes = logged.filter((change) => change.field !== 'names' || !added.has(keyOf(change, change.before)));
  const showsIds = changes.some(({ placeId }) => placeId !== changes[0].placeId);
  for (const [index, { batch, placeId, description, evidence }] of changes.entries()) {
    const previous = changes[index - 1];
    if (previous?.batch.id !== batch.id) {
      const undone = batch.undoneBy === null ? '' : ` (undone by ${batch.undoneBy})`;
      printLine(`Batch ${batch.id}, ${localTime(batch.recordedAt)}, ${batch.actor}: ${batch.reason}${undone}`);
    }
    printLine(`  ${showsIds ? `${placeId}: ` : ''}${description}`);
    const isShown = previous?.batch.id === batch.id && JSON.stringify(previous.evidence) === JSON.stringify(evidence);
    for (const { source, sentence } of isShown ? [] : evidence)
      printLine(`    ${source}${sentence ? ` “${sentence}”` : ''}`);
  }
}
