import { ToposcoutError } from '../../domain/errors.js';
import { isPlaceholderDivision } from '../division-code.js';
import type { ChangeLog } from '../history/change-log.js';
import { type Layout, layoutOf, type SavedColumn, savedColumnsOf } from './columns.js';
import { type Draft, type DraftDefaults, draftOf } from './draft.js';
import { KnownPlaces } from './known-places.js';
import { Matcher } from './match.js';
import { Namesakes } from './namesakes.js';
import { ParentFinder, type Placing } from './parents.js';
import type { Tally } from './report.js';
import type { ImportOptions, SourceRow } from './source.js';
import { RowStore } from './store-row.js';
import { WaitingRows } from './waiting-rows.js';

const MAX_CACHED_LAYOUTS = 1_000;
const LARGE_IMPORT = 20_000;
const MAX_SAVED_COLUMNS = 1_000;
/** Totals and notes under a table. */
const FOOTER =
  /^(?:(?:[合总小共] ?计|total|sum)(?:$|[ :：\d])|(?:备?注|说明|制表人?|填表人|审核人?|(?:数据|资料)?来源|notes?|source)[:：]|#)/i;

/** Takes the rows of one file into one batch. */
export class Importer {
  /** The file's columns, in order. */
  readonly columns = new Map<string, SavedColumn>();
  /** Some row had coordinates of no stated datum. */
  assumedDatum = false;
  private readonly layouts = new Map<string, Layout>();
  private last: { headers: readonly string[]; layout: Layout } | null = null;
  private rowNumber = 0;
  private readonly defaults: DraftDefaults;
  private readonly known: KnownPlaces;
  private readonly parents: ParentFinder;
  private readonly namesakes: Namesakes;
  private readonly matcher: Matcher;
  private readonly store: RowStore;
  private readonly waiting: WaitingRows;

  constructor(
    private readonly log: ChangeLog,
    private readonly tally: Tally,
    private readonly options: ImportOptions & { source: string },
  ) {
    const { datum = 'wgs84', source, licence = null, standard = false, withinId = null } = options;
    const warn = (kind: string, message: string): void => tally.warn(this.rowNumber, kind, message);
    this.defaults = { datum, source, licence, standard, warn };
    this.known = new KnownPlaces(log.db);
    this.parents = new ParentFinder(this.known, withinId);
    this.namesakes = new Namesakes(this.known);
    this.matcher = new Matcher(this.known, this.namesakes, source);
    this.store = new RowStore(log, this.known, source);
    this.waiting = new WaitingRows(log.db);
  }

  add(row: SourceRow): void {
    const layout = this.layoutFor(row);
    const name = row.cells[layout.at.name ?? -1] ?? '';
    const isFooter =
      row.geometry === undefined &&
      FOOTER.test(row.cells.find(Boolean) ?? '') &&
      (!/\p{L}/u.test(name) || FOOTER.test(name));
    if (isFooter || isPlaceholderDivision(name)) {
      if (isFooter)
        this.tally.warn(row.number, 'footer', `"${row.cells.find(Boolean)}" is passed over as a note or total`);
      this.tally.report.ignored++;
      return;
    }
    this.attempt(row.number, () => {
      const draft = draftOf(row, layout, this.defaults);
      this.assumedDatum ||= draft.location !== null && layout.datum === null && layout.at.datum === undefined;
      const placing = this.parents.place(draft);
      if (placing.missing === null) this.save(draft, placing);
      else this.waiting.add(draft, placing.missing, placing.code);
    });
  }

  /** Stores the rows that waited for a parent. Yields after each, so that the caller can let other work in. */
  *finish(): Generator<void> {
    for (const drafts of this.waiting.rounds()) {
      this.parents.forget();
      for (const draft of drafts) {
        this.attempt(draft.number, () => {
          const placing = this.parents.place(draft);
          if (placing.missing !== null && !placing.isOptional) {
            const fate =
              placing.parentId === null ? 'has no parent' : `goes under ${this.known.get(placing.parentId)?.name}`;
            this.defaults.warn(
              'parent',
              `the parent ${placing.missing} is unknown or ambiguous, so ${draft.name} ${fate}`,
            );
          }
          this.save(draft, placing);
          if (placing.level !== null && placing.level !== 'village') this.parents.forget();
        });
        yield;
      }
    }
    for (const index of Object.values(this.known.lateIndexes)) index.restore();
    this.store.linkPlaces(this.parents);
  }

  private save(draft: Draft, placing: Placing): void {
    const { tally, log, known } = this;
    const match = this.matcher.match(draft, placing);
    if (placing.code !== null) this.parents.forgetCode(placing.code);
    if (match === null) {
      const [holder] = placing.code === null ? [] : known.divisionsCoded(placing.code);
      if (holder !== undefined) {
        this.defaults.warn(
          'code',
          `the code ${placing.code} is also that of ${holder.name}; ${draft.name} is a place of its own`,
        );
      }
      const placeId = this.store.create(draft, placing);
      known.claim(placeId);
      this.namesakes.noteCreated(draft.key, placing.parentId, placeId);
      tally.changed(draft.number, draft.name, 'create', () => []);
      if (tally.report.created === Math.max(LARGE_IMPORT, known.lastOldId >> 2)) {
        for (const index of Object.values(known.lateIndexes)) index.setAside();
      }
    } else if (match.isRepeat) {
      tally.report.repeated++;
      this.store.addNames(draft, match.place.id);
      this.defaults.warn('repeat', `${draft.name} repeats an earlier row, and is one place with it`);
    } else {
      const sizeBefore = log.size;
      this.store.update(draft, placing, match);
      known.claim(match.place.id);
      if (placing.code !== null) known.noteCode(placing.code, match.place.id);
      const fields = log.db
        .sql<string>('SELECT DISTINCT field FROM changes WHERE place_id = ? AND +batch_id = ?')
        .pluck();
      if (log.size === sizeBefore) tally.report.unchanged++;
      else tally.changed(draft.number, draft.name, 'update', () => fields.all(match.place.id, log.batchId));
    }
  }

  /** A row is checked before any of it is written, so a bad one leaves nothing behind. */
  private attempt(number: number, work: () => void): void {
    this.rowNumber = number;
    try {
      work();
    } catch (error) {
      if (!(error instanceof ToposcoutError)) throw error;
      this.tally.bad(number, error.message);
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
