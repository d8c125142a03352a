import type { Settings } from '../settings/settings.js';
import type { Database } from './database.js';

export function savedSettings(db: Database): Partial<Settings> {
  const rows = db.sql<{ key: string; value: string }>('SELECT key, value FROM saved_settings').all();
  return Object.fromEntries(rows.map(({ key, value }) => [key, JSON.parse(value)]));
}

export function saveSettings(db: Database, settings: Partial<Settings>): void {
  db.write(() => {
    for (const [key, value] of Object.entries(settings)) {
      db.sql('INSERT OR REPLACE INTO saved_settings VALUES (?, ?)').run(key, JSON.stringify(value));
    }
  });
}
