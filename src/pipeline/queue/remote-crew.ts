import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { resultOf } from '../../domain/attempt.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { SEARCH_SETTINGS } from '../../settings/search.js';
import type { Settings } from '../../settings/settings.js';
import { type AnalysisRequest, createAnalyser, type PageAnalysis } from '../analyse-page.js';
import type { Crew, FetchedReply, FetchTask } from '../crew/crew.js';
import {
  connectRedis,
  decode,
  encode,
  type JobData,
  KEY_PREFIX,
  type RemoteReply,
  type Result,
  SESSION_SECONDS,
  sessionKeys,
  type Task,
} from './protocol.js';
import { uploadSnapshot } from './snapshot.js';

const CHECK_INTERVAL_MILLIS = 5_000;
/** A page that takes down every worker that gets it must not go round for ever. */
const MAX_SENDINGS = 2;

interface Pending {
  data: JobData;
  sendings: number;
  /** At the last check it was in no queue, and had given no result. */
  wasMissing: boolean;
  settle(outcome: Result['outcome']): void;
}

export async function openRemoteCrew({ db, settings }: Workspace, note: (text: string) => void): Promise<Crew> {
  const { version } = createAnalyser(db, settings);
  const redis = await connectRedis(settings);
  const sessionId = randomUUID();
  const keys = sessionKeys(sessionId);
  try {
    await uploadSnapshot(db, redis, keys.snapshot);
    const session = encode({ settings: sharedSettings(settings), analyserVersion: version });
    await redis.set(keys.session, session, 'EX', SESSION_SECONDS);
    return new RemoteCrew(version, sessionId, redis, settings, note);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
}

/** Without the providers' keys and addresses, or Redis's own password. */
function sharedSettings({ queue: _queue, db: _db, ...settings }: Settings): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([key]) => key === 'startUrl' || !(key in SEARCH_SETTINGS)),
  );
}

/**
 * Hands pages to `worker` processes. The coordinator still holds a host's turn until the result is back, which is
 * all that politeness across machines needs. Of a job done twice, the first result counts.
 */
class RemoteCrew implements Crew {
  readonly capacity: number;
  private readonly queue: Queue<JobData>;
  private readonly listener: Redis;
  private readonly pending = new Map<string, Pending>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    readonly version: string,
    private readonly sessionId: string,
    private readonly redis: Redis,
    { queueName, concurrency }: Settings,
    private readonly note: (text: string) => void,
  ) {
    this.capacity = concurrency;
    this.queue = new Queue<JobData>(queueName, { connection: redis, prefix: KEY_PREFIX });
    this.listener = redis.duplicate();
    // The clients reconnect by themselves; `check` tells the operator.
    this.queue.on('error', () => {});
    this.listener.on('error', () => {});
    this.timer = setInterval(() => this.check().catch((error) => this.failAll(error)), CHECK_INTERVAL_MILLIS);
    this.listen().catch((error) => this.failAll(error));
  }

  async fetch(task: FetchTask, signal?: AbortSignal): Promise<FetchedReply> {
    const { analysis, ...reply } = (await this.send({ fetch: task }, signal)) as RemoteReply;
    return { ...reply, analyse: async () => resultOf(analysis ?? { reason: 'empty', message: 'it has no content' }) };
  }

  analyse(request: AnalysisRequest, signal?: AbortSignal): Promise<PageAnalysis> {
    return this.send({ analyse: request }, signal) as Promise<PageAnalysis>;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.listener.disconnect();
    // Workers drop the jobs of a session that is gone.
    if (this.redis.status === 'ready') await this.redis.del(...Object.values(sessionKeys(this.sessionId)));
    this.redis.disconnect();
    await this.queue.close();
  }

  private async send(task: Task, signal: AbortSignal | undefined): Promise<RemoteReply | PageAnalysis> {
    signal?.throwIfAborted();
    const jobId = randomUUID();
    let giveUp = (): void => {};
    try {
      const outcome = await new Promise<Result['outcome']>((settle, reject) => {
        giveUp = () => reject(signal?.reason);
        signal?.addEventListener('abort', giveUp);
        const pending = {
          data: { sessionId: this.sessionId, task: encode(task) },
          sendings: 0,
          wasMissing: false,
          settle,
        };
        this.pending.set(jobId, pending);
        this.enqueue(jobId, pending).catch(reject);
      });
      return resultOf(outcome);
    } finally {
      this.pending.delete(jobId);
      signal?.removeEventListener('abort', giveUp);
    }
  }

  private async enqueue(jobId: string, pending: Pending): Promise<void> {
    pending.sendings++;
    pending.wasMissing = false;
    await this.queue.add('page', pending.data, { jobId, removeOnComplete: true, removeOnFail: true });
  }

  private async listen(): Promise<never> {
    for (;;) {
      const popped = await this.listener.blpop(sessionKeys(this.sessionId).results, 0);
      if (popped === null) continue;
      const { jobId, outcome } = decode<Result>(popped[1]);
      this.pending.get(jobId)?.settle(outcome);
    }
  }

  /** Keeps the session alive, and sends again what BullMQ has given up on. */
  private async check(): Promise<void> {
    if (this.redis.status !== 'ready') return this.note('Waiting for Redis to come back.');
    const keys = sessionKeys(this.sessionId);
    if ((await this.redis.expire(keys.session, SESSION_SECONDS)) === 0) throw new Error("it has lost this run's data");
    await this.redis.expire(keys.snapshot, SESSION_SECONDS);
    const isUnattended = this.pending.size > 0 && (await this.queue.getWorkersCount()) === 0;
    if (isUnattended) this.note('Waiting for a worker. Start one with: toposcout worker --queue <the same URL>');
    for (const [jobId, pending] of [...this.pending]) {
      if ((await this.queue.getJob(jobId)) !== undefined || !this.pending.has(jobId)) continue;
      if (!pending.wasMissing) pending.wasMissing = true;
      else if (pending.sendings < MAX_SENDINGS) await this.enqueue(jobId, pending);
      else pending.settle({ reason: 'worker-lost', message: 'every worker that took it died or failed' });
    }
  }

  private failAll(error: Error): void {
    const message = `Redis failed (${error.message}). Run the same command again to go on.`;
    for (const { settle } of this.pending.values()) settle({ code: 'unavailable', message });
  }
}
