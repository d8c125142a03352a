import type { Datum } from '../../domain/location.js';

export const IMPORT_FORMATS = [
  'csv',
  'xlsx',
  'geojson',
  'shapefile',
  'geopackage',
  'kml',
  'gpx',
  'osm',
  'geonames',
  'linked-places',
] as const;
export type ImportFormat = (typeof IMPORT_FORMATS)[number];

export interface ImportOptions {
  /** By default, told from the file's content. */
  format?: ImportFormat;
  /** Of coordinates whose file does not say. By default, WGS-84. */
  datum?: Datum;
  encoding?: string;
  /** A workbook's sheet, or a GeoPackage's layer. */
  sheet?: string;
  /** Headers by what they hold, such as `{name: '村名'}`. An empty header stops a column from being read as that. */
  columns?: Readonly<Record<string, string>>;
  /** The division that the file is about: it holds the rows that name no parent, and decides between namesakes. */
  withinId?: number;
  /** The names are approved standard names (标准地名). A column of that header says the same. */
  standard?: boolean;
  /** What to credit the places to. By default, the file's name. */
  source?: string;
  licence?: string;
  /** Import the good rows even if there are bad ones. */
  skipBad?: boolean;
  /** Report what would change, and change nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
}

/** A row or feature of any format, as named texts. */
export interface SourceRow {
  number: number;
  /** Rows of one table share one array. */
  headers: readonly string[];
  cells: readonly string[];
  /** GeoJSON, not yet checked. */
  geometry?: unknown;
  /** The reader chose the headers, so only those that mean nothing to us are the user's own columns. */
  isMapped?: boolean;
  externalIds?: Record<string, string>;
  /** Why the row cannot be imported, where the reader can already tell. */
  fault?: string;
}

export interface Source {
  /** What `number` counts, for messages. */
  unit: 'line' | 'row' | 'feature';
  /** Null stands for an entry that is not meant as a place, such as an OSM node without a name. */
  rows: AsyncIterable<SourceRow | null> | Iterable<SourceRow | null>;
  /** From 0 to 1. */
  shareRead(): number;
  /** Whether the format lays down WGS-84, or states its own system. */
  statesDatum: boolean;
  licence?: string;
  warnings?: string[];
}
