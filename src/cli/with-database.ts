import type { Command } from 'commander';
import type { Database } from '../db/database.js';
import { resolveSettings, type Settings } from '../settings/settings.js';
import { givenSettings } from './settings.js';

/** As `withWorkspace`, for a job that needs no gazetteer and should not wait for one to be filled. */
export async function withDatabase<Result>(
  command: Command,
  job: (db: Database, settings: Settings) => Result | Promise<Result>,
): Promise<Result> {
  const [{ openDatabase }, { savedSettings }] = await Promise.all([
    import('../db/database.js'),
    import('../db/saved-settings.js'),
  ]);
  const given = givenSettings(command);
  const db = openDatabase(resolveSettings(given).db);
  try {
    return await job(db, resolveSettings(savedSettings(db), given));
  } finally {
    db.close();
  }
}
