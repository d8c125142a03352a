import { existsSync, realpathSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import type { Database } from '../db/database.js';

/**
 * Marks a run as alive with a lock on an empty file beside the database. The system lets go of it however the process
 * ends, which no process id or heartbeat can promise. Returns the release, or null if the run is alive elsewhere.
 */
export function lockRun(db: Database, runId: number): (() => void) | null {
  if (db.connection.memory) return () => {};
  const path = lockPath(db, runId);
  const lock = new Sqlite(path, { timeout: 0 });
  try {
    lock.pragma('journal_mode = MEMORY');
    lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (error instanceof Sqlite.SqliteError && error.code === 'SQLITE_BUSY') return null;
    throw error;
  }
  return () => {
    lock.close();
    rmSync(path, { force: true });
  };
}

/** Tells a run that is going on from one that was killed, as both have the status `running`. */
export function isRunAlive(db: Database, runId: number): boolean {
  if (db.connection.memory || !existsSync(lockPath(db, runId))) return false;
  // Runs take their locks under the database's write lock, so this probe is never mistaken for one of them.
  return db.write(() => {
    const release = lockRun(db, runId);
    release?.();
    return release === null;
  });
}

function lockPath(db: Database, runId: number): string {
  return `${realpathSync(db.path)}-run-${runId}.lock`;
}
