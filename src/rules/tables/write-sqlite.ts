import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import writeFileAtomic from 'write-file-atomic';
import { ToposcoutError } from '../../domain/errors.js';
import type { Table } from './table-set.js';

/** "TOPT", in the file's header: marks the files that may be written over. */
const APPLICATION_ID = 0x544f5054;
const APPLICATION_ID_OFFSET = 68;

/** @throws ToposcoutError for a file that holds anything but earlier tables, such as the gazetteer itself */
export function checkTablesFile(path: string): void {
  if (!existsSync(path)) return;
  const header = Buffer.alloc(APPLICATION_ID_OFFSET + 4);
  const file = openSync(path, 'r');
  try {
    if (readSync(file, header) === 0 || header.readUInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID) return;
  } finally {
    closeSync(file);
  }
  throw new ToposcoutError('conflict', `${path} holds other data, and is left as it is. Give another file.`);
}

/** Writes tables as an SQLite file, whole or not at all. */
export function writeTables(path: string, tables: readonly Table[]): void {
  checkTablesFile(path);
  const db = new Sqlite(':memory:');
  try {
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma('foreign_keys = OFF');
    db.transaction(() => {
      for (const table of tables) writeTable(db, table);
    })();
    writeFileAtomic.sync(path, db.serialize());
  } finally {
    db.close();
  }
}

function writeTable(db: Sqlite.Database, { name, parents, columns, rows }: Table): void {
  const [parent] = parents;
  const definitions = [
    'id INTEGER PRIMARY KEY',
    ...(parents.size === 0
      ? []
      : [`parent_id INTEGER${parents.size === 1 ? ` REFERENCES ${quoted(parent.name)}` : ''}`]),
    ...[...columns.values()].map((column) => `${quoted(column)} TEXT`),
  ];
  db.exec(`CREATE TABLE ${quoted(name)} (${definitions.join(', ')})`);
  const insert = db.prepare(`INSERT INTO ${quoted(name)} VALUES (${definitions.map(() => '?').join(', ')})`);
  const keys = [...columns.keys()];
  for (const { id, parentId, values } of rows) {
    insert.run(id, ...(parents.size === 0 ? [] : [parentId]), ...keys.map((key) => values.get(key) ?? null));
  }
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
