import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { serveSampleSite } from '../../src/pipeline/sample-site.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { served } from '../server/support.js';
import { at, coordinate, mention, queue, reviewWorkspace, say } from '../support/claims.js';
import { reply, serve } from '../support/site.js';
import { starterWorkspace } from '../support/workspace.js';
import { drag, eventually, useChromium } from './support.js';

const open = useChromium();

it('goes from a query through edit, accept and undo to an export', async () => {
  const site = await serveSampleSite();
  onTestFinished(site.close);
  const workspace = await starterWorkspace();
  const { origin } = await served(workspace, { ...site.settings, threads: 1 });
  const { page, problems, heading } = await open(origin);
  const known = (name) => workspace.gazetteer.placesNamed(name).map(({ place }) => place);

  await page.getByRole('link', { name: 'Ask about a place' }).click();
  await page.getByLabel('A place name').fill('南京师范大学仙林宾馆+西北');
  await page.keyboard.press('Enter');
  await page.locator('mark.target', { hasText: '南山专家楼' }).first().waitFor();
  await page.getByRole('link', { name: '南山专家楼', exact: true }).first().click();
  await heading('南山专家楼');

  await page.keyboard.press('o');
  await page.frameLocator('iframe').locator('mark, .focus').first().waitFor();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  const [before] = queue(workspace, { search: '南山专家楼' });
  await drag(page.locator('.maplibregl-marker'), 40);
  await page.getByLabel('in the north-west of 南师大').uncheck();
  await page.getByLabel('Name', { exact: true }).fill('南山学者楼');
  await page.keyboard.press('Enter');
  await page.getByText('Accepted: 南山学者楼').waitFor();
  expect(known('南山学者楼')[0].location.lon).toBeGreaterThan(before.location.lon + 0.0005);
  expect(workspace.gazetteer.get(known('南山学者楼')[0].id).relations).toMatchObject([
    { reference: '南京师范大学仙林宾馆' },
  ]);

  await page.keyboard.press('u');
  await page.getByText('Decision undone').waitFor();
  expect(known('南山学者楼')).toEqual([]);
  await heading('南山专家楼');
  await page.getByRole('button', { name: 'Accept', disabled: false }).waitFor();
  await page.keyboard.press('a');
  await page.getByText('Accepted: 南山专家楼').waitFor();

  await page.getByRole('link', { name: 'Gazetteer' }).click();
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByLabel('Format').selectOption('geojson');
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download 1 place').click()]);
  const { features } = JSON.parse(await text(await download.createReadStream()));
  expect(features).toMatchObject([{ properties: { name: '南山专家楼' }, geometry: { type: 'Point' } }]);
  expect(problems).toEqual([]);
});

it('rejects in bulk, defers and merges by keyboard alone, in Chinese', async () => {
  const workspace = await reviewWorkspace([{ name: '老庄', parent: '东林县' }]);
  const names = ['柳泉村', '石坝村', '红沟村', '白岭村'];
  say(
    workspace,
    'https://one.example/',
    ...names.map((name, rank) => mention(name, at(workspace.ids.东林县), { confidence: 0.95 - rank / 10 })),
  );
  const { page, problems, heading } = await open((await served(workspace)).origin, { locale: 'zh-CN' });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const withStatus = (status) => queue(workspace, { status }).map(({ name }) => name);

  await heading('柳泉村');
  await press('x', 'j');
  await heading('石坝村');
  await press('x', 'r', '4');
  await heading('红沟村');
  expect(withStatus('rejected')).toEqual(['柳泉村', '石坝村']);

  await press('d', 'Enter');
  await heading('白岭村');
  await press('m');
  await page.keyboard.type('laozhuang');
  await page.getByRole('option', { name: '老庄' }).waitFor();
  await press('Enter', 'Enter');
  await page.getByText('没有待审核的候选').waitFor();

  expect(workspace.db.sql('SELECT action, reason, note FROM decisions').raw().all()).toEqual([
    ['reject', 'duplicate', null],
    ['reject', 'duplicate', null],
    ['defer', null, '需实地核查'],
    ['merge', null, null],
  ]);
  expect(workspace.gazetteer.placesNamed('白岭村')[0].place.name).toBe('老庄');
  expect(problems).toEqual([]);
});

