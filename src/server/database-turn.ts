import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import type { Database } from '../db/database.js';

const BLOCKING_WAIT_MILLIS = 20;
const PAUSE_MILLIS = 20;
const TOTAL_WAIT_MILLIS = 10_000;

/** SQLite waits for a lock by blocking the thread, which would stall every request while an import writes. */
export function shortenLockWait(db: Database): void {
  db.connection.pragma(`busy_timeout = ${BLOCKING_WAIT_MILLIS}`);
}

/** Tries again while the database is locked, letting other requests through. `work` must be safe to repeat. */
export async function whenUnlocked<Result>(work: () => Result): Promise<Result> {
  const deadline = Date.now() + TOTAL_WAIT_MILLIS;
  for (;;) {
    try {
      return work();
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
      await setTimeout(PAUSE_MILLIS);
    }
  }
}

/** As one transaction, so that a change is never half made and then made again. */
export function writeInTurn<Result>(db: Database, change: () => Result): Promise<Result> {
  return whenUnlocked(() => db.write(change));
}
