import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSpatialLexicon } from '../../../src/spatial/relations/lexicon.js';
import { relationsInDescription } from '../../../src/spatial/relations/relations.js';
import { scratchFolder } from '../../support/scratch.js';

const lexicon = loadSpatialLexicon(null);

test.each([
  ['分支 支脉 并入 合并 隶属 划归 内 内部 以内 里边 中部 中心', 'within', null],
  ['直辖', 'contains', null],
  ['起点 发源地 濒临 相邻 紧依', 'touches', null],
  ['相离 相隔 相距 相间 隔 相望 外 外部 外界', 'disjoint', null],
  ['横贯 横渡 流贯 纵贯 贯穿', 'crosses', null],
  ['相等 语意为 改为 改置 别名', 'equals', null],
  ['环绕 围绕 界山 边境线 界线', 'surrounds', null],
  ['前 面前 后端 背后 左端 左下头 右前端 上游 上源 下端 中下游', 'near', null],
  ['东 东面 东方 以东 之东', null, 'E'],
  ['西端 西头 西源', 'within', 'W'],
  ['南部 南支 南段 南隅', 'within', 'S'],
  ['北面 北方 以北', null, 'N'],
  ['东北面 东北偏东 北东东', null, 'NE'],
  ['东南方 東南', null, 'SE'],
  ['西北部 西北境 西北角 西北头', 'within', 'NW'],
  ['西南麓', 'touches', 'SW'],
  ['距离 离', null, null],
])('%s', (terms, topology, direction) => {
  for (const term of terms.split(' ')) expect(lexicon.meaningOf(term), term).toEqual({ topology, direction });
});

test('words of grammar are no terms', () => {
  expect(['位于', '的', '东西', '宾馆', ''].map(lexicon.meaningOf)).toEqual([null, null, null, null, null]);
});

test("a user's file adds terms", () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'relations.txt'), 'side near 跟前\npart - 厢\n');
  const own = loadSpatialLexicon(folder);
  const temple = [{ name: '白云寺', start: 0, end: 3, type: null, confidence: 1 }];
  expect(relationsInDescription('白云寺跟前', temple, own)).toMatchObject([{ topology: 'near', term: '跟前' }]);
  expect(own.meaningOf('东厢')).toEqual({ topology: null, direction: 'E' });
});

test.each([
  ['beside near 跟前', /relations.txt:1: "beside" is not one of/],
  ['compass near 日出方', /relations.txt:1: the meaning "near" is not one of N, NE/],
  ['side near', /has no words/],
])('a bad row is refused by its line: %s', (row, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'relations.txt'), row);
  expect(() => loadSpatialLexicon(folder)).toThrow(message);
});
