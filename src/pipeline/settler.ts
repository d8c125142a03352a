import { setTimeout as sleep } from 'node:timers/promises';
import type { Workspace } from '../gazetteer/workspace.js';
import { settleSteps } from '../review/settle.js';

const SLICE_MILLIS = 25;
/** Between slices the database is free, for the run's own pages and for a reviewer in another process. */
const GAP_MILLIS = 3;
/** A candidate with many claims is worked out anew in each pass, so the passes get rarer as they get longer. */
const REST = { timesLastPass: 10, minMillis: 2_000, maxMillis: 300_000 };

/** Merges a run's claims into candidates as it goes, so that they can be reviewed and little is left for the end. */
export class Settler {
  private lastPass: Promise<void> = Promise.resolve();
  private dueAt = Date.now() + REST.minMillis;

  constructor(private readonly workspace: Workspace) {}

  settleIfDue(): void {
    if (Date.now() < this.dueAt) return;
    this.dueAt = Number.POSITIVE_INFINITY;
    // Whatever stops this pass also stops the last one, which is awaited.
    this.settle().catch(() => {});
  }

  /** Resolves when every claim recorded before the call has been merged. */
  settle(): Promise<void> {
    const pass = this.lastPass.then(() => this.pass());
    this.lastPass = pass.catch(() => {});
    return pass;
  }

  idle(): Promise<void> {
    return this.lastPass;
  }

  private async pass(): Promise<void> {
    let busyMillis = 0;
    let sliceStart = Date.now();
    for (const _step of settleSteps(this.workspace)) {
      if (Date.now() - sliceStart < SLICE_MILLIS) continue;
      busyMillis += Date.now() - sliceStart;
      await sleep(GAP_MILLIS);
      sliceStart = Date.now();
    }
    this.dueAt = Date.now() + Math.min(REST.maxMillis, Math.max(REST.minMillis, busyMillis * REST.timesLastPass));
  }
}
