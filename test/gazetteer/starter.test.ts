import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pinyinOf } from '../../src/gazetteer/pinyin.js';
import { shortNamesOf } from '../../src/gazetteer/short-name.js';
import { openWorkspace } from '../../src/gazetteer/workspace.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { starterWorkspace } from '../support/workspace.js';

test('the starter has every level, and puts each namesake at its own seat', async () => {
  const { gazetteer, db } = await starterWorkspace();
  const counts = Object.fromEntries(db.sql('SELECT level, count(*) FROM places GROUP BY 1').raw().all());
  expect(counts.province).toBe(34);
  expect(counts.township).toBeGreaterThan(40_000);
  for (const [name, lon, lat] of [
    ['敦煌市', 94.66, 40.14],
    ['苏州市', 120.59, 31.3],
    ['宿州市', 116.96, 33.65],
    ['甘孜藏族自治州', 101.96, 30.05],
    ['敦煌市七里镇', 94.61, 40.12],
    ['东台市', 120.32, 32.87],
    ['岳阳市', 113.12, 29.37],
    ['锡林郭勒盟', 116.06, 43.94],
  ]) {
    expect(distanceMetres(gazetteer.identify(name).location, { lon, lat }), name).toBeLessThan(8_000);
  }
  expect(gazetteer.lookup({ name: '朝陽區', limit: 2 }).matches.map(({ parents }) => parents)).toEqual([
    ['北京市'],
    ['吉林省', '长春市'],
  ]);
  expect(() => gazetteer.identify('朝阳区')).toThrow(/several places.*长春市/);
  expect(gazetteer.placesNamed('市辖区')).toEqual([]);
  expect(gazetteer.placesNamed('沙湾县')).toMatchObject([{ place: { name: '沙湾市' }, matchedAs: 'former' }]);
});

test('two commands that start together fill the database once', async () => {
  const cwd = scratchFolder();
  const results = await Promise.all([1, 2].map(() => runCli(['lookup', 'dunhuang', '--json'], { cwd })));
  for (const { lines, stderr } of results)
    expect(
      lines.map(({ name }) => name),
      stderr,
    ).toEqual(['敦煌市']);
});

test('a gazetteer that started empty stays so', async () => {
  const db = join(scratchFolder(), 'own.sqlite');
  (await openWorkspace({ db }, undefined, { empty: true })).db.close();
  const again = await openWorkspace({ db });
  expect(again.gazetteer.lookup({}).matches).toEqual([]);
  again.db.close();
});

test.each([
  ['敦煌市', ['敦煌']],
  ['内蒙古自治区', ['内蒙古']],
  ['新疆维吾尔自治区', ['新疆']],
  ['肃北蒙古族自治县', ['肃北', '肃北县']],
  ['东乡族自治县', ['东乡', '东乡县']],
  ['积石山保安族东乡族撒拉族自治县', ['积石山', '积石山县']],
  ['东华门街道办事处', ['东华门']],
  ['沛县', []],
  ['苏州工业园区', []],
])('%s is %j for short', (name, short) => expect(shortNamesOf(name)).toEqual(short));

test.each([
  ['长沙', 'changsha'],
  ['蔚县', 'yuxian'],
  ['吕梁市', 'luliangshi'],
  ['重庆', 'chongqing'],
  ['g30公路', 'g30gonglu'],
])('%s reads %s', (name, pinyin) => expect(pinyinOf(name)).toBe(pinyin));