it('explains a decision on a candidate that changed meanwhile, and shows it anew', async () => {
  const workspace = await reviewWorkspace();
  const inCounty = at(workspace.ids.东林县);
  say(workspace, 'https://one.example/', mention('柳泉村', inCounty));
  const { page, heading } = await open((await served(workspace)).origin, { locale: 'zh-CN' });
  await heading('柳泉村');
  say(workspace, 'https://two.example/', coordinate('柳泉村', inCounty, 100.51, 35.01));
  await page.keyboard.press('a');
  await page.getByText('“柳泉村”在您查看之后有了变化').waitFor();
  await page.getByRole('link', { name: 'two.example' }).waitFor();
  expect(queue(workspace)).toMatchObject([{ name: '柳泉村', status: 'pending' }]);
});

it('shows a conflict, and takes in a duplicate under the name on screen', async () => {
  const workspace = await reviewWorkspace();
  const inCounty = at(workspace.ids.东林县);
  say(workspace, 'https://one.example/', coordinate('青石湾水库', inCounty, 100.51, 35.01, '坝址在此'));
  say(workspace, 'https://two.example/', coordinate('青石湾水库', inCounty, 100.55, 35.04, '另一种说法'));
  say(workspace, 'https://three.example/', mention('青石湾大水库', inCounty));
  const { page, problems, heading } = await open((await served(workspace)).origin, { locale: 'zh-CN' });
  await heading('青石湾水库');
  await page.getByText(/未采用“坐标.*相距/).waitFor();
  await page.getByRole('button', { name: '归入本候选' }).click();
  await page.getByRole('link', { name: 'three.example' }).waitFor();
  expect(queue(workspace).map(({ name }) => name)).toEqual(['青石湾水库']);
  expect(problems).toEqual([]);
});

it('draws on GCJ-02 tiles where they have the place, and stores WGS-84', async () => {
  const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
  const tiles = await serve({ '*': reply(200, { 'access-control-allow-origin': '*' }, Buffer.from(pixel, 'base64')) });
  const workspace = await reviewWorkspace();
  const [plain, shifted] = [
    { lon: 114.0164322, lat: 33.0133556 },
    { lon: 114.022306, lat: 33.0115324 },
  ];
  say(workspace, 'https://one.example/', coordinate('柳泉村', at(null), plain.lon, plain.lat));
  const { origin } = await served(workspace, { tileUrl: [`${tiles.origin}/{z}/{x}/{y}`], tileDatum: 'gcj02' });
  const { page, problems, heading } = await open(origin, { alsoAllowed: tiles.origin });
  await heading('柳泉村');
  await page.locator('.maplibregl-marker').waitFor();
  await eventually(async () => {
    await page.getByRole('button', { name: 'Zoom in' }).click();
    return tiles.paths().some((path) => path.startsWith('/18/'));
  }).toBe(true);
  const columnOf = ({ lon }) => `/18/${Math.floor(((lon + 180) / 360) * 2 ** 18)}/`;
  await eventually(() => tiles.paths().some((path) => path.startsWith(columnOf(shifted)))).toBe(true);
  expect(tiles.paths().filter((path) => path.startsWith(columnOf(plain)))).toEqual([]);

  await drag(page.locator('.maplibregl-marker'), 10);
  await page.getByRole('button', { name: 'Accept as edited' }).click();
  await page.getByText('Accepted: 柳泉村').waitFor();
  expect(distanceMetres(workspace.gazetteer.placesNamed('柳泉村')[0].place.location, plain)).toBeLessThan(50);
  expect(problems).toEqual([]);
});
