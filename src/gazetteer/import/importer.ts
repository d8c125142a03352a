import type { BulkDatabase } from '../../db/bulk-database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { ChangeLog } from '../history/change-log.js';
import type { Draft } from './draft.js';
import type { Entry } from './draft-file.js';
import { KnownPlaces } from './known-places.js';
import { Matcher } from './match.js';
import { Namesakes } from './namesakes.js';
import { ParentFinder, type Placing } from './parents.js';
import type { Tally } from './report.js';
import { RowStore } from './store-row.js';
import { WaitingRows } from './waiting-rows.js';

const LARGE_IMPORT = 20_000;

/** Takes the rows of one file into one batch. */
export class Importer {
  private readonly known: KnownPlaces;
  private readonly parents: ParentFinder;
  private readonly namesakes: Namesakes;
  private readonly matcher: Matcher;
  private readonly store: RowStore;
  private readonly waiting: WaitingRows;

  constructor(
    db: BulkDatabase,
    private readonly log: ChangeLog,
    private readonly tally: Tally,
    source: string,
    withinId: number | null,
  ) {
    this.known = new KnownPlaces(db);
    this.parents = new ParentFinder(this.known, withinId);
    this.namesakes = new Namesakes(this.known);
    this.matcher = new Matcher(this.known, this.namesakes, source);
    this.store = new RowStore(log, this.known, source);
    this.waiting = new WaitingRows(db);
  }

  add(entry: Entry): void {
    if (!('is' in entry)) {
      this.attempt(entry.number, () => {
        const placing = this.parents.place(entry);
        if (placing.missing === null) this.save(entry, placing);
        else this.waiting.add(entry, placing.missing, placing.code);
      });
    } else if (entry.is === 'bad') this.tally.bad(entry.number, entry.cause);
    else if (entry.is === 'doubt') this.tally.warn(entry.number, entry.kind, entry.message);
    else this.tally.report.ignored++;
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
            this.tally.warn(
              draft.number,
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
        this.tally.warn(
          draft.number,
          'code',
          `the code ${placing.code} is also that of ${holder.name}; ${draft.name} is a place of its own`,
        );
      }
      const placeId = this.store.create(draft, placing);
      known.noteCreated(placeId, draft.externalIds);
      this.namesakes.noteCreated(draft.key, placing.parentId, placeId);
      tally.changed(draft.number, draft.name, 'create', () => []);
      if (tally.report.created === Math.max(LARGE_IMPORT, known.lastOldId >> 2)) {
        for (const index of Object.values(known.lateIndexes)) index.setAside();
      }
    } else if (match.isRepeat) {
      tally.report.repeated++;
      this.store.addNames(draft, match.place.id);
      this.tally.warn(draft.number, 'repeat', `${draft.name} repeats an earlier row, and is one place with it`);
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
    try {
      work();
    } catch (error) {
      if (!(error instanceof ToposcoutError)) throw error;
      this.tally.bad(number, error.message);
    }
  }
}
