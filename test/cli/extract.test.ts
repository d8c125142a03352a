import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { starterDatabase } from '../support/workspace.js';

async function extract(...args) {
  const cwd = scratchFolder();
  const html =
    '<meta charset="gbk"><title>白云寺</title><p>白云寺，俗称大佛寺，位于敦煌市东南25公里，东经94.81°，北纬40.04°。</p>';
  writeFileSync(join(cwd, '寺.html'), iconv.encode(html, 'gbk'));
  writeFileSync(join(cwd, 'notice.txt'), '同意撤销青石乡，设立青石镇。');
  writeFileSync(join(cwd, 'scan.html'), '\0\0\0\0');
  return runCli(['--db', await starterDatabase(), 'extract', ...args], { cwd });
}

test('prints one line a source, also for one that cannot be read', async () => {
  const { status, lines, stderr } = await extract('--json', '寺.html', 'scan.html', 'notice.txt');
  expect(status).toBe(0);
  expect(lines).toMatchObject([
    {
      source: '寺.html',
      title: '白云寺',
      publishedAt: null,
      coordinates: [{ place: '白云寺', written: { lon: 94.81, lat: 40.04 } }],
      relations: [{ target: '白云寺', reference: '敦煌市', term: '东南', direction: 'SE', metres: 25_000 }],
      names: [{ place: '白云寺', other: '大佛寺', kind: 'alias' }],
    },
    { source: 'scan.html', error: 'binary', places: [] },
    { source: 'notice.txt', changes: [{ kind: 'rename', from: '青石乡', to: '青石镇', date: null }] },
  ]);
  expect(stderr).toContain('Skipped scan.html');
});

test('shows people a table', async () => {
  expect((await extract('寺.html')).stdout).toMatch(/relation +白云寺 +25 km south-east of 敦煌市/);
});

test('fails where nothing could be read', async () => {
  const { status, stderr } = await extract('scan.html');
  expect(status).not.toBe(0);
  expect(stderr).toContain('No page could be read');
});
