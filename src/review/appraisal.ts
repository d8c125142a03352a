import type { SetAsideReason, SourcedClaim } from '../domain/candidate.js';
import type { Place, PlaceRelation } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { isWithin } from '../spatial/containment.js';
import { nameKey } from '../text/fold.js';
import { EDITIONS_METHOD } from './claims.js';
import { independentClaims } from './independence.js';
import { isOvertaken } from './overtaken.js';
import { isOfficial, type Proposal } from './proposal.js';
import { type Standing, standingIn, type Territory } from './territory.js';
import { tierOf } from './weight.js';

/** How much of a reviewer's time a candidate deserves. */
interface Appraisal {
  confidence: number;
  /** Higher comes first in the queue. */
  rank: number;
  sites: number;
  setAside: SetAsideReason | null;
}

/** One page can be wrong however clearly it speaks. */
const SITE_RELIABILITY = 0.9;
const DISPUTED_FACTOR = 0.7;

const MAX_NEWS_AGE_YEARS = 3;

/** Far enough apart that no confidence makes up for them. */
const UNPLACED_PENALTY = 10;
const CHROME_PENALTY = 20;

export function appraise(
  proposal: Proposal,
  claims: readonly SourcedClaim[],
  territory: Territory,
  gazetteer: Gazetteer,
): Appraisal {
  const independent = independentClaims(claims);
  const doubt = independent.reduce((product, claim) => product * (1 - SITE_RELIABILITY * claim.confidence), 1);
  const isDisputed = proposal.estimate.conflicts.length > 0 || proposal.ambiguousIds.length > 0;
  const confidence = (1 - doubt) * (isDisputed ? DISPUTED_FACTOR : 1);

  const { place, parentId, type } = proposal;
  const standing = standingOf(proposal, territory, gazetteer);
  const isOtherType = territory.types.length > 0 && type !== null && !territory.types.includes(type);
  const record = place === null ? null : gazetteer.get(place.id);
  const setAside = ((): SetAsideReason | null => {
    if (standing === 'outside' || isOtherType) return 'outside-territory';
    if (record !== null && !addsTo(record, proposal, gazetteer)) return 'nothing-new';
    if (record !== null && isOvertaken(record, proposal, claims, gazetteer)) return 'outdated';
    return claims.every((claim) => claim.historical || (place === null && isRecalled(claim))) ? 'historical' : null;
  })();

  const tier = tierOfProposal(proposal, claims);
  const penalty = (tier === 0 ? CHROME_PENALTY : 0) + (standing === 'unknown' ? UNPLACED_PENALTY : 0);
  const uses = claims.reduce((sum, claim) => sum + (claim.kind === 'mention' ? claim.count : 1), 0);
  const rank = tier + 2 * confidence + Math.min(0.3, 0.05 * (uses - 1)) + (parentId === null ? 0 : 0.3) - penalty;
  return { confidence: round(confidence), rank: round(rank), sites: independent.length, setAside };
}

/** A place of no known division is taken to lie elsewhere if all that it is said to lie in or near does. */
function standingOf(
  { place, parentId, estimate, relations }: Proposal,
  territory: Territory,
  gazetteer: Gazetteer,
): Standing {
  const standing = standingIn(territory, place?.id ?? parentId, place?.location ?? estimate.location, gazetteer);
  if (standing !== 'unknown') return standing;
  const around = relations.flatMap(({ referenceId, topology }) =>
    referenceId === null ? [] : { topology, standing: standingIn(territory, referenceId, null, gazetteer) },
  );
  const isElsewhere =
    around.every(({ standing }) => standing === 'outside') && around.some(({ topology }) => topology === 'within');
  return isElsewhere ? 'outside' : 'unknown';
}

/** A change that a page, no notice, only looks back on. Of a place that is not on record, it is history. */
function isRecalled(claim: SourcedClaim): boolean {
  if (claim.kind !== 'change' || claim.date === null || claim.change === 'create') return false;
  if (isOfficial(claim) || claim.documentNumber !== null || claim.method === EDITIONS_METHOD) return false;
  return (
    Number.parseInt(claim.publishedAt ?? claim.fetchedAt, 10) - Number.parseInt(claim.date, 10) > MAX_NEWS_AGE_YEARS
  );
}

function round(value: number): number {
  return Math.round(value * 1000) / 1000;
}

/** One more relation for a place that has its position, or a name not yet in force, can wait. */
function tierOfProposal({ kind, location, proposed }: Proposal, claims: readonly SourcedClaim[]): number {
  const best = claims.reduce(
    (most, claim) => Math.max(most, claim.historical ? Math.min(1, tierOf(claim)) : tierOf(claim)),
    0,
  );
  if (kind === 'name') return Math.min(best, 2);
  if (kind === 'location' && location === null) return Math.min(best, 1);
  return proposed || (kind === 'new' && location === null) ? Math.min(best, 3) : best;
}

function addsTo(record: Place, proposal: Proposal, gazetteer: Gazetteer): boolean {
  const valueKey = nameKey(proposal.value ?? '');
  switch (proposal.kind) {
    case 'new':
    case 'location':
      return (
        proposal.location !== null || proposal.relations.some((relation) => isNewRelation(record, relation, gazetteer))
      );
    case 'name':
      return proposal.value !== null && record.names.every(({ name }) => nameKey(name) !== valueKey);
    case 'rename':
      return nameKey(record.name) !== valueKey;
    case 'transfer':
      return proposal.valuePlace === null || !isWithin(record.id, proposal.valuePlace.id, gazetteer);
    case 'split':
      return proposal.valuePlace === null;
    case 'merge':
      return record.validTo === null && proposal.valuePlace?.id !== record.id;
    case 'abolish':
      return record.validTo === null;
  }
}

/** "Lies in 甘肃省" is no news of a place whose parents say so. */
export function isNewRelation(
  record: Pick<Place, 'id' | 'relations'>,
  relation: PlaceRelation,
  gazetteer: Gazetteer,
): boolean {
  const { referenceId, topology, direction, metres } = relation;
  const isPlain = direction === null && metres === null && referenceId !== null;
  if (isPlain && topology === 'within' && isWithin(record.id, referenceId, gazetteer)) return false;
  if (isPlain && topology === 'contains' && isWithin(referenceId, record.id, gazetteer)) return false;
  return !record.relations.some(
    (known) =>
      (nameKey(known.reference) === nameKey(relation.reference) ||
        (referenceId !== null && known.referenceId === referenceId)) &&
      known.topology === topology &&
      known.direction === direction &&
      known.metres === metres,
  );
}
