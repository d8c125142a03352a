import { setTimeout } from 'node:timers/promises';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { editPlace, mergePlaces } from '../../src/gazetteer/hand-edits.js';
import { undoBatch } from '../../src/gazetteer/history/undo.js';
import { draftAhead } from '../../src/gazetteer/import/draft-ahead.js';
import { xlsxBytes } from '../../src/gazetteer/tables/write-table.js';
import { startCli } from '../support/cli.js';
import { office } from './support.js';

const CLEAN =
  '编号,地名,别名,行政区划代码,经度,纬度\n007,莫高窟,千佛洞,620982,94.8125,40.0375\n008,石𬒔村,,620922,95.75,40.5\n';
const essentials = ({ name, names, parents, location, externalIds }) => [
  name,
  names.map((other) => other.name),
  parents.at(-1),
  location?.lon.toFixed(6),
  location?.lat.toFixed(6),
  externalIds.user,
];
const rowsOf = (csv) =>
  csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));

test.each([
  ['clean', CLEAN],
  ['GBK', iconv.encode(CLEAN, 'gb18030')],
  ['UTF-16 with tabs', iconv.encode(CLEAN.replaceAll(',', '\t'), 'utf-16')],
  ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
  ['a total with a count under the names', `${CLEAN}合计,3,,,,\n`],
  ['a title, empty rows and a total', `某市地名,2026年\n\n${CLEAN.replace('\n008', '\n,,,,,\n\n008')}合计,,,,,\n`],
  ['degrees, minutes and seconds', CLEAN.replace('94.8125,40.0375', '东经94°48′45″,40º02＇15＂N')],
  ['English headers', CLEAN.replace(/.*/, 'ID, Name ,Alias,adcode,Longitude (deg),LAT')],
  ['a header of two rows', CLEAN.replace(/.*/, '编号,地名,别名,行政区划代码,位置,\n,,,,经度,纬度')],
  ['codes guarded from Excel', CLEAN.replace('007', '="007"').replace('620922', '620922.0')],
  [
    'a workbook',
    xlsxBytes(
      '表',
      ['地名表'],
      rowsOf(CLEAN).map((cells) => cells.map((cell) => (/^[1-9]/.test(cell) ? Number(cell) : cell))),
    ),
  ],
])('a table with %s gives the same places', async (_, content) => {
  const { bring, added } = await office();
  await bring(await content);
  expect(added().map(essentials)).toEqual([
    ['莫高窟', ['莫高窟', '千佛洞'], '敦煌市', '94.812500', '40.037500', '007'],
    ['石𬒔村', ['石𬒔村'], '瓜州县', '95.750000', '40.500000', '008'],
  ]);
  expect(await bring(await content)).toMatchObject({ batchId: null, unchanged: 2 });
});

test('the datum comes from the option, a header or a column, and the written numbers are kept', async () => {
  const { bring, added } = await office();
  await bring('地名,经度,纬度\n甲,114.022306,33.0115324', { datum: 'gcj02' });
  await bring('地名,百度经度,百度纬度\n乙,114.0287781,33.0176697');
  await bring('地名,经纬度,坐标系\n丙,"114.0164322,33.0133556",CGCS2000', { datum: 'bd09' });
  expect(added().map(({ location }) => `${location.lon.toFixed(4)} ${location.lat.toFixed(4)}`)).toEqual(
    Array(3).fill('114.0164 33.0134'),
  );
  expect(added()[0].location.written).toEqual({ lon: 114.022306, lat: 33.0115324, datum: 'gcj02' });
  expect((await bring('地名,经度,纬度\n丁,100,30', { datum: undefined })).warnings).toEqual([
    expect.stringContaining('--datum'),
  ]);
});

