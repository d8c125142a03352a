import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import type { Progress } from '../domain/progress.js';
import { note } from './output.js';

const LOG_INTERVAL_MILLIS = 10_000;

/** Runs a job with its progress on stderr: a bar in a terminal, a line now and then in a log. */
export async function withProgress<Result>(job: (progress: Progress) => Result | Promise<Result>): Promise<Result> {
  if (!process.stderr.isTTY) return job(loggedProgress());
  let current = null as { step: string; bar: SingleBar } | null;
  try {
    return await job((step, done, total) => {
      if (current?.step !== step) {
        current?.bar.stop();
        current = { step, bar: startBar(step, total) };
      }
      if (total !== null) current.bar.setTotal(total);
      current.bar.update(done);
    });
  } finally {
    current?.bar.stop();
  }
}

function loggedProgress(): Progress {
  let loggedAt = Date.now();
  let finishedStep: string | null = null;
  return (step, done, total) => {
    const justFinished = done === total && finishedStep !== step;
    if (!justFinished && Date.now() - loggedAt < LOG_INTERVAL_MILLIS) return;
    if (justFinished) finishedStep = step;
    loggedAt = Date.now();
    note(total === null ? `${step}: ${done}` : `${step}: ${done}/${total}`);
  };
}

function startBar(step: string, total: number | null): SingleBar {
  const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
  const bar = new SingleBar({
    format: total === null ? '{step} {value}' : '{step} [{bar}] {value}/{total}',
    barsize: 24,
  });
  bar.start(total ?? Number.MAX_SAFE_INTEGER, 0, { step });
  return bar;
}
