import { Database, insertSql, type Statement } from './database.js';

const ROWS_PER_STATEMENT = 16;
const MAX_HELD_ROWS = 512;

/**
 * For one long transaction. Inserts can be held back and written table by table, many to a statement, which takes
 * half the time. Any other statement writes them first, so that no reader can tell.
 */
export class BulkDatabase extends Database {
  private readonly held = new Map<string, unknown[][]>();
  private heldCount = 0;
  private isHolding = false;

  /** Holds back the inserts that `work` makes. */
  holding<Result>(work: () => Result): Result {
    if (this.heldCount >= MAX_HELD_ROWS) this.writeHeld();
    this.isHolding = true;
    try {
      return work();
    } finally {
      this.isHolding = false;
    }
  }

  override insert(into: string, cells: unknown[]): void {
    if (!this.isHolding) {
      super.insert(into, cells);
      return;
    }
    if (!this.held.has(into)) this.held.set(into, []);
    this.held.get(into)?.push(cells);
    this.heldCount++;
  }

  override sql<Row = unknown>(text: string): Statement<Row> {
    if (this.heldCount > 0) this.writeHeld();
    return super.sql(text);
  }

  /** For a query whose result no held row can change. */
  sqlBesideHeld<Row = unknown>(text: string): Statement<Row> {
    return super.sql(text);
  }

  private writeHeld(): void {
    this.heldCount = 0;
    for (const [into, rows] of this.held) {
      const inGroups = rows.length - (rows.length % ROWS_PER_STATEMENT);
      const many = inGroups > 0 ? super.sql(insertSql(into, rows[0].length, ROWS_PER_STATEMENT)) : null;
      for (let at = 0; at < inGroups; at += ROWS_PER_STATEMENT) {
        many?.run(...([] as unknown[]).concat(...rows.slice(at, at + ROWS_PER_STATEMENT)));
      }
      for (const cells of rows.slice(inGroups)) super.insert(into, cells);
      rows.length = 0;
    }
  }
}
