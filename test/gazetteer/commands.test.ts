import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/db/database.js';
import { runCli, startCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { office } from './support.js';

test('an office imports, edits, looks up, exports and undoes', async () => {
  const cwd = scratchFolder();
  const run = (words) => runCli(words.split(' '), { cwd, env: { TOPOSCOUT_REVIEWER: 'clerk' } });
  writeFileSync(join(cwd, '地名.csv'), '叫法,经度,纬度\n安西县,95.78,40.52');
  expect((await run('import 地名.csv --empty --datum CGCS-2000 --column name=叫法')).stdout).toContain('1 created');
  await run('place edit 安西县 --name 瓜州县 --date 2006年2月8日 --internal --reason 批复');
  expect((await run('lookup guazhouxian --json')).lines).toMatchObject([
    { id: 1, name: '瓜州县', internal: true, parents: [], relations: [] },
  ]);
  expect((await run('lookup --near 95.78,40.5 --radius 3km --as-of 2005')).stdout).toMatch(/^安西县 \(id 1/);
  expect((await run('history 瓜州县')).stdout).toMatch(/clerk: Edit 安西县: 批复\n(.*\n)* {2}name: 安西县 → 瓜州县/);
  expect(JSON.parse((await run('export --format geojson')).stdout).features[0].properties.叫法).toBe('瓜州县');
  expect(await run('undo 2')).toMatchObject({ status: 1, stderr: expect.stringMatching(/^toposcout: .*undo 3\n$/) });
  expect((await run('undo')).stdout).toContain('Undid batch 3');
  for (const words of [
    'lookup --id 9',
    'lookup',
    'place edit 安西县',
    'export --format xlsx',
    'import none.csv',
    'place add 安西县',
  ]) {
    expect(await run(words), words).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^toposcout: .*\n$/),
    });
  }
});

test('a backup taken during a write holds what was committed', async () => {
  const { db, folder } = await office();
  db.connection.exec('BEGIN IMMEDIATE; DELETE FROM place_names');
  const backUp = () => runCli(['--db', db.path, 'backup', 'copies/one.sqlite'], { cwd: folder });
  expect((await backUp()).status).toBe(0);
  db.connection.exec('ROLLBACK');
  expect((await backUp()).stderr).toContain('--overwrite');
  expect((await runCli(['--db', db.path, 'backup', 'copies'], { cwd: folder })).stderr).toContain('is a folder');
  const copy = openDatabase(join(folder, 'copies/one.sqlite'));
  expect(copy.sql('SELECT * FROM place_names').all()).toEqual(db.sql('SELECT * FROM place_names').all());
  copy.close();
});

test('Ctrl-C ends an import or an export, and leaves no file behind', async () => {
  const { db, folder, write, all, bring } = await office();
  const scratch = join(folder, 'scratch');
  mkdirSync(scratch);
  const interrupted = async (...words) => {
    const { child, finished } = startCli(['--db', db.path, ...words], { cwd: folder, env: { TMPDIR: scratch } });
    while (readdirSync(scratch).length === 0 && child.exitCode === null) await setTimeout(5);
    child.kill('SIGINT');
    expect((await finished).status).toBe(130);
    expect(readdirSync(scratch)).toEqual([]);
  };
  const tableOf = (rows) => `地名\n${Array.from({ length: rows }, (_, n) => `村${n}`).join('\n')}`;
  const before = all();
  await interrupted('import', write('large.csv', tableOf(300_000)));
  expect(all()).toEqual(before);
  await bring(tableOf(15_000));
  await interrupted('export', '--out', join(scratch, 'places.geojson'));
  await interrupted('export', '--out', join(scratch, 'places.gpkg'));
});
