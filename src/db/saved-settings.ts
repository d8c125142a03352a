import { existsSync } from 'node:fs';
import { resolveSettings, type Settings } from '../settings/settings.js';
import { type Database, openDatabase } from './database.js';

export function savedSettings(db: Database): Partial<Settings> {
  const rows = db.sql<{ key: string; value: string }>('SELECT key, value FROM saved_settings').all();
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

/** The settings in force, without making a database or filling a gazetteer. */
export function settingsInForce(given: Partial<Settings>): Settings {
  const { db: path } = resolveSettings(given);
  if (!existsSync(path)) return resolveSettings(given);
  const db = openDatabase(path);
  try {
    return resolveSettings(savedSettings(db), given);
  } finally {
    db.close();
  }
}

export function saveSettings(db: Database, settings: Partial<Settings>): void {
  db.write(() => {
    for (const [key, value] of Object.entries(settings)) {
      db.sql('INSERT OR REPLACE INTO saved_settings VALUES (?, ?)').run(key, JSON.stringify(value));
    }
  });
}
