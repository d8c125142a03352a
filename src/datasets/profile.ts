import type { Wgs84Box, Wgs84Point } from '../domain/location.js';
import type { WorldDate } from '../domain/place.js';

export interface Download {
  url: string;
  /** In capitals, such as `CSV`. */
  format: string | null;
}

export interface CoveredPlace {
  /** The gazetteer's name for it, or else the page's. */
  name: string;
  placeId: number | null;
  /** Names of the containing places, largest first. */
  parents: string[];
  point: Wgs84Point | null;
}

/** What a data set's page says of it. All text is the page's own, and every address is http or https. */
export interface DatasetProfile {
  url: string;
  title: string;
  summary: string | null;
  keywords: string[];
  publisher: string | null;
  publishedAt: WorldDate | null;
  updatedAt: WorldDate | null;
  /** The time that the data cover, as written. */
  period: string | null;
  thumbnail: string | null;
  licence: string | null;
  downloads: Download[];
  places: CoveredPlace[];
  /** The area that the page states. West lies above east where it crosses the 180th meridian. */
  bbox: Wgs84Box | null;
  /** That the page is a data set's. */
  confidence: number;
}

export const FACETS = ['place', 'keyword', 'publisher', 'licence', 'format', 'year', 'site'] as const;
export type Facet = (typeof FACETS)[number];

export const TEXT_FIELDS = [
  'title',
  'summary',
  'keywords',
  'publisher',
  'published',
  'updated',
  'licence',
  'coverage',
  'period',
  'thumbnail',
] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

/** What one kind of source, such as the markup, gives for each field: texts as found, best first. */
export type Statements = Partial<Record<TextField, string[]>>;
