import type { Location, Trust } from './location.js';
import type { RelativePosition } from './relation.js';

/** The twelve classes of the second national place-name census. */
export const PLACE_TYPE_LABELS = {
  sea: '海域',
  water: '陆地水系',
  landform: '陆地地形',
  division: '行政区域',
  community: '群众自治组织',
  area: '非行政区域',
  settlement: '居民点',
  transport: '交通运输设施',
  utility: '水利、电力、通信设施',
  sight: '纪念地、旅游景点',
  building: '建筑物',
  institution: '单位',
} as const;
export type PlaceType = keyof typeof PLACE_TYPE_LABELS;

/** Largest first. */
export const DIVISION_LEVELS = ['province', 'prefecture', 'county', 'township', 'village'] as const;
export type DivisionLevel = (typeof DIVISION_LEVELS)[number];

/** A date in the world, as exact as it is known: `2019`, `2019-03` or `2019-03-21`. */
export type WorldDate = string;

/** An ISO 8601 instant in UTC. */
export type Timestamp = string;

/** What extraction and locating need to know of a place. */
export interface PlaceSummary {
  id: number;
  name: string;
  type: PlaceType | null;
  /** Null for a place that is no division. */
  level: DivisionLevel | null;
  /** The division code, in twelve digits. */
  code: string | null;
  parentId: number | null;
  location: Location | null;
  /** When the place ceased to exist. */
  validTo: WorldDate | null;
}

export type NameKind = 'main' | 'short' | 'alias' | 'former';

export interface PlaceName {
  name: string;
  kind: NameKind;
  /** An approved standard name (标准地名). Only an import or a person can say so, never a crawl. */
  standard: boolean;
  trust: Trust;
  validFrom: WorldDate | null;
  validTo: WorldDate | null;
}

export interface PlaceRelation extends RelativePosition {
  reference: string;
  referenceId: number | null;
}

/** Where a fact about a place came from. */
export interface PlaceSource {
  /** A URL, file name or data set. */
  source: string;
  sentence: string | null;
  licence: string | null;
}

export interface Place extends PlaceSummary {
  /** Names of the containing divisions, largest first. */
  parents: string[];
  names: PlaceName[];
  relations: PlaceRelation[];
  sources: PlaceSource[];
  /** By scheme, such as `user`, `geonames` or `wikidata`. */
  externalIds: Record<string, string>;
  /** The user's own columns. */
  columns: Record<string, string>;
  /** An internal place is never sent out as a query. */
  internal: boolean;
  validFrom: WorldDate | null;
}
