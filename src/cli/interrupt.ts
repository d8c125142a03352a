import { note } from './output.js';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** What shells report for a command ended by Ctrl-C. */
const INTERRUPTED_EXIT_CODE = 130;

/** Runs a job that Ctrl-C, or a service manager, asks to stop through its signal. A second Ctrl-C ends it at once. */
export async function withInterrupt<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  farewell = 'Stopping after the pages in hand. The same command goes on from here.',
): Promise<Result> {
  const interruption = new AbortController();
  const interrupt = (): void => {
    if (interruption.signal.aborted) process.exit(INTERRUPTED_EXIT_CODE);
    note(farewell);
    process.exitCode = INTERRUPTED_EXIT_CODE;
    interruption.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await job(interruption.signal);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** For a job that is all or nothing: it gets to clear away its files, and its being stopped is no failure to report. */
export function unlessInterrupted<Result>(
  job: (signal: AbortSignal) => Promise<Result>,
  farewell: string,
): Promise<Result | null> {
  const stoppable = (signal: AbortSignal): Promise<Result | null> =>
    job(signal).catch((error) => {
      if (signal.aborted) return null;
      throw error;
    });
  return withInterrupt(stoppable, farewell);
}

/** For a service, which ends by being stopped: that is no failure. */
export async function untilInterrupted(service: (signal: AbortSignal) => Promise<void>): Promise<void> {
  await withInterrupt(service, 'Stopping.');
  process.exitCode = 0;
}
