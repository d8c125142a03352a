import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BulkDatabase } from '../../src/db/bulk-database.js';

test('held rows keep their order among the others, and every reader sees them', () => {
  const step = fc.record({ table: fc.constantFrom('a', 'b'), rows: fc.nat(300), isHeld: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 12 }), (steps) => {
      const db = new BulkDatabase(new Sqlite(':memory:').exec('CREATE TABLE a (n, t); CREATE TABLE b (n, t)'));
      const expected = { a: [], b: [] };
      for (const { table, rows, isHeld } of steps) {
        for (let n = 0; n < rows; n++) {
          const cells = [expected[table].length, n % 3 ? `村${n}` : null];
          expected[table].push(cells);
          if (isHeld) db.holding(() => db.insert(table, cells));
          else db.insert(table, cells);
        }
      }
      const [a, b] = ['a', 'b'].map((table) => db.sql(`SELECT * FROM ${table} ORDER BY rowid`).raw().all());
      expect({ a, b }).toEqual(expected);
      db.close();
    }),
    { seed: 1, numRuns: 30 },
  );
});
