import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { codeList, htmlOf } from '../support/rules.js';
import { scratchFolder } from '../support/scratch.js';
import { starterDatabase } from '../support/workspace.js';

function folderWith(files: Record<string, string | Buffer>, cwd = scratchFolder(), db = 'test.sqlite') {
  mkdirSync(join(cwd, 'saved'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const query = (file: string, sql: string) => {
    const tables = new Sqlite(join(cwd, file), { readonly: true });
    try {
      return tables.prepare(sql).raw().all();
    } finally {
      tables.close();
    }
  };
  return { cwd, query, run: (line: string) => runCli(['--db', db, ...line.split(' ')], { cwd }) };
}

test('from one marked page to village candidates, edition changes and a search', async () => {
  const cwd = scratchFolder();
  const rows = ['320113006201 甲村', '320113006202 乙村', '320113006203 丙村'];
  const later = `<meta charset="gbk">${codeList(2019, [rows[0], '320113006202 新乙村'])}`;
  const files = { 'saved/a.html': codeList(2018, rows), 'saved/b.html': iconv.encode(later, 'gbk') };
  const { run } = folderWith(files, cwd, await starterDatabase(cwd));

  const learnt = await run('rules learn codes --sample saved/a.html --field name=乙村 --field code=320113006202');
  expect(learnt.stdout).toContain('3 records');
  await run('ingest saved');
  const { lines } = await run('review list --json');
  const parents = ['江苏省', '南京市', '栖霞区', '龙潭街道'];
  for (const candidate of [
    { kind: 'new', name: '甲村' },
    { kind: 'rename', name: '乙村', value: '新乙村' },
    { kind: 'abolish', name: '丙村' },
  ]) {
    expect(lines).toContainEqual(expect.objectContaining({ ...candidate, parents }));
  }
  const [hit] = (await run('pages search 名称:丙村 --json')).lines;
  expect(hit).toMatchObject({
    url: expect.stringMatching(/a\.html$/),
    path: '/html/body/div[2]/table/tr[4]/td[2]',
    label: '名称',
    text: '丙村',
  });
  expect((await run(`pages export ${hit.url}`)).stdout).toContain('<td>丙村</td>');
  expect((await run('pages prune')).stderr).toContain('Say which pages');
  expect((await run('pages prune --all --json')).lines).toMatchObject([{ pruned: 0, kept: 2 }]);
});

test('records go to JSON Lines, CSV and related tables, following next pages', async () => {
  const town = (name: string, villages: string[], next: string) =>
    htmlOf(`<h1>${name}</h1><ul class="v"><li>${villages.join('</li><li>')}</li></ul><a href="${next}">下一页</a>`);
  const { cwd, run, query } = folderWith({
    'saved/1.html': town('龙潭', ['甲村', '乙村'], '2.html'),
    'saved/2.html': town('西岗', ['=丙村'], '1.html'),
    'other.html': '<p>网站改版</p>',
  });
  await run('rules learn towns --sample saved/1.html --field town=龙潭 --field villages.name=甲村');

  const { lines, stderr } = await run('rules apply towns saved/2.html other.html --json');
  expect(lines).toMatchObject([
    { source: 'saved/2.html', records: [{ town: '西岗', villages: [{ name: '=丙村' }] }] },
    { source: 'other.html', records: [], problem: expect.stringContaining('redesigned') },
  ]);
  expect(stderr).toContain('1 of 2 pages');

  expect((await run('rules apply towns saved/1.html saved/2.html --follow --json')).lines).toHaveLength(2);
  await run('rules apply towns saved/1.html --follow --out t.csv');
  const csv = readFileSync(join(cwd, 't.csv'), 'utf8');
  expect(csv).toMatch(/^\ufefftown,villages.name,source\r\n龙潭,甲村,.*\r\n龙潭,乙村,.*\r\n西岗,'=丙村,.*\r\n$/);
  expect((await run('rules apply towns other.html --out t.csv')).status).toBe(1);
  expect(readFileSync(join(cwd, 't.csv'), 'utf8')).toBe(csv);

  await run('rules apply towns saved --out t.sqlite');
  expect(query('t.sqlite', 'SELECT town, name FROM villages JOIN records ON records.id = villages.parent_id')).toEqual([
    ['龙潭', '甲村'],
    ['龙潭', '乙村'],
    ['西岗', '=丙村'],
  ]);
  expect((await run('rules apply towns saved --out test.sqlite')).stderr).toContain('holds other data');
});

test('a rule goes out as a file, and comes back edited', async () => {
  const { cwd, run } = folderWith({ 'a.html': htmlOf('<h1>甲村</h1><h2>乙组</h2>') });
  expect((await run('rules learn one --sample a.html --field name=丙村')).stderr).toMatch(
    /^toposcout: "丙村".* is not on the sample/,
  );
  await run('rules learn one --sample a.html --field name=甲村');
  await run('rules export one --out one.json');
  const rule = JSON.parse(readFileSync(join(cwd, 'one.json'), 'utf8'));
  rule.fields[0].paths = ["concat(//h1, '/', //h2)"];
  writeFileSync(join(cwd, 'one.json'), JSON.stringify(rule));
  expect((await run('rules import one.json')).stderr).toContain('--replace');
  await run('rules import one.json --name two');
  await run('rules delete one');
  expect((await run('rules list --json')).lines).toMatchObject([{ name: 'two', samples: 0 }]);
  expect((await run('rules apply two a.html --json')).lines[0].records).toEqual([{ name: '甲村/乙组' }]);
});

test('an XML document maps to tables with ids and parent ids', async () => {
  const { run, query } = folderWith({
    'a.xml':
      '<county name="栖霞区"><town id="6"><Name>龙潭</Name><name>Longtan</name><village>甲村</village><village>乙村</village></town><seat>尧化</seat></county>',
  });
  expect((await run('pages tables a.xml --out t.db --json')).lines).toEqual([
    { table: 'county', rows: 1, columns: ['county', 'name', 'town', 'seat'] },
    { table: 'town', rows: 1, columns: ['id_2', 'Name', 'name_2', 'village'] },
    { table: 'village', rows: 2, columns: ['village'] },
  ]);
  const sql =
    'SELECT seat, t.Name, v.village FROM village v JOIN town t ON t.id = v.parent_id JOIN county c ON c.id = t.parent_id';
  expect(query('t.db', sql)).toEqual([
    ['尧化', '龙潭', '甲村'],
    ['尧化', '龙潭', '乙村'],
  ]);
});
