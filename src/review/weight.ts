import type { Claim } from '../domain/claim.js';

/** A claim of less confidence is more often wrong than right. */
export const DOUBTFUL_BELOW = 0.5;

/** How much a claim tells a reviewer: a position over a mention, and anything over a menu. Always a whole number. */
export function tierOf(claim: Claim): number {
  if (claim.evidence.zone === 'chrome') return 0;
  return Math.min(tierOfKind(claim), claim.confidence < DOUBTFUL_BELOW ? 2 : 4);
}

function tierOfKind(claim: Claim): number {
  switch (claim.kind) {
    case 'coordinate':
    case 'change':
      return 4;
    case 'relation':
      return claim.direction !== null || claim.metres !== null ? 4 : 3;
    case 'name':
      return 1;
    case 'mention':
      return claim.isSubject || claim.code !== undefined ? 2 : 1;
  }
}

/** Orders the evidence of one candidate. */
export function weightOf(claim: Claim): number {
  return tierOf(claim) + claim.confidence * (claim.historical ? 0.1 : 0.9);
}
