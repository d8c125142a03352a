import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { DIRECTORIES, entryOf, newsPage, range } from '../support/directory-pages.js';
import { scratchFolder } from '../support/scratch.js';

/** Pages, and lists of them in GBK with paths from the lists' own folder. */
function examplesFolder() {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, '样例'));
  const save = (file: string, content: string | Buffer) => writeFileSync(join(cwd, '样例', file), content);
  const saveList = (file: string, lines: object[]) =>
    save(file, iconv.encode(lines.map((line) => JSON.stringify(line)).join('\r\n'), 'gbk'));
  for (const seed of range(8)) {
    save(`宾馆${seed}.html`, DIRECTORIES[seed % 2 ? 'table' : 'list'](entryOf(seed)));
    save(`新闻${seed}.html`, newsPage(seed));
  }
  const labels = (hotel: string, news: string) =>
    range(8).flatMap((seed) => [
      { file: `宾馆${seed}.html`, label: hotel },
      { file: `新闻${seed}.html`, label: news },
    ]);
  saveList('labels.jsonl', labels('住宿', '其他'));
  saveList(
    'fields.jsonl',
    range(8).map((seed) => ({ file: `宾馆${seed}.html`, fields: entryOf(seed) })),
  );
  writeFileSync(join(cwd, 'new.html'), DIRECTORIES.inline(entryOf(99)));
  writeFileSync(join(cwd, 'binary.html'), Buffer.alloc(50));
  return { cwd, save, cli: (...args: string[]) => runCli(args, { cwd }) };
}

test('a filter is trained, put to use, and compared with its successor', async () => {
  const { cli } = examplesFolder();
  expect((await cli('classify', 'new.html')).stderr).toContain('No filter is in use');
  expect((await cli('train', 'filter', '样例/labels.jsonl', '--out', 'a.filter', '--use')).stdout).toContain(
    'Runs use it',
  );
  expect((await cli('classify', '--json', 'new.html', 'binary.html', '样例/新闻1.html')).lines).toMatchObject([
    { source: 'new.html', label: '住宿' },
    { source: 'binary.html', label: null, error: 'binary' },
    { label: '其他' },
  ]);
  expect((await cli('train', 'filter', '样例/labels.jsonl', '--out', 'a.filter')).stderr).toContain(
    'is the model in use',
  );
  expect((await cli('train', 'filter', '样例/labels.jsonl', '--out', 'b.filter')).stdout).toMatch(
    /new +current\naccuracy +1.000 +1.000/,
  );
});

test('a reader is trained and reads another site, without making a database', async () => {
  const { cli, cwd } = examplesFolder();
  await cli('train', 'reader', '样例/fields.jsonl', '--out', 'a.reader');
  expect((await cli('read', '--model', 'a.reader', '--json', 'new.html')).lines).toMatchObject([
    { source: 'new.html', records: [entryOf(99)] },
  ]);
  expect(existsSync(join(cwd, 'data'))).toBe(false);
});

test.each([
  ['{"file": "宾馆0.html"}', 'bad.jsonl:2: label: must be a text'],
  ['{"file": "lost.html", "label": "a"}', 'bad.jsonl:2: there is no file lost.html'],
  ['{"file": "宾馆1.html", "label": "b"}', 'at least 5 readable pages'],
])('the line %s is refused in one line, and no model is written', async (line, message) => {
  const { cli, save, cwd } = examplesFolder();
  save('bad.jsonl', `{"file": "宾馆0.html", "label": "a"}\n${line}`);
  const { status, stderr } = await cli('train', 'filter', '样例/bad.jsonl', '--out', 'a.filter');
  expect([status, stderr.trim().split('\n').length, existsSync(join(cwd, 'a.filter'))]).toEqual([1, 1, false]);
  expect(stderr).toContain(message);
});
