import { setTimeout as sleep } from 'node:timers/promises';
import { Cron } from 'croner';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import type { Settings } from '../settings/settings.js';

/** A timer does not count the time that a machine sleeps, so the clock is read again this often. */
const MAX_SLEEP_MILLIS = 60_000;

/** @returns the first time after a given one at which the schedule fires */
export function parseSchedule({ cron, timeZone }: Pick<Settings, 'cron' | 'timeZone'>): (after: Date) => Date {
  if (cron === null)
    throw new ToposcoutError('invalid', 'Give a cron expression, such as "0 2 * * *" for 02:00 every night.');
  try {
    new Intl.DateTimeFormat('en', { timeZone: timeZone ?? undefined });
  } catch {
    throw new ToposcoutError('invalid', `"${timeZone}" is not a time zone. Give one such as Asia/Shanghai.`);
  }
  const nextAfter = (after: Date): Date => {
    try {
      const next = new Cron(cron, { timezone: timeZone ?? undefined }).nextRun(after);
      if (next !== null) return next;
      throw new Error('it never fires');
    } catch (error) {
      const cause = messageOf(error).replace(/^CronPattern: |\.$/g, '');
      throw new ToposcoutError(
        'invalid',
        `"${cron}" is not a usable cron expression (${cause}). Write one such as "0 2 * * *".`,
      );
    }
  };
  nextAfter(new Date());
  return nextAfter;
}

/** Does a job at each time until the signal. A time that passes while the job runs is skipped, so runs never overlap. */
export async function onSchedule(
  nextAfter: (after: Date) => Date,
  job: () => Promise<void>,
  signal: AbortSignal,
  onWait: (until: Date) => void,
): Promise<void> {
  while (!signal.aborted) {
    const next = nextAfter(new Date());
    onWait(next);
    while (Date.now() < next.getTime()) {
      await sleep(Math.min(MAX_SLEEP_MILLIS, next.getTime() - Date.now()), undefined, { signal }).catch(() => {});
      if (signal.aborted) return;
    }
    await job();
  }
}
