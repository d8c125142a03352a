import type { Command } from 'commander';
import { QUEUE_SETTINGS } from '../../settings/crawl.js';
import { keysOf } from '../../settings/settings.js';
import { addCommand } from '../command.js';
import { untilInterrupted } from '../interrupt.js';
import { note } from '../output.js';
import { addSettings, givenSettings } from '../settings.js';

export function addWorkerCommand(program: Command): void {
  const worker = addCommand(
    program,
    'worker',
    'fetch and analyse pages for runs on other machines',
    'worker --queue redis://coordinator:6379',
  ).action(async () => {
    const { runWorker } = await import('../../pipeline/queue/worker.js');
    await untilInterrupted((signal) => runWorker(givenSettings(worker), { signal, onNote: note }));
  });
  addSettings(worker, [...keysOf(QUEUE_SETTINGS), 'threads', 'concurrency', 'chromium']);
  addSettings(worker, ['lexicons', 'taggerModel', 'filterModel', 'readerModel']);
}
