import type { Wgs84Box, Wgs84Point, WrittenPoint } from './location.js';
import type { Referent, Span } from './mention.js';
import type { PlaceType, WorldDate } from './place.js';
import type { RelativePosition } from './relation.js';

/** Where on its page a text stands. `chrome` is menus, sidebars and footers; `markup` is attributes and scripts. */
export type Zone = 'title' | 'heading' | 'body' | 'cell' | 'item' | 'chrome' | 'markup';

/** A part of the evidence sentence to highlight; offsets are into that sentence. */
export interface Mark extends Span {
  role: 'target' | 'term' | 'reference';
}

export interface Evidence {
  sentence: string;
  marks: Mark[];
  /** The start number of the page's node that holds the sentence. */
  node: number;
  /** Where the sentence starts in its text block; 0 in markup. */
  offset: number;
  zone: Zone;
}

interface ClaimBase {
  /** The name that the claim is about, as written on the page. */
  place: string;
  type: PlaceType | null;
  about: Referent;
  evidence: Evidence;
  /** How it was read, such as `crf`, `map-link` or `rule:NAME`. */
  method: string;
  confidence: number;
  /** Said of the distant past, as in a page's history section. */
  historical?: boolean;
  /** Set where the source states terms, as map sources do. */
  licence?: string;
}

/** The name exists. A page makes one such claim a name, from its best mention. */
export interface MentionClaim extends ClaimBase {
  kind: 'mention';
  /** How often the page uses the name. */
  count: number;
  /** The page is about this place. */
  isSubject: boolean;
  /** A division code that a directory gives with the name. */
  code?: string;
}

export interface CoordinateClaim extends ClaimBase {
  kind: 'coordinate';
  /** A range gives its middle. */
  point: Wgs84Point;
  /** From the digits given, the range and any doubt about the datum. */
  radiusMetres: number;
  written: WrittenPoint;
  bbox: Wgs84Box | null;
}

/** `place` is the target. */
export interface RelationClaim extends ClaimBase, RelativePosition {
  kind: 'relation';
  reference: string;
  referenceAbout: Referent;
}

export interface NameClaim extends ClaimBase {
  kind: 'name';
  other: string;
  nameKind: 'alias' | 'former';
}

export type ChangeKind = 'rename' | 'merge' | 'split' | 'transfer' | 'create' | 'abolish';

/** `place` is `from`, or `to` where a place is created. In a transfer, `from` is the place and `to` its new parent. */
export interface ChangeClaim extends ClaimBase {
  kind: 'change';
  change: ChangeKind;
  from: string | null;
  to: string | null;
  toAbout: Referent;
  date: WorldDate | null;
  documentNumber: string | null;
  /** Only put forward so far (拟命名, 公示). */
  proposed: boolean;
}

/** One thing that one page says. */
export type Claim = MentionClaim | CoordinateClaim | RelationClaim | NameClaim | ChangeClaim;

/** All that was read from one page. */
export interface PageClaims {
  title: string;
  publishedAt: WorldDate | null;
  claims: Claim[];
}