test('bad rows are named by line and cause, and stop the import unless skipped', async () => {
  const { bring, added } = await office();
  const table = [
    'id,地名,经度,纬度,区划代码,备注',
    '1,好村,94,40,,"两\n行"',
    '2,,94,40',
    '3,反村,40,94',
    '4,半村,94,',
    '5,字村,东边,40',
    '1,重村,95,41',
    '7,码村,,,6.20982E+11',
    '8,多村,94,40,,,多',
  ].join('\n');
  await expect(bring(table)).rejects.toThrow(
    /7 bad rows \(line 4: it has no name; line 5: .*changed places.*--skip-bad/,
  );
  const dry = await bring(table, { dryRun: true });
  expect(dry.badRows.map(({ where }) => where)).toEqual([4, 5, 6, 7, 8, 9, 10].map((line) => `line ${line}`));
  expect(dry.changes).toMatchObject([{ name: '好村', action: 'create' }]);
  expect(added()).toEqual([]);
  expect(await bring(table, { skipBad: true })).toMatchObject({ created: 1, bad: 7 });
});

test.each([
  ['', {}, /is empty/],
  ['地名\n', {}, /no named places/],
  ['甲,乙\n1,2', {}, /no column of names.*甲, 乙/],
  ['叫法,乡镇\n甲,七里镇', {}, /no column of names/],
  ['单位名称,景点名称\n甲,乙', {}, /several columns/],
  ['地名,经度\n甲,94', {}, /--column lat=/],
  ['地名\n甲', { columns: { lon: '东' } }, /no column "东"/],
  ['地名\n甲', { columns: { colour: '地名' } }, /cannot be read as "colour"/],
  ['地名,备注\n甲,"没有结尾\n乙,', {}, /cannot be read as a table/],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), {}, /Save it as .xlsx/],
  [iconv.encode('地名\n莫高窟', 'gbk'), { encoding: 'utf-8', columns: { name: '\ufffd' } }, /no column/],
])('%j is refused with the cause', async (content, options, cause) => {
  const { bring } = await office();
  await expect(bring(content, options)).rejects.toThrow(cause);
});

test('a mapping names the columns, and the rest are kept as text', async () => {
  const { bring, added, ids } = await office();
  await bring('叫法,东,北,级别,电话\n莫高窟,94.81,40.04,省级,0937', {
    columns: { name: '叫法', lon: '东', lat: '北' },
    withinId: ids.敦煌市,
  });
  expect(added()).toMatchObject([
    { name: '莫高窟', level: null, parentId: ids.敦煌市, columns: { 级别: '省级', 电话: '0937' } },
  ]);
  expect(added()[0].names[0].standard).toBe(false);
});

test('one name in two counties is two places; two spellings in one are one', async () => {
  const { bring, added } = await office();
  const table = '序号,名称,市,县\n1,龙湾村,酒泉,敦煌市\n2,龙湾村,酒泉,瓜州\n3,龍灣村,酒泉市,敦煌\n';
  expect(await bring(table)).toMatchObject({ created: 2, repeated: 1 });
  expect(added().map(({ parents }) => parents.at(-1))).toEqual(['敦煌市', '瓜州县']);
  expect((await bring(table)).batchId).toBeNull();
});

test('many namesakes without ids are each matched to their own place again', async () => {
  const { bring } = await office();
  const located = Array.from({ length: 40 }, (_, n) => `公厕,敦煌市,${94.6 + n / 2_000},40.1,`);
  const unlocated = Array.from({ length: 40 }, (_, n) => `水井,敦煌市,,,${n}米`);
  const table = ['名称,上级,经度,纬度,深度', ...located, ...unlocated].join('\n');
  expect(await bring(table)).toMatchObject({ created: 80 });
  expect(await bring(table)).toMatchObject({ unchanged: 80, batchId: null });
});

test('divisions match by code and compatible name, keep their newer names, and may come before their parents', async () => {
  const { bring, gazetteer, ids, named } = await office();
  const table = [
    'code,parent,name,lon,lat',
    '620982100201,620982199,杜家墩村,,',
    '620982100,620982,七里乡,94.6,40.11',
    '620982199,620982,新店镇,,',
    '620901,620900,市辖区,,',
    '620999100,620999,孤镇,,',
  ].join('\n');
  const report = await bring(table);
  expect(report).toMatchObject({
    created: 3,
    updated: 1,
    ignored: 1,
    warnings: [expect.stringMatching(/line 6.*620999.*酒泉市/)],
  });
  expect(gazetteer.get(ids.七里镇)).toMatchObject({ name: '七里镇', location: { lon: 94.6, trust: 'user' } });
  expect(named('七里乡')[0].id).toBe(ids.七里镇);
  expect(named('杜家墩村')[0]).toMatchObject({ level: 'village', parents: ['甘肃省', '酒泉市', '敦煌市', '新店镇'] });
  expect((await bring(table)).batchId).toBeNull();
});

test('parents can be given by id, in any order', async () => {
  const { bring, named } = await office([]);
  await bring('id,name,parent_id\n3,一号楼,2\n2,东校区,1\n1,某大学,0\n4,甲,5\n5,乙,4');
  expect(named('一号楼')[0].parents).toEqual(['某大学', '东校区']);
  expect(named('甲')).toHaveLength(1);
});

test("an id carries a renaming, but another file's equal id does not", async () => {
  const { bring, added } = await office();
  await bring('id,地名,经度,纬度\n1,安西宾馆,95.78,40.52');
  await bring('id,地名,经度,纬度\n1,瓜州宾馆,95.78,40.52', {}, 'new.csv');
  await bring('id,地名,经度,纬度\n1,阳关,94.06,39.93', {}, 'other.csv');
  expect(added().map(({ names }) => names.map(({ name, kind }) => `${kind} ${name}`))).toEqual([
    ['main 瓜州宾馆', 'former 安西宾馆'],
    ['main 阳关'],
  ]);
});

