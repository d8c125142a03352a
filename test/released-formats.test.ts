// The files in fixtures/ were written by the first release. Never make them again: add those of a new format.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { searchArchive } from '../src/archive/search/search.js';
import { archivedPage } from '../src/archive/store.js';
import { packageFile } from '../src/domain/package-files.js';
import { placeHistory } from '../src/gazetteer/history/read-history.js';
import { undoBatch } from '../src/gazetteer/history/undo.js';
import { openWorkspace } from '../src/gazetteer/workspace.js';
import { Page } from '../src/page/page.js';
import { runReport } from '../src/pipeline/reports.js';
import { decide } from '../src/review/decide.js';
import { candidateDetail } from '../src/review/detail.js';
import { listCandidates } from '../src/review/queue.js';
import { undoDecisions } from '../src/review/undo.js';
import { compileRule } from '../src/rules/apply.js';
import { parseRule } from '../src/rules/rule-file.js';
import { getRule } from '../src/rules/store.js';
import { runCli } from './support/cli.js';
import { scratchFolder } from './support/scratch.js';

const [PROVINCE, COUNTY, VILLAGE] = [1, 2, 3];
const [ACCEPTED, PENDING, REJECTED] = [1, 2, 3];

function releasedFiles() {
  const folder = scratchFolder();
  cpSync(packageFile('test/fixtures'), folder, { recursive: true });
  writeFileSync(join(folder, 'gazetteer.sqlite'), gunzipSync(readFileSync(join(folder, 'database-v1.sqlite.gz'))));
  return folder;
}

async function releasedWorkspace() {
  const workspace = await openWorkspace({ db: join(releasedFiles(), 'gazetteer.sqlite'), reviewer: 'tester' });
  onTestFinished(() => workspace.db.close());
  return workspace;
}

test('the first database keeps its places, and their history can still be undone', async () => {
  const { db, gazetteer } = await releasedWorkspace();
  expect(db.connection.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(db.connection.pragma('foreign_key_check')).toEqual([]);
  expect(gazetteer.get(COUNTY)).toMatchObject({
    name: '云岭县',
    code: '320199000000',
    parentId: PROVINCE,
    location: { lon: 118.9, lat: 32.1, source: 'p.csv' },
    columns: { 备注: '示例' },
  });
  for (const name of ['云岭县', '云溪县', '云城', 'yunlingxian']) {
    expect(gazetteer.lookup({ name }).matches[0], name).toMatchObject({ id: COUNTY });
  }
  expect(gazetteer.get(COUNTY, '2019')?.name).toBe('云溪县');
  expect(gazetteer.get(VILLAGE)).toMatchObject({
    parents: ['江苏省', '云岭县'],
    sources: [{ sentence: '白石村位于东经118.95度，北纬32.15度。' }],
  });
  const renaming = placeHistory(db, COUNTY).find(({ field }) => field === 'name');
  expect(renaming).toMatchObject({ before: '云溪县', after: '云岭县', batch: { actor: 'tester' } });
  undoBatch(db, renaming.batch.id, 'tester');
  expect(gazetteer.get(COUNTY)?.name).toBe('云溪县');
});

test('the first database keeps its candidates, and review goes on', async () => {
  const workspace = await releasedWorkspace();
  expect(candidateDetail(workspace, ACCEPTED)).toMatchObject({
    status: 'accepted',
    claims: [{ kind: 'coordinate' }, { kind: 'mention' }],
    decisions: [{ note: '已核实', reviewer: 'tester', otherId: VILLAGE }],
  });
  const rejected = candidateDetail(workspace, REJECTED);
  expect(rejected).toMatchObject({ status: 'rejected', decisions: [{ reason: 'wrong-position' }] });
  expect(listCandidates(workspace).items).toMatchObject([
    {
      id: PENDING,
      name: '青溪村',
      claims: [{ reference: '云岭县', direction: 'SE', metres: 5000 }, { kind: 'mention' }],
    },
  ]);
  undoDecisions(workspace, undefined, rejected.decisions[0].batchId);
  expect(candidateDetail(workspace, REJECTED).status).toBe('pending');
  const [{ otherId }] = decide(workspace, [{ id: PENDING, action: 'accept' }]).decisions;
  expect(workspace.gazetteer.get(otherId)).toMatchObject({ name: '青溪村', parentId: COUNTY });
});

test('the first database keeps its page, run, rule and settings', async () => {
  const workspace = await releasedWorkspace();
  const { db, settings } = workspace;
  const [hit] = searchArchive(db, '青溪村').hits;
  expect(hit.text).toBe('青溪村位于云岭县东南5公里。');
  expect(Buffer.from(archivedPage(db, hit.contentId).body).toString()).toContain('<p>柳湾村位于云岭县以北3公里。</p>');
  expect(runReport(workspace, 1)).toMatchObject({
    kind: 'ingest',
    status: 'finished',
    pages: { fetched: 1 },
    found: 3,
  });
  expect(settings).toMatchObject({ territory: ['云岭县'], contact: 'maps@example.org' });
  const rule = getRule(db, 'towns');
  expect(rule).toEqual(parseRule(readFileSync(packageFile('test/fixtures/rule-v1.json'), 'utf8'), 'rule-v1.json'));
  const page = new Page('http://dir.example/towns/1', '<div id="main"><div class="town"><h3>青溪镇</h3></div></div>');
  expect(JSON.stringify(compileRule(rule)(page).records)).toContain('青溪镇');
});

test('the first config file is read, and the models that it names give the same answers', async () => {
  const cwd = releasedFiles();
  const hotel = '<title>竹溪宾馆</title><h1>竹溪宾馆</h1><dl><dt>地址</dt><dd>河东路88号</dd></dl><p>欢迎入住</p>';
  writeFileSync(join(cwd, 'hotel.html'), hotel);
  writeFileSync(join(cwd, 'recipe.html'), '<title>菜谱</title><ol><li>加盐3克</li><li>小火慢炖</li></ol>');
  const run = async (...args) => (await runCli(['--config', 'config-v1.json', '--json', ...args], { cwd })).lines;
  expect(await run('tag', '我们住在竹溪村。')).toMatchObject([{ places: [{ name: '竹溪村', start: 4, end: 7 }] }]);
  expect(await run('classify', 'hotel.html', 'recipe.html')).toMatchObject([{ label: 'hotel' }, { label: 'other' }]);
  expect(await run('read', 'hotel.html')).toMatchObject([{ records: [{ name: '竹溪宾馆', address: '河东路88号' }] }]);
  expect(await run('review', 'list')).toMatchObject([{ name: '青溪村' }]);
});
