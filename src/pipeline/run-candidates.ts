import type { Database } from '../db/database.js';

export interface CandidateCounts {
  /** In the queue, with evidence on the pages that the run kept. */
  candidates: number;
  /** Those among them that the run was the first to find. */
  newCandidates: number;
  /** Set aside as lying outside the territory. */
  outsideTerritory: number;
  /** By a person or the policy. */
  accepted: number;
}

/** A condition on `candidates`: it has evidence on a page that these crawls kept. */
export function foundByCrawls(crawlIdsSql: string): string {
  return `id IN (SELECT candidate_id FROM claims WHERE content_id IN (
    SELECT content_id FROM frontier WHERE outcome = 'kept' AND crawl_id IN (${crawlIdsSql})))`;
}

export const IS_QUEUED = "status = 'pending' AND set_aside IS NULL";

export function candidateCounts(db: Database, runId: number): CandidateCounts {
  return db
    .sql<CandidateCounts>(
      `SELECT count(*) FILTER (WHERE ${IS_QUEUED}) AS candidates,
              count(*) FILTER (WHERE ${IS_QUEUED} AND first_run_id = @runId) AS newCandidates,
              count(*) FILTER (WHERE status = 'pending' AND set_aside = 'outside-territory') AS outsideTerritory,
              count(*) FILTER (WHERE status = 'accepted') AS accepted
       FROM candidates WHERE ${foundByCrawls('SELECT id FROM crawls WHERE run_id = @runId')}`,
    )
    .get({ runId }) as CandidateCounts;
}
