import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SHIPPED_MODEL } from '../../src/ner/model-file.js';
import { placeTypeOf } from '../../src/ner/place-type.js';
import { loadTagger } from '../../src/ner/tagger.js';
import { isPlausibleName } from '../../src/ner/validity.js';
import { scratchFolder } from '../support/scratch.js';

const tagger = loadTagger();
const namesIn = (text) => tagger.tag(text).map(({ name }) => name);

test.each([
  ['江阴市长泾镇', '江阴市 长泾镇'],
  ['青海西宁', '青海 西宁'],
  ['芜湖南陵县', '芜湖 南陵县'],
  ['北海市重庆路', '北海市 重庆路'],
  ['杭州市下城区青云街', '杭州市 下城区 青云街'],
  ['陕西省⻄安市⻓安区', '陕西省 ⻄安市 ⻓安区'],
  ['廣東省東莞市虎門鎮運河北路', '廣東省 東莞市 虎門鎮 運河北路'],
  ['暴雨袭击淮南和肥东', '淮南 肥东'],
  ['华清宫西距西安30公里', '华清宫 西安'],
  ['坐落在上海市浦东新区世博园内的中国馆', '上海市 浦东新区 世博园 中国馆'],
  ['南山专家楼位于仙林宾馆西北约300米处。', '南山专家楼 仙林宾馆'],
  ['他家在石𬒔村，离县城不远。', '石𬒔村'],
  ['这家酒店的房间很干净，楼下就是超市。', ''],
  ['No Chinese here, 2024.', ''],
])('reads %s', (text, names) => {
  expect(namesIn(text).join(' ')).toBe(names);
});

test.each([
  ['我从上海出发。', '上海', 'division'],
  ['我们登上了鹰嘴山。', '鹰嘴山', 'landform'],
  ['全镇辖青山、双溪、杨柳3个自然村。', '青山', 'settlement'],
  ['卡拉巴德是一座沿海城市。', '卡拉巴德', 'division'],
])('types the name in %s', (text, name, type) => {
  expect(tagger.tag(text)).toContainEqual(expect.objectContaining({ name, type }));
});

test('types a name by its longest ending, in either script', () => {
  const names = ['高新开发区', '棲霞區', '青山水庫', '全聚德(前门店)', '巴黎', ''];
  expect(names.map(placeTypeOf)).toEqual(['area', 'division', 'utility', 'institution', null, null]);
});

test('tells the shape of a name', () => {
  expect(['莫高窟', '全聚德(前门店)', '798艺术区'].every(isPlausibleName)).toBe(true);
  expect(['', '2024', '南京，上海', '全聚德(前门', ' 南京', '石\ud86d', '山'.repeat(41)].some(isPlausibleName)).toBe(
    false,
  );
});

test('gives ordered, well-formed mentions for any text', () => {
  const piece = fc.oneof(
    fc.constantFrom('南京市', '村', '位于', '。', '（', '𬒔', '\ud86d', ' '),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 400, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      let previousEnd = 0;
      for (const { name, start, end, confidence } of tagger.tag(text)) {
        expect(start).toBeGreaterThanOrEqual(previousEnd);
        expect(name).toBe(text.slice(start, end));
        expect(confidence >= 0 && confidence <= 1).toBe(true);
        previousEnd = end;
      }
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('finds every name in a long text without full stops', () => {
  expect(namesIn('我们到了南京市，'.repeat(5000))).toEqual(Array(5000).fill('南京市'));
});

test('refuses a foreign, damaged or newer model file', () => {
  const packed = readFileSync(SHIPPED_MODEL);
  const content = gunzipSync(packed).toString('latin1');
  const altered = (text) => gzipSync(Buffer.from(text, 'latin1'), { level: 1 });
  const path = join(scratchFolder(), 'bad.model');
  for (const [bytes, message] of [
    ['text', 'not a place-name model'],
    [gzipSync('null'), 'not a place-name model'],
    [packed.subarray(0, 5000), 'damaged'],
    [altered(content.slice(0, -4)), 'damaged'],
    [altered(content.replace('"version":1', '"version":9')), 'newer toposcout'],
  ]) {
    writeFileSync(path, bytes);
    expect(() => loadTagger(path)).toThrow(message);
  }
});
