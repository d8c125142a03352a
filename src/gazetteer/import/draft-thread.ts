import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { attempt } from '../../domain/attempt.js';
import { type DraftJob, draftFile } from './draft-file.js';

const port = parentPort as MessagePort;
const job = workerData as DraftJob;
const stop = new AbortController();
const stretches = draftFile({ ...job, options: { ...job.options, signal: stop.signal } });

async function reply(): Promise<void> {
  const stretch = await attempt(async () => {
    const { done, value } = await stretches.next();
    // The writer parses JSON faster than it would receive the objects.
    return done ? null : JSON.stringify(value);
  });
  port.postMessage(stretch);
}

// Chained, so that nothing is answered after a failure: the generator would then say that the file has ended.
let lastReply = Promise.resolve();
port.on('message', (request: 'next' | 'stop') => {
  if (request === 'stop') {
    stop.abort();
    process.exit();
  }
  lastReply = lastReply.then(reply);
});
