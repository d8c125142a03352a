import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { exportPlaces } from '../../src/gazetteer/export/export-file.js';
import { EXPORT_FORMATS } from '../../src/gazetteer/export/formats.js';
import { applyBatch } from '../../src/gazetteer/history/batches.js';
import { importFile } from '../../src/gazetteer/import/import-file.js';
import { locationAt, starterWorkspace } from '../support/workspace.js';
import { office } from './support.js';

const TABLE = `备注,标准地名,2020,编号,别名,经度,纬度,上级,source,wkt
"=cmd|' /c x'!A1 <b>&",莫高窟,12,007,"千佛洞、Mogao",94.812345,40.037512,敦煌市,普查,
,党河,,008,,,,敦煌市,,"LINESTRING (94.5 40, 94.6 40.1)"
,南湖,,009,,,,七里镇,,"POLYGON ((94.1 39.8, 94.1 39.9, 94.2 39.9, 94.1 39.8))"
,无点村,,010,,,,瓜州县,,`;
const hasOgrinfo = spawnSync('ogrinfo', ['--version']).status === 0;

async function filledOffice() {
  const workspace = await office();
  await workspace.bring(TABLE, { datum: 'gcj02', licence: 'CC0' });
  const { ids } = workspace;
  const evidence = [{ source: 'https://page.test/1', sentence: '阳关位于敦煌市西南70公里。', licence: null }];
  applyBatch(workspace.db, { kind: 'decision', actor: 'clerk', reason: 'Accept' }, (editor) => {
    const location = { ...locationAt([94.06, 39.93], 'estimate'), method: 'estimated', source: evidence[0].source };
    const id = editor.create(
      { name: '古董滩', trust: 'page', type: 'sight', parentId: ids.瓜州县, location, internal: true },
      evidence,
    );
    editor.rename(id, { name: '阳关', trust: 'official', date: '2020-05' });
    editor.setParent(id, ids.敦煌市, '2021');
    editor.addRelation(id, {
      reference: '敦煌市',
      referenceId: ids.敦煌市,
      term: '西南',
      topology: null,
      direction: 'SW',
      metres: 70_000,
    });
    editor.setExternalId(id, 'wikidata', 'Q1');
  });
  const out = async (options, name = `out.${EXPORT_FORMATS[options.format].extension}`) => {
    const path = join(workspace.folder, name);
    return { path, ...(await exportPlaces(workspace, path, options)) };
  };
  return { ...workspace, out };
}

/** Without what differs between two databases, and to a tenth of a metre. */
function portable(places) {
  const plain = (key, value) => {
    if (/^(id|parentId)$/.test(key)) return undefined;
    if (key === 'referenceId') return value !== null;
    if (key === 'sources') return value.filter(({ source }) => !source.startsWith('out.'));
    if (key === 'names') return value.toSorted((a, b) => a.name.localeCompare(b.name));
    return typeof value === 'number' ? Number(value.toFixed(5)) : value;
  };
  return JSON.parse(JSON.stringify(places, plain)).sort((a, b) => a.name.localeCompare(b.name));
}

test.each([
  ['csv', 'gcj02'],
  ['xlsx', 'bd09'],
  ['geojson', 'wgs84'],
  ['geopackage', 'wgs84'],
  ['kml', 'wgs84'],
  ['linked-places', 'wgs84'],
])('%s in %s carries everything to a new gazetteer, and changes nothing in its own', async (format, datum) => {
  const [workspace, other] = [await filledOffice(), await office([])];
  const { path, count, warnings } = await workspace.out({ format, datum });
  expect([count, warnings]).toEqual([10, []]);
  expect(await importFile(workspace, path)).toMatchObject({ changes: [], unchanged: 10 });
  expect(await importFile(other, path)).toMatchObject({ created: 10, warnings: [] });
  expect(portable(other.all())).toEqual(portable(workspace.all()));
  expect(other.gazetteer.lookup({ name: '阳关', asOf: '2019' }).matches).toMatchObject([
    { name: '古董滩', parents: ['甘肃省', '酒泉市', '瓜州县'] },
  ]);
});

