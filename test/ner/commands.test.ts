import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadTagger } from '../../src/ner/tagger.js';
import { trainTagger } from '../../src/ner/train-tagger.js';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

test('tag answers each line, and makes no database', async () => {
  const cwd = scratchFolder();
  const { lines } = await runCli(['tag', '--json'], { cwd, input: '😀我在南京市\n\n你好\n' });
  expect(lines).toMatchObject([{ places: [{ name: '南京市', start: 4, end: 7 }] }, { places: [] }, { places: [] }]);
  expect(readdirSync(cwd)).toEqual([]);
});

test('train tagger reports its scores, and tag uses the model', async () => {
  const cwd = scratchFolder();
  const line = (fruit) => JSON.stringify({ text: `我爱吃${fruit}。`, spans: [[3, 5, 'PLACE']] });
  writeFileSync(join(cwd, 'train.jsonl'), ['苹果', '香蕉', '葡萄', '西瓜'].map(line).join('\n'));
  writeFileSync(join(cwd, 'test.jsonl'), line('菠萝'));
  const trained = await runCli('train tagger train.jsonl --test test.jsonl --out m --json'.split(' '), { cwd });
  expect(trained.lines).toEqual([{ model: 'm', sentences: 4, names: 4, scores: { precision: 1, recall: 1, f1: 1 } }]);
  expect((await runCli(['tag', '我爱吃荔枝。', '--model', 'm'], { cwd })).stdout).toContain('荔枝');
  expect(loadTagger(join(cwd, 'm')).version).not.toBe(loadTagger().version);
});

test.each([
  ['bad.txt --out m', 'bad.txt:2'],
  ['bad.txt --out bad.txt', 'would be overwritten'],
  ['--reviews --out m', 'no decisions'],
  ['--out m', 'Give a file'],
])('train tagger %s fails in one line', async (args, message) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'bad.txt'), '南 B-LOC\n京\n');
  const { status, stderr } = await runCli(['train', 'tagger', ...args.split(' ')], { cwd });
  expect([status, stderr.trim().split('\n').length]).toEqual([1, 1]);
  expect(stderr).toContain(message);
  expect(existsSync(join(cwd, 'm'))).toBe(false);
});

test('review decisions change the readings that they speak of, and no others', () => {
  const out = join(scratchFolder(), 'm');
  const texts = ['周末去半亩方糖坐坐', '游戏里的新手村位于落日镇', '学校位于南京市栖霞区文苑路'];
  const read = (tagger) => texts.map((text) => tagger.tag(text).map(({ name }) => name));
  const partlyLabelled = [
    { text: texts[0], spans: [[3, 7, 'LOC']] },
    { text: texts[1], spans: [[9, 12, 'NOT']] },
  ];
  trainTagger({ partlyLabelled, extend: true, out });
  const [before, after] = [loadTagger(), loadTagger(out)].map(read);
  expect([before[0], after[0]]).toEqual([[], ['半亩方糖']]);
  expect([before[1], after[1]].map((names) => names.includes('落日镇'))).toEqual([true, false]);
  expect(after[2]).toEqual(before[2]);
});
