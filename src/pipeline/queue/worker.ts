import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { attempt } from '../../domain/attempt.js';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import { isSuccess } from '../../net/reply.js';
import { resolveSettings, type Settings } from '../../settings/settings.js';
import type { PageAnalysis } from '../analyse-page.js';
import { openAnalysisThreads } from '../crew/analysts.js';
import type { Crew } from '../crew/crew.js';
import { localCrew } from '../crew/local-crew.js';
import {
  connectRedis,
  decode,
  encode,
  type JobData,
  KEY_PREFIX,
  type RemoteReply,
  SESSION_SECONDS,
  type Session,
  sessionKeys,
  type Task,
} from './protocol.js';
import { downloadSnapshot } from './snapshot.js';

/** A dead worker's pages go to another after about this long. Analysis runs in threads, so locks are renewed on time. */
const LOCK_MILLIS = 5_000;
const SWEEP_INTERVAL_MILLIS = 60_000;

/** Settings that describe a machine. Where a worker is given one, it stands in for the coordinator's. */
const MACHINE_SETTINGS: ReadonlySet<string> = new Set([
  'chromium',
  'lexicons',
  'taggerModel',
  'filterModel',
  'readerModel',
]);

export interface WorkerOptions {
  /** The worker runs until this; it then finishes the pages in hand. */
  signal: AbortSignal;
  onNote?: (text: string) => void;
}

/** Fetches and analyses pages for any coordinator on the queue. It needs no database of its own. */
export async function runWorker(given: Partial<Settings>, { signal, onNote }: WorkerOptions): Promise<void> {
  const settings = resolveSettings(given);
  const machine = Object.fromEntries(Object.entries(given).filter(([key]) => MACHINE_SETTINGS.has(key)));
  const redis = await connectRedis(settings);
  const crews = new Map<string, Promise<Crew>>();

  const closeCrew = async (sessionId: string): Promise<void> => {
    const crew = crews.get(sessionId);
    crews.delete(sessionId);
    await crew?.then((opened) => opened.close()).catch(() => {});
  };
  const sweep = async (): Promise<void> => {
    for (const id of [...crews.keys()]) if (!(await redis.exists(sessionKeys(id).session))) await closeCrew(id);
  };
  const work = async ({ id: jobId = '', data: { sessionId, task } }: Job<JobData>): Promise<void> => {
    const keys = sessionKeys(sessionId);
    if (!(await redis.exists(keys.session))) return;
    const crew = crews.get(sessionId) ?? joinSession(redis, sessionId, { ...machine, threads: settings.threads });
    if (!crews.has(sessionId)) onNote?.('Working for a new run.');
    crews.set(sessionId, crew);
    const outcome = await attempt(async () => carryOut(await crew, decode<Task>(task)));
    await redis.multi().rpush(keys.results, encode({ jobId, outcome })).expire(keys.results, SESSION_SECONDS).exec();
  };

  const worker = new Worker<JobData>(settings.queueName, work, {
    connection: redis,
    prefix: KEY_PREFIX,
    concurrency: settings.concurrency,
    lockDuration: LOCK_MILLIS,
    stalledInterval: LOCK_MILLIS / 2,
  });
  let lastTrouble = '';
  const report = (error: unknown): void => {
    if (messageOf(error) !== lastTrouble) onNote?.(`Trouble: ${messageOf(error) || 'no connection to Redis'}`);
    lastTrouble = messageOf(error);
  };
  worker.on('error', report).on('failed', (_job, error) => report(error));
  const sweeper = setInterval(() => sweep().catch(report), SWEEP_INTERVAL_MILLIS);
  try {
    await worker.waitUntilReady();
    onNote?.('Ready for pages.');
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    clearInterval(sweeper);
    await worker.close(redis.status !== 'ready');
    await Promise.all([...crews.keys()].map(closeCrew));
    redis.disconnect();
  }
}

async function carryOut(crew: Crew, task: Task): Promise<RemoteReply | PageAnalysis> {
  if ('analyse' in task) return crew.analyse(task.analyse);
  const { analyse, ...reply } = await crew.fetch(task.fetch);
  const isNew = isSuccess(reply) && reply.bodyHash !== task.fetch.knownBodyHash;
  return { ...reply, analysis: isNew ? await attempt(analyse) : null };
}

/** A crew on the coordinator's settings and a snapshot of its gazetteer. */
async function joinSession(redis: Redis, sessionId: string, machine: Partial<Settings>): Promise<Crew> {
  const keys = sessionKeys(sessionId);
  const session = decode<Session>((await redis.get(keys.session)) ?? '');
  const folder = await mkdtemp(join(tmpdir(), 'toposcout-worker-'));
  let crew: Crew | undefined;
  const close = async (): Promise<void> => {
    await crew?.close();
    await rm(folder, { recursive: true, force: true });
  };
  try {
    const settings = resolveSettings(session.settings, machine, { db: join(folder, 'snapshot.sqlite') });
    await downloadSnapshot(redis, keys.snapshot, settings.db);
    crew = localCrew(await openAnalysisThreads(settings), settings);
    if (crew.version === session.analyserVersion) return { ...crew, close };
    throw new Error(`it reads with ${crew.version}, the coordinator with ${session.analyserVersion}`);
  } catch (error) {
    await close();
    const advice = 'Give every machine the same release and model files.';
    throw new ToposcoutError('conflict', `A worker cannot join this run (${messageOf(error)}). ${advice}`);
  }
}
