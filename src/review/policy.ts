import { ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { distanceMetres } from '../spatial/geometry.js';
import { decide } from './decide.js';
import { type CandidateDetail, candidateDetail } from './detail.js';
import { statementOf } from './filing.js';
import { independentClaims } from './independence.js';
import { candidateIds } from './queue.js';

const MIN_CONFIDENCE = 0.8;

/** @throws ToposcoutError for a policy that would accept one page's word */
export function checkPolicy({ acceptSites }: Workspace['settings']): void {
  if (acceptSites === 1)
    throw new ToposcoutError(
      'invalid',
      '--accept-sites must be 2 or more: one site agrees with nobody. 0 turns it off.',
    );
}

/** Accepts a run's candidates that enough independent sites agree on, each as a decision of its own. Gives how many. */
export function acceptByPolicy(workspace: Workspace, runId: number): number {
  const { acceptSites } = workspace.settings;
  if (acceptSites < 2) return 0;
  let accepted = 0;
  for (const id of candidateIds(workspace, { runId, minSites: acceptSites, minConfidence: MIN_CONFIDENCE })) {
    try {
      const candidate = candidateDetail(workspace, id);
      if (!isAgreed(candidate, acceptSites)) continue;
      decide(workspace, [{ id, action: 'accept' }], `policy: ${acceptSites} sites agree`, { policyRunId: runId });
      accepted++;
    } catch (error) {
      // It would overwrite the user's own value, or an earlier acceptance has taken it over: a person's job.
      if (!(error instanceof ToposcoutError) || (error.code !== 'conflict' && error.code !== 'not-found')) throw error;
    }
  }
  return accepted;
}

/** Sites that only share a name do not agree on where it is: they must back the strongest claim itself. */
function isAgreed(candidate: CandidateDetail, minSites: number): boolean {
  const { claims, kind, status, setAside, proposed, conflicts, duplicates, namesakes, location, parentId } = candidate;
  if (
    status !== 'pending' ||
    setAside !== null ||
    proposed ||
    conflicts.length + duplicates.length + namesakes.length > 0
  )
    return false;
  if (kind === 'new' && (location === null || parentId === null)) return false;
  const [strongest] = claims;
  const backing = claims.filter((claim) => {
    if (claim.kind !== strongest.kind || claim.goneAt !== null || claim.evidence.zone === 'chrome') return false;
    if (claim.kind !== 'coordinate' || strongest.kind !== 'coordinate')
      return (
        statementOf(claim) === statementOf(strongest) && (claim.kind !== 'mention' || claim.about.parentId !== null)
      );
    return distanceMetres(claim.point, strongest.point) <= claim.radiusMetres + strongest.radiusMetres;
  });
  return independentClaims(backing).length >= minSites;
}
