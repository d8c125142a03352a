import { availableParallelism } from 'node:os';
import { setImmediate as nextTick } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { type Attempt, resultOf } from '../../domain/attempt.js';
import { PageFailure } from '../../domain/fetched-page.js';
import { packageFile } from '../../domain/package-files.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import type { Settings } from '../../settings/settings.js';
import type { AnalysisRequest, PageAnalysis } from '../analyse-page.js';
import type { Analysts } from './crew.js';

/** Past this, the one writer is the limit, and each thread holds its own copy of the models. */
const MAX_DEFAULT_THREADS = 8;
/** A thread has its next pages at hand while the writer waits for the disk. */
const TASKS_PER_THREAD = 128;
const TASKS_BEFORE_NEXT_THREAD = 3;
/** Room for the largest page allowed. The lower these are, the less garbage V8 lets pile up in each thread. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 1_024, maxYoungGenerationSizeMb: 24 };
const OUT_OF_MEMORY = 'ERR_WORKER_OUT_OF_MEMORY';
const IDLE_THREAD_MILLIS = 60_000;

function threadCount({ threads }: Settings): number {
  return threads || Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
}

/** For the whole process, as V8 has no such switches for one thread. */
function tuneGarbageCollector(): void {
  // Once one page's nodes had outlived a collection, every later page's would start out old: 190 kB a page, not 4.
  setFlagsFromString('--no-allocation-site-pretenuring');
  // The writer's heap would otherwise grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=100');
}

/** With one thread, pages are analysed in the writer's own. */
export async function openAnalysts({ db, settings }: Workspace): Promise<Analysts> {
  if (threadCount(settings) > 1 && !db.connection.memory) return openAnalysisThreads({ ...settings, db: db.path });
  tuneGarbageCollector();
  const analyser = new (await import('./timed-analyser.js')).TimedAnalyser(db, settings);
  return {
    version: analyser.version,
    capacity: 1,
    async analyse(request) {
      // Lets signals, timers and a server's requests in between pages.
      await nextTick();
      return analyser.analyse(request);
    },
    async close() {},
  };
}

/** Threads that each open `settings.db` read-only. All but the first start only when pages queue up. */
export async function openAnalysisThreads(settings: Settings): Promise<Analysts> {
  tuneGarbageCollector();
  const { Piscina } = await import('piscina');
  const threads = threadCount(settings);
  const pool = new Piscina({
    filename: pathToFileURL(packageFile('dist/pipeline/crew/analysis-thread.js')).href,
    workerData: settings,
    // The host program's loaders and flags are not for our threads.
    execArgv: [],
    minThreads: 1,
    maxThreads: threads,
    idleTimeout: IDLE_THREAD_MILLIS,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    // Piscina starts a thread when no other will take a task.
    loadBalancer(_task, workers) {
      const [idlest] = workers.toSorted((a, b) => a.currentUsage - b.currentUsage);
      const limit = workers.length < threads ? TASKS_BEFORE_NEXT_THREAD : TASKS_PER_THREAD;
      return idlest?.currentUsage < limit ? idlest : null;
    },
    recordTiming: false,
    resourceLimits: HEAP_LIMITS,
  });
  let lastRetry: Promise<unknown> = Promise.resolve();
  /** A thread that runs out of memory takes its waiting pages with it, so each is tried again, one at a time. */
  const retry = (request: AnalysisRequest, error: NodeJS.ErrnoException): Promise<Attempt<PageAnalysis>> => {
    if (error.code !== OUT_OF_MEMORY) throw error;
    const retried = lastRetry.then(() => pool.run(request));
    lastRetry = retried.catch(() => {});
    return retried;
  };
  try {
    return {
      version: resultOf(await pool.run(null, { name: 'version' })),
      capacity: threads * TASKS_PER_THREAD,
      analyse: (request) =>
        pool
          .run(request)
          .catch((error) => retry(request, error))
          .then(resultOf<PageAnalysis>, rethrowThreadError),
      close: () => pool.destroy(),
    };
  } catch (error) {
    await pool.destroy();
    throw error;
  }
}

function rethrowThreadError(error: NodeJS.ErrnoException): never {
  if (error.code !== OUT_OF_MEMORY) throw error;
  throw new PageFailure('too-large', 'its thread ran out of memory');
}
