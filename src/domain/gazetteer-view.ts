import type { Wgs84Point } from './location.js';
import type { NameKind, PlaceSummary } from './place.js';

export interface NameMatch {
  place: PlaceSummary;
  matchedAs: NameKind;
}

/** The gazetteer as extraction sees it: synchronous and read-only. */
export interface GazetteerView {
  /** Every place with this full, short, other or former name, in either script. */
  placesNamed(name: string): readonly NameMatch[];
  /** Follows the redirects that merges leave. */
  summaryOf(placeId: number): PlaceSummary | null;
  /** The containing places, nearest first. */
  ancestorsOf(placeId: number): readonly PlaceSummary[];
  /** The divisions directly under a place. */
  subdivisionsOf(placeId: number): readonly PlaceSummary[];
  /** Located places, nearest first. */
  placesNear(centre: Wgs84Point, radiusMetres: number, limit: number): readonly PlaceSummary[];
}

/** A gazetteer that knows nothing, for reading pages without one. */
export const EMPTY_GAZETTEER: GazetteerView = {
  placesNamed: () => [],
  summaryOf: () => null,
  ancestorsOf: () => [],
  subdivisionsOf: () => [],
  placesNear: () => [],
};
