import type { ChangeKind, Claim } from './claim.js';
import type { UncertainPoint, Wgs84Point } from './location.js';
import type { PlaceType, Timestamp, WorldDate } from './place.js';

/** A `new` place; a `location` or another `name` for a known one; or a change in the world. */
export type CandidateKind = 'new' | 'location' | 'name' | Exclude<ChangeKind, 'create'>;
export const CANDIDATE_KINDS = [
  'new',
  'location',
  'name',
  'rename',
  'merge',
  'split',
  'transfer',
  'abolish',
] as const satisfies CandidateKind[];

export const CANDIDATE_STATUSES = ['pending', 'deferred', 'accepted', 'rejected', 'combined'] as const;
export type CandidateStatus = (typeof CANDIDATE_STATUSES)[number];

/** Why a pending candidate is kept out of the queue. */
export const SET_ASIDE_REASONS = ['outside-territory', 'historical', 'outdated', 'nothing-new'] as const;
export type SetAsideReason = (typeof SET_ASIDE_REASONS)[number];

/** A claim with the page that makes it. */
export type SourcedClaim = Claim & {
  id: number;
  contentId: number;
  url: string;
  site: string;
  pageTitle: string;
  publishedAt: WorldDate | null;
  fetchedAt: Timestamp;
  /** When the page was found to say it no longer. */
  goneAt: Timestamp | null;
};

/** A proposed change to the gazetteer: the claims about one place, merged across pages. */
export interface Candidate {
  id: number;
  /** Rises whenever the candidate changes. Give it with a decision to be sure of deciding what you saw. */
  revision: number;
  kind: CandidateKind;
  status: CandidateStatus;
  setAside: SetAsideReason | null;
  name: string;
  /** The other name, the new name, or the other place of a merger, split or transfer. */
  value: string | null;
  type: PlaceType | null;
  /** The known place that it would change, or the one that accepting it made. */
  placeId: number | null;
  parentId: number | null;
  /** Names of the containing divisions, largest first. */
  parents: string[];
  confidence: number;
  /** Only put forward so far (拟命名, 公示). */
  proposed: boolean;
  /** Independent sites: copies of one text count once. */
  sites: number;
  location: UncertainPoint | null;
  /** The strongest evidence first. */
  claims: SourcedClaim[];
}

/** A reviewer's corrections, applied as the candidate is accepted. */
export interface CandidateEdits {
  name?: string;
  value?: string;
  type?: PlaceType;
  parentId?: number;
  /** Claims that are wrong, and are to have no part in the record. */
  withoutClaimIds?: number[];
  /** Null accepts the place without a position. */
  location?: (Wgs84Point & { radiusMetres?: number }) | null;
}

export const REJECT_REASONS = [
  'not-a-place',
  'wrong-name',
  'wrong-position',
  'duplicate',
  'historical',
  'out-of-scope',
  'other',
] as const;
export type RejectReason = (typeof REJECT_REASONS)[number];

export type Verdict =
  | { action: 'accept'; edits?: CandidateEdits }
  /** It is a place that the gazetteer already has. */
  | { action: 'merge'; placeId: number }
  | { action: 'reject'; reason?: RejectReason }
  | { action: 'defer' }
  /** It is the same place as another candidate. */
  | { action: 'combine'; candidateId: number }
  /** These claims are about a namesake, and become a candidate of their own. */
  | { action: 'split'; claimIds: number[] };

export type DecisionRequest = Verdict & { id: number; revision?: number; note?: string };

export interface Decision {
  batchId: number;
  candidateId: number;
  action: Verdict['action'];
  reason: RejectReason | null;
  note: string | null;
  reviewer: string;
  decidedAt: Timestamp;
  /** The place accepted or merged into; the other candidate of a combine or split. */
  otherId: number | null;
  undone: boolean;
}
