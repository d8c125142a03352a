/** CPU seconds of this process, all threads together, that a job takes. */
export async function cpuSeconds(job: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await job();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** The least CPU seconds of each job over some rounds. They take turns, so that a busy machine slows all alike. */
export async function bestCpuSeconds<Name extends string>(
  jobs: Record<Name, () => unknown>,
  rounds = 3,
): Promise<Record<Name, number>> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(jobs) as Name[]) {
      best[name] = Math.min(best[name] ?? Number.POSITIVE_INFINITY, await cpuSeconds(jobs[name]));
    }
  }
  return best;
}

/** `share` is 0.95 for p95. */
export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export function printFigure(label: string, value: number, unit = ''): void {
  console.log(`${label.padEnd(56)} ${Math.abs(value) >= 100 ? Math.round(value) : value.toFixed(3)} ${unit}`.trimEnd());
}
