import { openWorkspace } from '../../gazetteer/workspace.js';
import { failureOf } from '../failures.js';
import type { Assignment, Ending, Report } from './messages.js';
import { carryOut } from './tasks.js';

// The process of one job: it is sent its assignment, then perhaps `cancel`.

const stopper = new AbortController();
process.on('message', (message: Assignment | 'cancel') => {
  if (message === 'cancel') stopper.abort();
  else void work(message).then((end) => process.send?.({ end }, () => process.exit()));
});
process.on('disconnect', () => stopper.abort());
process.on('SIGINT', () => stopper.abort());

function report(message: Report): void {
  // Without a callback, sending to a server that has gone would throw.
  process.send?.(message, () => {});
}

async function work({ task, settings }: Assignment): Promise<Ending> {
  try {
    const workspace = await openWorkspace(settings);
    try {
      const result = await carryOut(task, workspace, stopper.signal, report);
      // A stopped run still answers from the pages that it read.
      return { status: stopper.signal.aborted && 'run' in result ? 'cancelled' : 'finished', result };
    } finally {
      workspace.db.close();
    }
  } catch (error) {
    return stopper.signal.aborted ? { status: 'cancelled' } : { status: 'failed', error: failureOf(error) };
  }
}
