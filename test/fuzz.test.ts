import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageFile } from '../src/domain/package-files.js';
import { scratchFolder } from './support/scratch.js';

/** FUZZ_ROUNDS=20 tries twenty times as many inputs. */
const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);
/** Only a guard against hangs. */
const TIMEOUT_MILLIS = 150_000 * ROUNDS;

test('no parser crashes, hangs or runs out of memory', { timeout: TIMEOUT_MILLIS + 10_000 }, async () => {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--max-old-space-size=384', '--import=tsx', 'test/support/fuzz.ts', scratchFolder(), String(ROUNDS)],
    { cwd: packageFile(''), timeout: TIMEOUT_MILLIS },
  );
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(results).toHaveLength(12);
  expect(results.filter(({ crash }) => crash !== null)).toEqual([]);
  // A parser that refused everything was not tested beyond its first check.
  expect(results.filter(({ accepted }) => accepted === 0)).toEqual([]);
});