test('an old copy of a file does not take back a later renaming, transfer or merge', async () => {
  const workspace = await office();
  const table = 'id,地名,上级\n1,甲村,敦煌市\n2,乙村,敦煌市\n3,乙家村,敦煌市';
  await workspace.bring(table);
  const [first, second, third] = workspace.added();
  editPlace(workspace, first.id, { name: '新村', parentId: workspace.ids.瓜州县, date: '2025' });
  mergePlaces(workspace, [third.id], second.id);
  expect((await workspace.bring(table)).batchId).toBeNull();
});

test('an import is undone whole', async () => {
  const { bring, all, db } = await office();
  const before = all();
  const { batchId } = await bring('标准地名,上级,经度,纬度,人口\n七里镇,敦煌市,94.6,40.1,9\n甲村,七里镇,,,1');
  expect(all().at(-2).names[0]).toMatchObject({ name: '七里镇', standard: true });
  undoBatch(db, batchId, 'clerk');
  expect(all()).toEqual(before);
});

test('a large import can be stopped or killed, and leaves the database as it was', async () => {
  const { write, db, folder, all, bring, named } = await office();
  const before = all();
  const tableOf = (rows) => `地名\n${Array.from({ length: rows }, (_, n) => `村${n}`).join('\n')}`;
  await expect(bring(tableOf(5_000), { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  const { child, finished } = startCli(['--db', db.path, 'import', write('large.csv', tableOf(300_000))], {
    cwd: folder,
  });
  // The import is under way once it holds the write lock.
  db.connection.pragma('busy_timeout = 0');
  const isLocked = () => {
    try {
      return db.write(() => false);
    } catch {
      return true;
    }
  };
  while (!isLocked() && child.exitCode === null) await setTimeout(20);
  await setTimeout(500);
  child.kill('SIGKILL');
  expect((await finished).status).not.toBe(0);
  expect(all()).toEqual(before);
  expect(db.connection.pragma('integrity_check', { simple: true })).toBe('ok');

  const indexes = () => db.sql("SELECT sql FROM sqlite_schema WHERE type = 'index' ORDER BY name").all();
  const defined = indexes();
  await bring(`地名,经度,纬度\n${Array.from({ length: 10 }, (_, n) => `新村,10${n},30`).join('\n')}`);
  const large = `${tableOf(21_000).replace('地名', '地名,经度,纬度')}\n新村,103,30\n村7`;
  expect(await bring(large)).toMatchObject({ created: 21_000, unchanged: 1, repeated: 1 });
  expect(named('cun20999')).toHaveLength(1);
  expect(indexes()).toEqual(defined);
});

test('a file that is large enough for a reading thread gives the same places, faults and doubts', async () => {
  const { bring, named } = await office();
  const rows = Array.from({ length: 24_000 }, (_, n) => `P${n},村${n},,94.5,40.5,${'说明'.repeat(8)}`);
  const last = ['P23000,别村,,,,', 'Q1,坏村,,999,1,', 'Q2,小组,P22222,,,', 'Q3,二组,村23456,,,', '合计,,,,,'];
  const table = ['编号,地名,上级,经度,纬度,介绍', ...rows, ...last].join('\n');
  await expect(bring(table, { columns: { name: '村名' } })).rejects.toMatchObject({
    code: 'invalid',
    message: expect.stringContaining('no column "村名"'),
  });
  await expect(bring(table, { signal: AbortSignal.abort(new Error('stopped')) })).rejects.toThrow('stopped');
  expect(await bring(table, { skipBad: true, datum: undefined })).toMatchObject({
    created: 24_002,
    ignored: 1,
    badRows: [
      { where: 'line 24002', cause: expect.stringContaining('also that of 村23000') },
      { where: 'line 24003', cause: expect.stringContaining('"999"') },
    ],
    warnings: [expect.stringContaining('read as WGS-84'), expect.stringContaining('line 24006: "合计"')],
  });
  expect(['小组', '二组'].map((name) => named(name)[0].parents)).toEqual([['村22222'], ['村23456']]);
  expect((await bring(table, { skipBad: true })).batchId).toBeNull();
});

test("a system's error in the reading thread is not taken for the end of the file", async () => {
  const { folder } = await office();
  const stretches = draftAhead({ path: `${folder}/absent.csv`, options: { source: 'absent.csv' }, scratch: folder });
  await expect(stretches.next()).rejects.toMatchObject({ code: 'ENOENT' });
});
