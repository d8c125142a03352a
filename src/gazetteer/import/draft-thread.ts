import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { attempt } from '../../domain/attempt.js';
import { type DraftJob, draftFile } from './draft-file.js';

const port = parentPort as MessagePort;
const job = workerData as DraftJob;
const stop = new AbortController();
const stretches = draftFile({ ...job, options: { ...job.options, signal: stop.signal } });

// The generator queues its callers, so the replies keep the order of the requests.
port.on('message', async (request: 'next' | 'stop') => {
  if (request === 'stop') {
    stop.abort();
    process.exit();
  }
  const reply = await attempt(async () => {
    const { done, value } = await stretches.next();
    // The writer parses JSON in half the time that it would take to receive the objects.
    return done ? null : JSON.stringify(value);
  });
  port.postMessage(reply);
});
