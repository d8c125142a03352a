import type { SourcedClaim } from '../domain/candidate.js';
import { foldText } from '../text/fold.js';

/** A shorter sentence, such as a bare name in a list, is the same on two sites by chance rather than by copying. */
const MIN_COPIED_LENGTH = 8;

/** The strongest claim of each site that says something in words of its own. `claims` come strongest first. */
export function independentClaims(claims: readonly SourcedClaim[]): SourcedClaim[] {
  if (claims.length === 1) return [...claims];
  const siteOfWording = new Map<string, string>();
  const bySite = new Map<string, SourcedClaim>();
  const copiedContents = new Set<number>();
  for (const claim of claims) {
    const wording = foldText(claim.evidence.sentence).replace(/[^\p{L}\p{N}]/gu, '');
    if (wording.length - claim.place.length < MIN_COPIED_LENGTH) continue;
    const firstSite = siteOfWording.get(wording) ?? claim.site;
    siteOfWording.set(wording, firstSite);
    // One copied sentence marks the whole page: its title and captions came along.
    if (firstSite !== claim.site) copiedContents.add(claim.contentId);
  }
  for (const claim of claims) {
    if (!copiedContents.has(claim.contentId) && !bySite.has(claim.site)) bySite.set(claim.site, claim);
  }
  return bySite.size > 0 ? [...bySite.values()] : claims.slice(0, 1);
}
