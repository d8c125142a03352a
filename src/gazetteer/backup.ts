import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';

/**
 * Copies the whole database as it is at one moment, while others go on writing. The copy appears whole or not at all.
 * Gives its size in bytes.
 */
export function backUp(db: Database, path: string, { overwrite = false }: { overwrite?: boolean } = {}): number {
  checkOutputPath(db, path);
  if (existsSync(path) && !overwrite) {
    throw new ToposcoutError('conflict', `${path} exists already. Give another path, or --overwrite.`);
  }
  if (existsSync(`${path}-wal`))
    throw new ToposcoutError('conflict', `${path} is a database in use. Give another path.`);
  mkdirSync(dirname(resolve(path)), { recursive: true });
  const partial = `${resolve(path)}.${randomUUID().slice(0, 8)}.part`;
  try {
    // SQLite's backup API starts again whenever another connection writes, and so may never finish beside a run.
    db.sql('VACUUM INTO ?').run(partial);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
  return statSync(path).size;
}

/** @throws ToposcoutError for a path that no file may replace */
export function checkOutputPath(db: Database, path: string): void {
  if (!existsSync(path)) return;
  if (statSync(path).isDirectory()) throw new ToposcoutError('invalid', `${path} is a folder. Give a file's path.`);
  if (realpathSync(path).replace(/-(wal|shm)$/, '') !== realpathSync(db.path)) return;
  throw new ToposcoutError('invalid', `${path} is the database itself. Give another path.`);
}
