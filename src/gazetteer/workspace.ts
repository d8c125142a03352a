import { type Database, openDatabase } from '../db/database.js';
import { savedSettings } from '../db/saved-settings.js';
import type { Progress } from '../domain/progress.js';
import { resolveSettings, type Settings } from '../settings/settings.js';
import { Gazetteer } from './gazetteer.js';

/** An open database with the settings in force: what most library calls take first. */
export interface Workspace {
  db: Database;
  gazetteer: Gazetteer;
  settings: Settings;
}

/** A new database fills itself with the starter divisions, unless `empty`; that choice is made once. */
export async function openWorkspace(
  given: Partial<Settings>,
  progress?: Progress,
  { empty = false }: { empty?: boolean } = {},
): Promise<Workspace> {
  const db = openDatabase(resolveSettings(given).db);
  try {
    if (db.sql('SELECT 1 FROM batches').get() === undefined) {
      const { startGazetteer } = await import('./starter/fill.js');
      startGazetteer(db, empty, progress);
    }
    return { db, gazetteer: new Gazetteer(db), settings: resolveSettings(savedSettings(db), given) };
  } catch (error) {
    db.close();
    throw error;
  }
}
