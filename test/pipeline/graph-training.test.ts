import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pruneArchive } from '../../src/archive/prune.js';
import { settingsInForce } from '../../src/db/saved-settings.js';
import { holdBack } from '../../src/graph/examples.js';
import { trainFilter } from '../../src/graph/filter/train.js';
import { createAnalyser } from '../../src/pipeline/analyse-page.js';
import { trainFilterModel, trainReaderModel } from '../../src/pipeline/graph-training.js';
import { ingest } from '../../src/pipeline/ingest.js';
import { loadLearntStages } from '../../src/pipeline/learnt-stages.js';
import { decide } from '../../src/review/decide.js';
import { filterExamplesFromDecisions } from '../../src/review/graph-examples.js';
import { listCandidates } from '../../src/review/queue.js';
import { teachRule } from '../../src/rules/teach.js';
import { DIRECTORIES, entryOf, filterExamples, newsPage, range } from '../support/directory-pages.js';
import { LOOPBACK, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const fetched = (url: string, html: string) => ({
  url,
  body: Buffer.from(html),
  contentType: null,
  fetchedAt: '2026-01-01T00:00:00Z',
});
const story = (name: string) =>
  `<title>${name}奇遇记 第一章</title><h1>小说连载</h1><p>少侠夜宿${name}，窗外风雨大作。</p>`;

/** A workspace that has read eight hotels' pages with a rule, and eight stories. */
async function workspaceInUse() {
  const pages = range(8).flatMap((seed) => [
    [`/hotel/${seed}`, DIRECTORIES.table(entryOf(seed))],
    [`/story/${seed}`, story(entryOf(50 + seed).name)],
  ]);
  const site = await serve(Object.fromEntries(pages));
  const workspace = await workspaceWith([], LOOPBACK);
  const marks = Object.entries(entryOf(0)).map(([key, value]) => ({ key, value }));
  teachRule(workspace.db, 'hotels', [{ page: fetched(`${site.origin}/hotel/0`, pages[0][1]), marks }]);
  await ingest(
    workspace,
    pages.map(([path]) => site.origin + path),
  );
  return { workspace, given: { db: workspace.db.path }, out: join(workspace.folder, 'model') };
}

function analyse(workspace: Awaited<ReturnType<typeof workspaceWith>>, name: string, html: string) {
  const query = { name, term: null, direction: null, aliases: [], qualifier: null, hintIds: [] };
  const analyser = createAnalyser(workspace.db, settingsInForce({ db: workspace.db.path }));
  return analyser.analyse({
    page: fetched('http://elsewhere.example/x/1', html),
    query,
    parentScore: 1,
    wantsLinks: false,
  });
}

test('a filter learns from decisions, and then drops pages that the first stage keeps', async () => {
  const { workspace, given, out } = await workspaceInUse();
  await expect(trainFilterModel(given, { file: null, out })).rejects.toThrow('No candidate has been accepted');
  for (const { id, claims } of listCandidates(workspace, { limit: 100 }).items) {
    decide(workspace, [claims[0].url.includes('/hotel/') ? { id, action: 'accept' } : { id, action: 'reject' }]);
  }
  const examples = filterExamplesFromDecisions(workspace.db, 100);
  pruneArchive(workspace.db, {});
  expect(filterExamplesFromDecisions(workspace.db, 100)).toHaveLength(examples.length);
  for (const { source, label } of examples) {
    expect(label).toBe(source.includes('/hotel/') ? 'relevant' : 'irrelevant');
  }

  const entry = entryOf(200);
  expect(analyse(workspace, entry.name, story(entry.name)).relevance?.kept).toBe(true);
  expect(await trainFilterModel(given, { file: null, out, use: true })).toMatchObject({
    inUse: true,
    currentScores: null,
  });
  expect(analyse(workspace, entry.name, story(entry.name)).relevance?.reason).toBe('learnt-filter');
  expect(analyse(workspace, entry.name, DIRECTORIES.table(entry)).relevance?.kept).toBe(true);
});

test("a reader learns from a rule's records, and then makes claims on a site without a rule", async () => {
  const { workspace, given, out } = await workspaceInUse();
  const outcome = await trainReaderModel(given, { file: null, out, use: true });
  expect(Object.keys(outcome.scores.f1)).toEqual(['name', 'address']);
  const entry = entryOf(200);
  const { claims, readWith } = analyse(workspace, entry.name, DIRECTORIES.inline(entry));
  expect(claims.filter(({ method }) => method === 'reader')).toMatchObject([{ place: entry.name }]);
  expect(readWith).toContain(outcome.version);
});

test('a model that does worse than the current one is written but not put to use', async () => {
  const { folder, db } = await workspaceWith();
  const [current, file, out] = ['current', 'list.jsonl', 'new'].map((name) => join(folder, name));
  writeFileSync(current, (await trainFilter(filterExamples())).bytes);
  // The held-back pages are labelled rightly, and all those to train on the wrong way round.
  const lines = ['relevant', 'other'].flatMap((label) => {
    const { heldBack, training } = holdBack(
      range(5).map((at) => ({ source: `${label}${at}.html` })),
      0.2,
    );
    return [...heldBack, ...training].map(({ source }, at) => {
      const isHotel = (label === 'relevant') === (at === 0);
      writeFileSync(join(folder, source), isHotel ? DIRECTORIES.table(entryOf(at)) : newsPage(at));
      return JSON.stringify({ file: source, label });
    });
  });
  writeFileSync(file, lines.join('\n'));
  const outcome = await trainFilterModel({ db: db.path, filterModel: current }, { file, out, use: true });
  expect(outcome).toMatchObject({ inUse: false, scores: { overall: 0 }, currentScores: { overall: 1 } });
  expect([existsSync(out), settingsInForce({ db: db.path }).filterModel]).toEqual([true, null]);
});

test('a filter without a label for unwanted pages cannot be a stage of a run', async () => {
  const { folder, settings } = await workspaceWith();
  writeFileSync(join(folder, 'model'), (await trainFilter(filterExamples('hotel', 'news'))).bytes);
  expect(() => loadLearntStages({ ...settings, filterModel: join(folder, 'model') })).toThrow('which pages to drop');
});
