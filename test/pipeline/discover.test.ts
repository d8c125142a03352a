import { expect, test } from 'vitest';
import { pruneArchive } from '../../src/archive/prune.js';
import { type DatasetQuery, searchDatasets } from '../../src/datasets/search.js';
import { discover } from '../../src/pipeline/discover.js';
import { runCli } from '../support/cli.js';
import { GANSU, GLACIER_PAGE, markedPage } from '../support/dataset-pages.js';
import { html, json, LOOPBACK, redirect, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

async function portal() {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/list': html('目录', '', [
      ['/old', '冰川编目'],
      ['/dataset/fish', '渔获'],
      ['/about', '关于我们'],
    ]),
    '/old': redirect('/glaciers'),
    '/glaciers': GLACIER_PAGE,
    '/reef': markedPage(),
    '/dataset/fish': markedPage({ name: 'Fish catches' }),
  });
  const results = ['/list', '/reef', '/private', '/lost'].map((path) => ({ url: site.origin + path }));
  const engine = await serve({ '/search': json({ results }) });
  return { site, engine, workspace: await workspaceWith(GANSU, { ...LOOPBACK, searxngUrl: engine.origin }) };
}

test('it searches four ways, follows a catalogue to its data sets, and keeps only those', async () => {
  const { site, engine, workspace } = await portal();
  const { pages, datasets } = await discover(workspace, '冰川');
  const asked = new Set(engine.paths().map((path) => new URL(path, engine.origin).searchParams.get('q')));
  expect([...asked]).toEqual(['冰川 dataset', '冰川 data', '冰川 数据集', '冰川 数据库']);
  expect(datasets.map(({ url }) => url.replace(site.origin, ''))).toEqual(['/reef', '/glaciers']);
  expect(pages).toEqual({ fetched: 4, relevant: 2, failed: 1, refused: 1 });
  expect(site.paths().filter((path) => /about|private|files/.test(path))).toEqual([]);
  expect(workspace.db.sql('SELECT count(*) FROM claims').pluck().get()).toBe(0);
  expect(pruneArchive(workspace.db, {})).toMatchObject({ pruned: 0, kept: 2 });
});

test('profiles are found by text, facet and box, page by page', async () => {
  const { workspace } = await portal();
  await discover(workspace, '冰川');
  const found = (query: DatasetQuery) =>
    searchDatasets(workspace.db, query).items.map(({ title }) => title.slice(0, 4));
  expect(found({ text: '遙感 甘肃' })).toEqual(['敦煌市冰']);
  expect(found({ text: 'CORAL' })).toEqual(['Reef']);
  expect(found({ text: '%' })).toEqual([]);
  expect(found({ facets: { place: '甘肃省', format: ['csv', 'SHP'] } })).toEqual(['敦煌市冰']);
  expect(found({ bbox: [92, 39, 96, 42] })).toEqual(['敦煌市冰']);
  expect(found({ bbox: [-179, -18, -170, -10] })).toEqual(['Reef']);
  expect(found({ bbox: [0, -18, 10, -10] })).toEqual([]);
  const { total, items, facets } = searchDatasets(workspace.db, { limit: 1, offset: 1 });
  expect([total, items.length, items[0].title]).toEqual([2, 1, 'Reef temperatures']);
  expect(facets.format).toEqual([
    { value: 'CSV', count: 2 },
    { value: 'SHP', count: 1 },
  ]);

  const cli = (...args: string[]) =>
    runCli(['--db', workspace.db.path, 'datasets', ...args], { cwd: workspace.folder });
  expect((await cli('冰川', '--within', '甘肃', '--json')).lines).toMatchObject([{ publisher: '示例数据中心' }]);
  expect((await cli('--bbox', '1,2,3')).stderr).toContain('Give west,south,east,north');
});

test('a second discovery brings profiles up to date, and forgets pages that are gone', async () => {
  const { site, workspace } = await portal();
  const { datasets } = await discover(workspace, '冰川');
  site.routes['/reef'] = markedPage({ keywords: 'lagoon' });
  delete site.routes['/glaciers'];
  await discover(workspace, '冰川');
  const { items, facets } = searchDatasets(workspace.db);
  expect(items).toMatchObject([{ id: datasets[0].id, keywords: ['lagoon'] }]);
  expect(facets.keyword).toEqual([{ value: 'lagoon', count: 1 }]);
});

test('an empty keyword is refused', async () => {
  await expect(discover(await workspaceWith(), ' + ')).rejects.toThrow('Give a keyword');
});
