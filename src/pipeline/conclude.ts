import { type PageCounts, pageCounts } from '../crawler/crawls.js';
import { ToposcoutError } from '../domain/errors.js';
import { acceptByPolicy } from '../review/policy.js';
import { candidateIds } from '../review/queue.js';
import { lookUpOnMaps } from './map-lookups.js';
import type { Run } from './run.js';
import { type CandidateCounts, candidateCounts } from './run-candidates.js';

export const NO_CONTACT =
  'No contact is set, so site owners cannot reach you. Set one with: toposcout init --contact EMAIL';

export interface RunSummary extends CandidateCounts {
  run: number;
  /** False if it was stopped; the same call goes on from there. */
  isComplete: boolean;
  pages: PageCounts;
}

/** The opt-in last steps of a run, map sources and then the acceptance policy, and its counts. */
export async function concludeRun(run: Run): Promise<RunSummary> {
  const { workspace, id, signal } = run;
  const { mapSources } = workspace.settings;
  if (mapSources.length > 0 && !signal.aborted) {
    try {
      await lookUpOnMaps(workspace, {
        candidateIds: candidateIds(workspace, { runId: id }),
        runId: id,
        signal,
      });
    } catch (error) {
      // The crawl's own finds stand without them.
      if (error instanceof ToposcoutError) run.note(error.message);
      else if (!signal.aborted) throw error;
    }
  }
  if (!signal.aborted) acceptByPolicy(workspace, id);
  return {
    run: id,
    isComplete: !signal.aborted,
    pages: pageCounts(workspace.db, { runId: id }),
    ...candidateCounts(workspace.db, id),
  };
}
