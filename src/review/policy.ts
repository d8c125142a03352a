import type { Claim } from '../domain/claim.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { distanceMetres } from '../spatial/geometry.js';
import { decide } from './decide.js';
import { POLICY_ACTOR_PREFIX } from './decisions.js';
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
  const actor = `${POLICY_ACTOR_PREFIX}${acceptSites} sites agree`;
  let accepted = 0;
  for (const id of candidateIds(workspace, { runId, minSites: acceptSites, minConfidence: MIN_CONFIDENCE })) {
    try {
      const candidate = candidateDetail(workspace, id);
      const withoutClaimIds = isBeyondDoubt(candidate) ? unbackedClaimIds(candidate, acceptSites) : null;
      if (withoutClaimIds === null) continue;
      decide(workspace, [{ id, action: 'accept', edits: { withoutClaimIds } }], actor, { policyRunId: runId });
      accepted++;
    } catch (error) {
      // It would overwrite the user's own value, or an earlier acceptance has taken it over: a person's job.
      if (!(error instanceof ToposcoutError) || (error.code !== 'conflict' && error.code !== 'not-found')) throw error;
    }
  }
  return accepted;
}

function isBeyondDoubt({ status, setAside, conflicts, duplicates, namesakes }: CandidateDetail): boolean {
  return status === 'pending' && setAside === null && conflicts.length + duplicates.length + namesakes.length === 0;
}

/** The claims that too few sites back, which stay out of the record; null if the rest do not carry the candidate. */
function unbackedClaimIds({ claims, kind, parentId }: CandidateDetail, minSites: number): number[] | null {
  const current = claims.filter(({ goneAt, evidence }) => goneAt === null && evidence.zone !== 'chrome');
  const backed = current.filter(
    (claim) => independentClaims(current.filter((other) => saySame(claim, other))).length >= minSites,
  );
  // Sites that only share a name do not agree on where it is.
  const isPlaced = backed.some((claim) => claim.kind === 'coordinate' || claim.kind === 'relation');
  if (kind === 'new' ? !isPlaced || parentId === null : backed.length === 0) return null;
  return claims.filter((claim) => !backed.includes(claim)).map(({ id }) => id);
}

function saySame(a: Claim, b: Claim): boolean {
  if (a.kind === 'coordinate' && b.kind === 'coordinate')
    return distanceMetres(a.point, b.point) <= 2 * Math.min(a.radiusMetres, b.radiusMetres);
  return a.kind === b.kind && statementOf(a) === statementOf(b);
}
