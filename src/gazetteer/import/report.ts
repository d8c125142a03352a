import type { ImportFormat, Source } from './source.js';

const MAX_LISTED = 100;

export interface ImportReport {
  format: ImportFormat;
  /** For `undoBatch`. Null after a dry run, and where nothing changed. */
  batchId: number | null;
  dryRun: boolean;
  created: number;
  updated: number;
  unchanged: number;
  /** Rows that repeat an earlier one. */
  repeated: number;
  /** Entries that are no places: a total, a 市辖区 row, an OSM node without a name. */
  ignored: number;
  bad: number;
  /** The first 100. */
  badRows: { where: string; cause: string }[];
  /** The first 100 places created or updated. `fields` says what of a place was updated. */
  changes: { where: string; name: string; action: 'create' | 'update'; fields: string[] }[];
  /** One for each kind of doubt. */
  warnings: string[];
}

/** Counts what becomes of the rows, and keeps the first examples. */
export class Tally {
  private readonly doubts = new Map<string, { first: string; count: number }>();
  readonly report: ImportReport;

  constructor(
    format: ImportFormat,
    dryRun: boolean,
    private readonly unit: Source['unit'],
  ) {
    const counts = { created: 0, updated: 0, unchanged: 0, repeated: 0, ignored: 0, bad: 0 };
    this.report = { format, batchId: null, dryRun, ...counts, badRows: [], changes: [], warnings: [] };
  }

  changed(number: number, name: string, action: 'create' | 'update', fields: () => string[]): void {
    this.report[action === 'create' ? 'created' : 'updated']++;
    if (this.report.changes.length >= MAX_LISTED) return;
    this.report.changes.push({ where: `${this.unit} ${number}`, name, action, fields: fields() });
  }

  bad(number: number, cause: string): void {
    if (++this.report.bad > MAX_LISTED) return;
    this.report.badRows.push({ where: `${this.unit} ${number}`, cause: cause.replace(/\.$/, '') });
  }

  warn(number: number, kind: string, message: string): void {
    const doubt = this.doubts.get(kind) ?? { first: `${this.unit} ${number}: ${message}`, count: 0 };
    doubt.count++;
    this.doubts.set(kind, doubt);
  }

  finish(): ImportReport {
    for (const { first, count } of this.doubts.values()) {
      this.report.warnings.push(count === 1 ? `${first}.` : `${first} (and ${count - 1} more like it).`);
    }
    return this.report;
  }
}
