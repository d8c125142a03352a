import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { html, json, serve } from '../support/site.js';
import { starterDatabase } from '../support/workspace.js';

const LOOPBACK = { TOPOSCOUT_ALLOW_PRIVATE: '1', TOPOSCOUT_DELAY: '0', TOPOSCOUT_THREADS: '1' };

async function cli(env = {}) {
  const cwd = scratchFolder();
  const db = await starterDatabase(cwd);
  return { cwd, db, run: (...args: string[]) => runCli(['--db', db, ...args], { cwd, env: { ...LOOPBACK, ...env } }) };
}

test("the demo answers the paper's query from sample pages, in a database of its own, whatever the proxy", async () => {
  const cwd = scratchFolder();
  const proxy = await serve();
  const { stdout, stderr, status } = await runCli(['demo'], { cwd, env: { HTTP_PROXY: proxy.origin } });
  expect(status).toBe(0);
  expect(stderr).toContain('sample pages');
  expect(stdout).toMatch(/南山专家楼.*600 m north-west of .*仙林宾馆; at 118\.90750, 32\.1068/);
  expect(stdout).toMatch(/dropped.*weather\.html/);
  expect(stdout).toMatch(/refused.*rota\.html/);
  expect(stdout).toContain('toposcout query');
  expect(['demo', 'toponyms'].map((name) => existsSync(join(cwd, 'data', `${name}.sqlite`)))).toEqual([true, false]);
});

test('a query, a decision and a lookup make the whole loop, and repeating the query adds nothing', async () => {
  const site = await serve({
    '/': html('首页', '欢迎访问。', ['/cave', '/wind', '/picture']),
    '/cave': html('青沙窟', '青沙窟位于甘肃省敦煌市东南25公里处。红柳村位于青沙窟西北3公里。'),
    '/wind': html('东南风', '东南沿海有大风。'),
    '/picture': Buffer.from([0x89, 0x50, 0, 0]),
  });
  const { run } = await cli({ TOPOSCOUT_START_URL: site.origin });
  const result = (await run('query', '青沙窟+西北', '--json')).lines.at(-1);
  expect(result).toMatchObject({ run: 1, pages: { fetched: 3, relevant: 1, failed: 1 }, empty: null });
  expect(result.answer.around).toContainEqual(
    expect.objectContaining({ name: '红柳村', metres: 3000, placeId: null, url: `${site.origin}/cave` }),
  );
  expect(result.answer.whereabouts).toContainEqual(
    expect.objectContaining({ reference: '敦煌市', direction: 'SE', metres: 25_000 }),
  );

  const listed = (await run('review', 'list', '--json')).lines;
  expect((await run('query', '青沙窟', '西南')).stdout).toMatch(/None\. .*none puts a place 西南/);
  expect((await run('review', 'list', '--json')).lines.map(({ id }) => id)).toEqual(listed.map(({ id }) => id));

  const cave = listed.find(({ name }) => name === '青沙窟');
  expect(cave.claims[0]).toMatchObject({
    kind: 'relation',
    url: `${site.origin}/cave`,
    evidence: '青沙窟位于甘肃省敦煌市东南25公里处。',
  });
  expect((await run('review', 'show', String(cave.id))).stdout).toContain('25 km south-east of 敦煌市');
  const workbook = join(scratchFolder(), 'decided.csv');
  writeFileSync(workbook, `编号,决定,名称\n${cave.id},接受,"青沙\n窟"\n`);
  expect((await run('review', 'import', workbook)).stderr).toContain('line break');
  await run('review', 'accept', String(cave.id));
  const [place] = (await run('lookup', '青沙窟', '--json')).lines;
  expect(distanceMetres(place.location, { lon: 94.85, lat: 40.0 })).toBeLessThan(15_000);
  expect((await run('review', 'undo')).stdout).toContain('undone');
  await run('review', 'accept', String(cave.id), '--at', '94.81,40.04', '--datum', 'bd09', '--type', '旅游景点');
  const [corrected] = (await run('lookup', '青沙窟', '--json')).lines;
  expect(corrected).toMatchObject({ type: 'sight', location: { lon: expect.closeTo(94.802, 2) } });
  expect((await run('runs', '1', '--pages')).stdout).toMatch(/dropped.*\/wind/);
});

describe('bad input gives one line and a failing exit', () => {
  test.each([
    [['query', ' '], /query is empty/],
    [['review', 'accept', '999'], /No candidate has the id 999/],
    [['runs', '7'], /no run 7/],
    [['query', '青沙窟', '--depth', 'deep'], /--depth must be a whole number/],
    [['init', '--territory', '无此省'], /无此省/],
    [['lookup', '敦煌', '--radius', '3km'], /--radius goes with --near/],
    [['history', '敦煌市', '--batch', '1'], /only one of/],
    [['runs', '--pages'], /Give a run/],
    [['claims', '--out', 'claims.xlsx'], /\.csv or \.jsonl/],
    [['schedule', 'nightly'], /cron expression/],
  ])('%j', async (args, message) => {
    const { stderr, status } = await (await cli()).run(...args);
    expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
    expect(status).toBe(1);
  });

  test('an unreachable provider leaves no run, is not saved by init, and asks cron to try later', async () => {
    const gone = await serve();
    gone.close();
    const { run } = await cli();
    const { stderr, status } = await run('query', '青沙窟', '--searxng-url', gone.origin);
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(/SearXNG.*cannot be reached/)]]);
    expect((await run('runs', '--json')).lines).toEqual([]);
    expect((await run('init', '--searxng-url', gone.origin)).stderr).toContain('Nothing was saved');
    expect((await run('run', '--searxng-url', gone.origin)).status).toBe(75);
  });

  test('an output file is never the database', async () => {
    const { run, db, cwd } = await cli();
    writeFileSync(join(cwd, 'page.html'), html('青沙窟', '青沙窟位于敦煌市。'));
    expect((await run('pages', 'export', 'page.html', '--out', db)).stderr).toContain('is the database itself');
    expect((await run('lookup', '敦煌市')).status).toBe(0);
  });

  test('a locked database', async () => {
    const { run, db } = await cli();
    const holder = new Sqlite(db).exec('BEGIN IMMEDIATE');
    const { stderr, status } = await run('init', '--contact', 'office@example.org');
    holder.close();
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringMatching(/locked by another program/)]]);
  });
});

test('a flag beats a variable, which beats the config file, which beats what init saved', async () => {
  const searxng = await serve({
    '/search': json({ results: [{ url: 'http://a.example/', title: '' }], unresponsive_engines: [] }),
  });
  const { run, cwd, db } = await cli();
  const contactOf = async (env = {}, ...flags: string[]) => {
    const { lines, status } = await runCli(['--db', db, 'doctor', '--json', ...flags], { cwd, env });
    expect(status).toBe(0);
    return lines.find(({ name }) => name === 'contact').detail;
  };
  await run('init', '--contact', 'saved', '--searxng-url', searxng.origin);
  expect(await contactOf()).toBe('saved');
  writeFileSync(join(cwd, 'toposcout.json'), '\ufeff{"contact": "配置"}');
  expect(await contactOf()).toBe('配置');
  expect(await contactOf({ TOPOSCOUT_CONTACT: 'variable' })).toBe('variable');
  expect(await contactOf({ TOPOSCOUT_CONTACT: 'variable' }, '--contact', 'flag')).toBe('flag');
  writeFileSync(join(cwd, 'toposcout.json'), '{"contcat": "x"}');
  expect((await run('runs')).stderr).toMatch(/"contcat" in toposcout.json is not a setting/);
});
