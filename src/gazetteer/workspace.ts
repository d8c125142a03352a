import { type Database, openDatabase } from '../db/database.js';
import { savedSettings } from '../db/saved-settings.js';
import { EMPTY_GAZETTEER, type GazetteerView } from '../domain/gazetteer-view.js';
import type { Progress } from '../domain/progress.js';
import { resolveSettings, type Settings } from '../settings/settings.js';

/** An open database with the settings in force: what most library calls take first. */
export interface Workspace {
  db: Database;
  gazetteer: GazetteerView;
  settings: Settings;
}

export async function openWorkspace(given: Partial<Settings>, _progress?: Progress): Promise<Workspace> {
  const db = openDatabase(resolveSettings(given).db);
  return { db, gazetteer: EMPTY_GAZETTEER, settings: resolveSettings(savedSettings(db), given) };
}
