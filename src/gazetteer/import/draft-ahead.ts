import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { resultOf } from '../../domain/attempt.js';
import { packageFile } from '../../domain/package-files.js';
import type { DraftJob, Stretch } from './draft-file.js';

const STRETCHES_AHEAD = 16;

/** As `draftFile`, but in a thread that reads ahead while the caller writes. */
export async function* draftAhead(job: DraftJob): AsyncGenerator<Stretch> {
  const { signal, ...options } = job.options;
  const thread = new Worker(packageFile('dist/gazetteer/import/draft-thread.js'), {
    workerData: { ...job, options },
    // The host program's loaders and flags are not for our thread.
    execArgv: [],
    // Half of what V8 would keep for young garbage.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
  const exited = new Promise((resolve) => thread.once('exit', resolve));
  try {
    for (let count = 0; count < STRETCHES_AHEAD; count++) thread.postMessage('next');
    for await (const [reply] of on(thread, 'message', { signal })) {
      const json = resultOf<string | null>(reply);
      if (json === null) return;
      thread.postMessage('next');
      yield JSON.parse(json);
    }
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    // Asked rather than terminated, so that it can stop a conversion that it started.
    thread.on('error', () => {}).postMessage('stop');
    await exited;
  }
}
