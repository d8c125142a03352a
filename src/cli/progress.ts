import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import type { Progress } from '../domain/progress.js';

const LOG_INTERVAL_MILLIS = 10_000;

/** Runs a job with a progress bar on stderr: redrawn in a terminal, a line now and then in a log. */
export async function withProgress<Result>(job: (progress: Progress) => Result | Promise<Result>): Promise<Result> {
  let current = null as { step: string; bar: SingleBar; drawnAt: number } | null;
  const progress: Progress = (step, done, total) => {
    if (current?.step !== step) {
      current?.bar.stop();
      current = { step, bar: startBar(step, total), drawnAt: Date.now() };
    }
    if (total !== null) current.bar.setTotal(total);
    current.bar.update(done);
    // The bar's own timer never fires inside a synchronous job.
    if (!process.stderr.isTTY && Date.now() - current.drawnAt > LOG_INTERVAL_MILLIS) {
      current.bar.render();
      current.drawnAt = Date.now();
    }
  };
  try {
    return await job(progress);
  } finally {
    current?.bar.stop();
  }
}

function startBar(step: string, total: number | null): SingleBar {
  const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
  const bar = new SingleBar({
    format: total === null ? '{step} {value}' : '{step} [{bar}] {value}/{total}',
    barsize: 24,
    noTTYOutput: true,
    notTTYSchedule: LOG_INTERVAL_MILLIS,
  });
  bar.start(total ?? Number.MAX_SAFE_INTEGER, 0, { step });
  return bar;
}
