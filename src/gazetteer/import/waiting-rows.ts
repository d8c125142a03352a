import type { Database } from '../../db/database.js';
import { nameKey } from '../../text/fold.js';
import { MAX_DEPTH } from '../read-place.js';
import type { Draft } from './draft.js';

const PAGE_SIZE = 1_000;

/** Rows whose parent may yet come later in the file. They wait in a temporary table, as there may be a million. */
export class WaitingRows {
  constructor(private readonly db: Database) {
    db.connection.exec(`CREATE TEMP TABLE waiting (
      id INTEGER PRIMARY KEY, awaits TEXT, parent TEXT, name TEXT, code TEXT, user_id TEXT, round INTEGER, draft TEXT)`);
  }

  /** `awaits` is the first unknown of its parents; the nearest may be waiting too. `ownCode` is null unless the row is a division. */
  add(draft: Draft, awaits: string, ownCode: string | null): void {
    const userId = draft.externalIds.user === undefined ? null : nameKey(draft.externalIds.user);
    this.db
      .sql('INSERT INTO waiting (awaits, parent, name, code, user_id, draft) VALUES (?, ?, ?, ?, ?, ?)')
      .run(nameKey(awaits), nameKey(draft.parents.at(-1) ?? awaits), draft.key, ownCode, userId, JSON.stringify(draft));
  }

  /** In rounds, parents before the rows that wait for them. Rows that wait for each other come last. */
  *rounds(): Generator<Generator<Draft>> {
    const release = this.db.sql(
      `WITH awaited (key) AS MATERIALIZED (
         SELECT name FROM waiting WHERE round IS NULL AND name != parent
         UNION SELECT code FROM waiting WHERE round IS NULL AND code IS NOT NULL
         UNION SELECT user_id FROM waiting WHERE round IS NULL AND user_id IS NOT NULL)
       UPDATE waiting SET round = @round
       WHERE round IS NULL AND (@all OR awaits NOT IN awaited AND parent NOT IN awaited)`,
    );
    let round = 0;
    for (; round < MAX_DEPTH && release.run({ round, all: 0 }).changes > 0; round++) yield this.draftsOf(round);
    if (release.run({ round, all: 1 }).changes > 0) yield this.draftsOf(round);
  }

  private *draftsOf(round: number): Generator<Draft> {
    const page = this.db.sql<{ id: number; draft: string }>(
      `SELECT id, draft FROM waiting WHERE id > ? AND round = ? ORDER BY id LIMIT ${PAGE_SIZE}`,
    );
    for (let rows = page.all(0, round); rows.length > 0; rows = page.all(rows[rows.length - 1].id, round)) {
      for (const { draft } of rows) yield JSON.parse(draft);
    }
  }
}
