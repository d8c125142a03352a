import type { Database } from '../db/database.js';

/** Connections whose open transaction has changed places, and may yet be rolled back. */
const editing = new WeakSet<Database>();
let editsInThisThread = 0;

export function noteEdit(db: Database): void {
  editing.add(db);
  editsInThisThread++;
}

/** Tells a cache when the places may have changed, through any connection. */
export class Freshness {
  private lastBatchId: number | null | undefined;
  private editsSeen = -1;
  private askedThisTurn = false;
  private readUncommitted = false;

  constructor(private readonly db: Database) {}

  /** Whether what was read before this call must be dropped. */
  hasLapsed(): boolean {
    if (editing.has(this.db) && !this.db.connection.inTransaction) editing.delete(this.db);
    const wasUncommitted = this.readUncommitted;
    this.readUncommitted = editing.has(this.db);
    if (wasUncommitted || this.readUncommitted) return true;
    // Asking SQLite costs as much as the read that the cache saves, so a synchronous job asks only once.
    if (this.askedThisTurn && this.editsSeen === editsInThisThread) return false;
    this.editsSeen = editsInThisThread;
    this.askedThisTurn = true;
    queueMicrotask(() => {
      this.askedThisTurn = false;
    });
    const before = this.lastBatchId;
    this.lastBatchId = this.db.sql<number | null>('SELECT max(id) FROM batches').pluck().get();
    return this.lastBatchId !== before;
  }
}
