import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/db/database.js';
import { scratchFolder } from '../support/scratch.js';

test("another program's database is refused and left untouched", () => {
  const path = join(scratchFolder(), 'other.sqlite');
  new Sqlite(path).exec('CREATE TABLE t (a)').close();
  const before = readFileSync(path);
  expect(() => openDatabase(path)).toThrow(/another program's database/);
  expect(readFileSync(path)).toEqual(before);
});

test('a file that is no database is refused', () => {
  const path = join(scratchFolder(), 'places.csv');
  writeFileSync(path, 'name,lon,lat\n'.repeat(100));
  expect(() => openDatabase(path)).toThrow(/is not one/);
});

test('a database from a later release is refused', () => {
  const path = join(scratchFolder(), 'new.sqlite');
  const db = openDatabase(path);
  db.connection.pragma('user_version = 999');
  db.close();
  expect(() => openDatabase(path)).toThrow(/newer toposcout/);
});
