import { Redis } from 'ioredis';
import type { Attempt } from '../../domain/attempt.js';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import type { ReplyHead } from '../../net/reply.js';
import type { Settings } from '../../settings/settings.js';
import type { AnalysisRequest, PageAnalysis } from '../analyse-page.js';
import type { FetchTask } from '../crew/crew.js';

/** In every key, so that releases which cannot understand each other never meet. */
export const KEY_PREFIX = 'toposcout-1';
/** A coordinator renews its keys while it lives; a dead one's go after this. */
export const SESSION_SECONDS = 120;

/** What workers need to analyse as the coordinator would. */
export interface Session {
  settings: Partial<Settings>;
  analyserVersion: string;
}

export type Task = { fetch: FetchTask } | { analyse: AnalysisRequest };

/** A BullMQ job's data. */
export interface JobData {
  sessionId: string;
  /** An encoded `Task`. */
  task: string;
}

export interface RemoteReply extends ReplyHead {
  bodyHash: string;
  /** Null unless the reply was a success with new bytes. */
  analysis: Attempt<PageAnalysis> | null;
}

/** Results go to a list of the coordinator's own, not into BullMQ's event stream, which would keep every page. */
export interface Result {
  jobId: string;
  outcome: Attempt<RemoteReply | PageAnalysis>;
}

export function sessionKeys(sessionId: string): { session: string; snapshot: string; results: string } {
  const session = `${KEY_PREFIX}:session:${sessionId}`;
  return { session, snapshot: `${session}:snapshot`, results: `${session}:results` };
}

export function encode(message: Task | Result | Session): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value: unknown) {
    const original = this[key];
    return original instanceof Uint8Array ? { $bytes: Buffer.from(original).toString('base64') } : value;
  });
}

export function decode<Message extends Task | Result | Session>(text: string): Message {
  return JSON.parse(text, (_key, value) => (value?.$bytes === undefined ? value : Buffer.from(value.$bytes, 'base64')));
}

/** Fails at once if Redis is not there, but rides out any later outage. */
export async function connectRedis({ queue, queueName }: Settings): Promise<Redis> {
  const url = URL.parse(queue ?? '');
  if (url === null || !/^rediss?:$/.test(url.protocol)) {
    throw new ToposcoutError('invalid', 'Give --queue the address of a Redis, such as redis://localhost:6379.');
  }
  if (!/^[\w-]+$/.test(queueName)) throw new ToposcoutError('invalid', '--queue-name takes letters, digits, - and _.');
  const redis = new Redis(url.href, { lazyConnect: true, maxRetriesPerRequest: null });
  let cause: unknown;
  redis.on('error', (error) => {
    cause = error;
  });
  try {
    await redis.connect();
    return redis;
  } catch (error) {
    redis.disconnect();
    // The host alone, as the URL may hold a password.
    const what = `Cannot use Redis at ${url.host} (${messageOf(cause ?? error) || 'no connection'})`;
    throw new ToposcoutError('unavailable', `${what}. Start it, or check --queue.`);
  }
}
