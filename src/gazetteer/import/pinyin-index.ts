import type { Database } from '../../db/database.js';

const INDEX = 'place_names_by_pinyin';

/** Building an index by sorting is several times faster than filling it row by row, so a large import sets it aside. */
export class PinyinIndex {
  private definition: string | undefined;
  private isNeeded = false;

  constructor(private readonly db: Database) {}

  /** Within the import's transaction, so that no one else ever misses it. */
  setAside(): void {
    if (this.isNeeded || this.definition !== undefined) return;
    this.definition = this.db.sql<string>('SELECT sql FROM sqlite_schema WHERE name = ?').pluck().get(INDEX);
    this.db.connection.exec(`DROP INDEX ${INDEX}`);
  }

  /** For good. */
  restore(): void {
    if (this.definition !== undefined && !this.isNeeded) this.db.connection.exec(this.definition);
    this.isNeeded = true;
  }
}
