import type { Database } from '../../db/database.js';

/**
 * An index that a large import builds at its end, as sorting is several times faster than filling it row by row. All
 * happens within the import's transaction, so no one else ever misses it.
 */
export class LateIndex {
  private definition: string | undefined;
  private isNeeded = false;

  /** `kept` is a condition on the rows that stay indexed meanwhile, for the queries that repeat it. */
  constructor(
    private readonly db: Database,
    private readonly name: string,
    private readonly kept: string | null = null,
  ) {}

  setAside(): void {
    if (this.isNeeded || this.definition !== undefined) return;
    this.definition = this.db.sql<string>('SELECT sql FROM sqlite_schema WHERE name = ?').pluck().get(this.name) ?? '';
    this.db.connection.exec(`DROP INDEX ${this.name}`);
    if (this.kept === null) return;
    this.db.connection.exec(`${this.definition} ${this.definition.includes(' WHERE ') ? 'AND' : 'WHERE'} ${this.kept}`);
  }

  /** For good. */
  restore(): void {
    if (this.definition !== undefined && !this.isNeeded) {
      this.db.connection.exec(`DROP INDEX IF EXISTS ${this.name}; ${this.definition}`);
    }
    this.isNeeded = true;
  }
}