test('a Shapefile carries what its fields can hold', async () => {
  const [workspace, other] = [await filledOffice(), await office([])];
  const { path } = await workspace.out({ format: 'shapefile' });
  expect(await importFile(workspace, path)).toMatchObject({ changes: [], unchanged: 10 });
  await importFile(other, path);
  const held = (places) =>
    portable(places).map(({ name, parents, code, columns, location: at }) => [
      name,
      parents,
      code,
      columns,
      at?.lon,
      at?.method,
      at?.radiusMetres,
      at?.geometry?.type,
    ]);
  expect(held(other.all())).toEqual(held(workspace.all()));
});

test('a GeoNames dump carries names and points', async () => {
  const [workspace, other] = [await filledOffice(), await office([])];
  await importFile(other, (await workspace.out({ format: 'geonames' })).path);
  const held = (places) =>
    portable(places).map(({ name, names, location }) => [name, names.map((each) => each.name), location?.lat]);
  expect(held(other.all())).toEqual(held(workspace.all()));
});

test("CSV has the user's columns in their order, the numbers as given, no formula, and no crawled standard name", async () => {
  const { out } = await filledOffice();
  const text = readFileSync((await out({ format: 'csv', datum: 'gcj02' })).path, 'utf8');
  expect(text.startsWith(`\ufeff${TABLE.split('\n')[0]},`)).toBe(true);
  const rows = parse(text, { bom: true, columns: true });
  expect(rows[5]).toMatchObject({
    备注: "'=cmd|' /c x'!A1 <b>&",
    经度: '94.812345',
    source: '普查',
    ts_source: 'places.csv',
    licence: 'CC0',
  });
  expect(rows[9]).toMatchObject({ 标准地名: '', name: '阳关', method: 'estimated', radius_m: '1000' });
});

test('an edited export brings its edits back', async () => {
  const workspace = await filledOffice();
  const text = readFileSync((await workspace.out({ format: 'csv' })).path, 'utf8');
  const edited = text
    .replace('94.06,39.93,,', '94.07,39.93,,')

    .replace(',无点村,,010', ',新村,,010');
  expect(await workspace.bring(edited)).toMatchObject({ created: 0, updated: 2 });
  expect(workspace.named('阳关')[0].location).toMatchObject({ lon: 94.07, method: 'given', trust: 'user' });
  expect(workspace.named('无点村')[0].name).toBe('新村');
});

test('places are chosen by region, type and change', async () => {
  const { out, ids, db } = await filledOffice();
  const count = async (options) => (await out({ format: 'csv', ...options })).count;
  expect(await count({ withinId: ids.瓜州县 })).toBe(2);
  expect(await count({ types: ['sight', 'water'] })).toBe(4);
  db.sql("UPDATE batches SET recorded_at = '2001-01-01' WHERE kind != 'decision'").run();
  expect(await count({ changedSince: '2002' })).toBe(1);
  const starter = await starterWorkspace();
  applyBatch(starter.db, { kind: 'edit', actor: 'clerk', reason: 'Edit' }, (editor) =>
    editor.set(1, { internal: true }),
  );
  expect(
    await exportPlaces(starter, join(starter.folder, 'own.csv'), { format: 'csv', withoutStarter: true }),
  ).toMatchObject({ count: 1 });
});

test('a refused export leaves no file', async () => {
  const { out, folder } = await filledOffice();
  const before = readdirSync(folder);
  await expect(out({ format: 'kml', datum: 'gcj02' })).rejects.toThrow(/always WGS-84/);
  await expect(out({ format: 'csv' }, 'test.sqlite')).rejects.toThrow(/database itself/);
  await expect(out({ format: 'csv', changedSince: 'yesterday' })).rejects.toThrow(/not a date/);
  expect(readdirSync(folder)).toEqual(before);
});

test.skipIf(!hasOgrinfo).each([
  ['geojson', 'out.geojson', 10],
  ['geopackage', 'out.gpkg', 10],
  ['kml', 'out.kml', 10],
  ['linked-places', 'out.json', 10],
  ['shapefile', '地名.shp', 8],
])("GDAL's ogrinfo reads %s", async (format, name, features) => {
  const { path } = await (await filledOffice()).out({ format }, name);
  const { stdout, status } = spawnSync('ogrinfo', ['-ro', '-al', path], { encoding: 'utf8' });
  expect([status, stdout.match(/^OGRFeature/gm).length]).toEqual([0, features]);
  expect(stdout).toContain('= 莫高窟');
});
