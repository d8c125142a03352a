import type { Polygon } from 'geojson';
import type { Candidate, Decision } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import type { UncertainPoint } from '../domain/location.js';
import type { Place, PlaceSummary } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import type { LocatingConflict, LocatingStep } from '../spatial/locate/steps.js';
import { MAX_CLAIMS_A_CANDIDATE } from './claims.js';
import { decisionsWhere } from './decisions.js';
import { type Duplicate, likelyDuplicates } from './duplicates.js';
import { type Proposal, proposalOf } from './proposal.js';
import { readCandidate } from './queue.js';
import { updateQueue } from './settle.js';

/** All that a reviewer needs to decide a candidate. */
export interface CandidateDetail
  extends Candidate,
    Pick<Proposal, 'code' | 'relations' | 'otherNames' | 'date' | 'documentNumber' | 'trust'> {
  /** The record as it stands, if the candidate is about a known place. */
  place: Place | null;
  /** Namesakes that the pages do not decide between; merge the candidate into the right one. */
  namesakes: Place[];
  locationMethod: 'given' | 'stated' | 'estimated' | null;
  /** Where the pages put it, even where that is too vague or too little new to be proposed as `location`. */
  estimate: UncertainPoint | null;
  region: Polygon | null;
  steps: LocatingStep[];
  conflicts: LocatingConflict[];
  /** The known places that it is measured from. A line to the seat of its own province would only shrink the map. */
  references: PlaceSummary[];
  duplicates: Duplicate[];
  decisions: Decision[];
  /** Set where a reviewer combined it into another candidate. */
  combinedInto: number | null;
}

export function candidateDetail(workspace: Workspace, id: number): CandidateDetail {
  const { db, gazetteer } = workspace;
  updateQueue(workspace);
  const candidate = readCandidate(workspace, id, MAX_CLAIMS_A_CANDIDATE);
  const { topic, combinedInto } = db
    .sql<{ topic: string; combinedInto: number | null }>(
      'SELECT topic, combined_into AS combinedInto FROM candidates WHERE id = ?',
    )
    .get(id) as { topic: string; combinedInto: number | null };
  if (candidate.claims.length === 0) {
    throw new ToposcoutError(
      'not-found',
      `Candidate ${id} (${candidate.name}) has no evidence left since the archive was read again.`,
    );
  }
  const proposal = proposalOf(topic, candidate.parentId, candidate.claims, gazetteer);
  const { code, relations, otherNames, date, documentNumber, trust, estimate } = proposal;
  const measured = relations.filter(({ topology, metres }) => topology !== 'within' || metres !== null);
  const referenceIds = new Set(measured.flatMap(({ referenceId }) => referenceId ?? []));
  return {
    ...candidate,
    ...{ code, relations, otherNames, date, documentNumber, trust, combinedInto },
    place: candidate.placeId === null ? null : gazetteer.get(candidate.placeId),
    namesakes: proposal.ambiguousIds.flatMap((placeId) => gazetteer.get(placeId) ?? []),
    locationMethod: proposal.location?.method ?? null,
    estimate: estimate.location,
    region: estimate.region,
    steps: estimate.steps,
    conflicts: estimate.conflicts,
    references: [...referenceIds].flatMap((placeId) => gazetteer.summaryOf(placeId) ?? []),
    duplicates:
      candidate.kind === 'new' && candidate.placeId === null ? likelyDuplicates(workspace, candidate, otherNames) : [],
    decisions: decisionsWhere(db, 'candidate_id', id),
  };
}
