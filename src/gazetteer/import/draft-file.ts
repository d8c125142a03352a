import { isPlaceholderDivision } from '../../domain/division-code.js';
import { ToposcoutError } from '../../domain/errors.js';
import { positionsOf } from '../shapes.js';
import { type Layout, layoutOf, type SavedColumn, savedColumnsOf } from './columns.js';
import { type Draft, type DraftDefaults, draftOf } from './draft.js';
import { openSource } from './readers/open-source.js';
import type { ImportFormat, ImportOptions, Source, SourceRow } from './source.js';

const MAX_CACHED_LAYOUTS = 1_000;
const MAX_SAVED_COLUMNS = 1_000;
/** In rough characters of JSON, so that a stretch holds a hundred points but few boundaries. */
const SIZE = { stretch: 50_000, row: 500, position: 40 };
/** Totals and notes under a table. */
const FOOTER =
  /^(?:(?:[合总小共] ?计|total|sum)(?:$|[ :：\d])|(?:备?注|说明|制表人?|填表人|审核人?|(?:数据|资料)?来源|notes?|source)[:：]|#)/i;
const ASSUMED_DATUM = 'The coordinates were read as WGS-84. For those from Amap or Baidu, give --datum gcj02 or bd09.';

export interface DraftJob {
  path: string;
  options: ImportOptions & { source: string };
  /** A folder for unpacked and converted files. */
  scratch: string;
}

export type Entry =
  | Draft
  | { is: 'ignored' }
  | { is: 'bad'; number: number; cause: string }
  | { is: 'doubt'; number: number; kind: string; message: string };

/** Some rows of a file, with what is known of the whole file so far. Plain JSON. */
export interface Stretch {
  entries: Entry[];
  format: ImportFormat;
  unit: Source['unit'];
  licence: string | null;
  /** In the file's order. */
  columns: SavedColumn[];
  warnings: string[];
  /** From 0 to 1. */
  shareRead: number;
}

/** Reads and checks a file's rows, without the gazetteer. The first stretch has no entries. */
export async function* draftFile({ path, options, scratch }: DraftJob): AsyncGenerator<Stretch> {
  const { format, source } = await openSource(path, options, scratch);
  const licence = options.licence ?? source.licence ?? null;
  const drafter = new Drafter(options, licence);
  const stretch = (): Stretch => {
    const isDatumAssumed = drafter.sawBareCoordinates && !source.statesDatum && options.datum === undefined;
    return {
      entries: drafter.take(),
      format,
      unit: source.unit,
      licence,
      columns: [...drafter.columns.values()],
      warnings: [...(source.warnings ?? []), ...(isDatumAssumed ? [ASSUMED_DATUM] : [])],
      shareRead: source.shareRead(),
    };
  };
  yield stretch();
  for await (const row of source.rows) {
    drafter.add(row);
    if (drafter.size >= SIZE.stretch) yield stretch();
  }
  yield stretch();
}

class Drafter {
  readonly columns = new Map<string, SavedColumn>();
  /** Some row had coordinates of no stated datum. */
  sawBareCoordinates = false;
  /** Of the entries not yet taken. */
  size = 0;
  private readonly entries: Entry[] = [];
  private rowNumber = 0;
  private readonly layouts = new Map<string, Layout>();
  private last: { headers: readonly string[]; layout: Layout } | null = null;
  private readonly defaults: DraftDefaults;

  constructor(
    private readonly options: DraftJob['options'],
    licence: string | null,
  ) {
    const { datum = 'wgs84', source, standard = false } = options;
    const warn = (kind: string, message: string): void => {
      this.entries.push({ is: 'doubt', number: this.rowNumber, kind, message });
    };
    this.defaults = { datum, source, licence, standard, warn };
  }

  add(row: SourceRow | null): void {
    const entry = row === null ? ({ is: 'ignored' } as const) : this.entryOf(row);
    this.entries.push(entry);
    this.size += SIZE.row;
    for (const cell of row?.cells ?? []) this.size += cell.length;
    const geometry = 'is' in entry ? null : entry.location?.geometry;
    if (geometry) this.size += SIZE.position * positionsOf(geometry).length;
  }

  take(): Entry[] {
    this.size = 0;
    return this.entries.splice(0);
  }

  private entryOf(row: SourceRow): Entry {
    this.rowNumber = row.number;
    const layout = this.layoutFor(row);
    const name = row.cells[layout.at.name ?? -1] ?? '';
    const first = row.cells.find(Boolean) ?? '';
    if (row.geometry === undefined && FOOTER.test(first) && (!/\p{L}/u.test(name) || FOOTER.test(name))) {
      this.defaults.warn('footer', `"${first}" is passed over as a note or total`);
      return { is: 'ignored' };
    }
    if (isPlaceholderDivision(name)) return { is: 'ignored' };
    try {
      const draft = draftOf(row, layout, this.defaults);
      this.sawBareCoordinates ||= draft.location !== null && layout.datum === null && layout.at.datum === undefined;
      return draft;
    } catch (error) {
      if (!(error instanceof ToposcoutError)) throw error;
      return { is: 'bad', number: row.number, cause: error.message };
    }
  }

  private layoutFor({ headers, isMapped }: SourceRow): Layout {
    if (this.last?.headers === headers) return this.last.layout;
    const signature = headers.join('\n');
    let layout = this.layouts.get(signature);
    if (layout === undefined) {
      layout = layoutOf(headers, this.options.columns ?? {});
      const used = Object.values(layout.at);
      if (isMapped) layout.kept = layout.kept.filter((index) => !used.includes(index));
      if (this.layouts.size >= MAX_CACHED_LAYOUTS) this.layouts.clear();
      this.layouts.set(signature, layout);
      for (const column of isMapped ? [] : savedColumnsOf(layout)) {
        if (this.columns.size < MAX_SAVED_COLUMNS && !this.columns.has(column.header))
          this.columns.set(column.header, column);
      }
    }
    this.last = { headers, layout };
    return layout;
  }
}
