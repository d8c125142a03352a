import type { PlaceType } from './place.js';

/** JavaScript string offsets; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** A place name in a text, spelt as it is there. */
export interface Mention extends Span {
  name: string;
  type: PlaceType | null;
  confidence: number;
}

/** Which place a name means, as far as the gazetteer and the page can tell. */
export interface Referent {
  /** Null for a new place, and while namesakes stay undecided. */
  placeId: number | null;
  /** The smallest known division that holds it. */
  parentId: number | null;
  /** The namesakes that the page does not decide between. */
  ambiguousIds: number[];
}

export function unknownReferent(): Referent {
  return { placeId: null, parentId: null, ambiguousIds: [] };
}
