import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../src/domain/random.js';
import { openWorkspace } from '../../src/gazetteer/workspace.js';
import { runQuery } from '../../src/pipeline/query.js';
import { runCli, startCli } from '../support/cli.js';
import { resultsIn, serveTangledSite, villagePage } from '../support/crawling.js';
import { LOOPBACK, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const QUERY = '青龙寺+东南';
const KILL_POINTS = 20;

/** A site, the results of an undisturbed query over it, and the means to ask it again on fresh databases. */
async function setUp() {
  const site = await serveTangledSite(24);
  const settings = { ...LOOPBACK, depth: 3, startUrl: [site.startUrl] };
  const undisturbed = await workspaceWith([], settings);
  const cwd = undisturbed.folder;
  await undisturbed.db.connection.backup(join(cwd, 'empty'));
  await runQuery(undisturbed, QUERY);
  const expected = resultsIn(undisturbed.db);
  expect(expected.candidates.length).toBeGreaterThan(10);
  const flags = [
    '--allow-private',
    '--delay=0',
    '--threads=1',
    '--depth=3',
    '--timeout=120',
    `--start-url=${site.startUrl}`,
  ];
  return {
    site,
    expected,
    cwd,
    settings,
    freshDatabase(name: string) {
      copyFileSync(join(cwd, 'empty'), join(cwd, name));
      return join(cwd, name);
    },
    start: (db: string) => startCli(['--db', db, '--json', 'query', QUERY, ...flags], { cwd }),
    async resume(db: string) {
      const workspace = await openWorkspace({ db, ...settings });
      await runQuery(workspace, QUERY).finally(() => workspace.db.close());
    },
  };
}

test(`after kill -9 at any of ${KILL_POINTS} seeded points, the same query ends as an undisturbed one`, async () => {
  const { site, expected, freshDatabase, start, resume } = await setUp();
  const requests = site.requestCount();
  const random = seededRandom(6);
  const pagesAtKill = new Set<number>();
  for (let point = 0; point < KILL_POINTS; point++) {
    const db = freshDatabase(`killed-${point}`);
    const { child, finished } = start(db);
    // Some milliseconds after a request, which lands in fetching, analysing, writing or the final merge.
    const afterRequest = site.requestCount() + 1 + Math.floor(((point + random()) / KILL_POINTS) * requests);
    const lagMillis = random() * 15;
    site.onRequest = () => site.requestCount() >= afterRequest && sleep(lagMillis).then(() => child.kill('SIGKILL'));
    await finished;
    site.onRequest = null;
    const atKill = resultsIn(db);
    pagesAtKill.add(atKill.captures.length);
    if (atKill.runs[0].includes('running')) await resume(db);
    expect(resultsIn(db), `kill point ${point}`).toEqual(expected);
  }
  expect(pagesAtKill.size).toBeGreaterThan(KILL_POINTS / 3);
}, 600_000);

test('after a full disk, the same query ends as an undisturbed one', async () => {
  const { expected, freshDatabase, settings, resume } = await setUp();
  let failures = 0;
  for (const sparePages of [0, 3, 6, 10, 15, 20, 25]) {
    const db = freshDatabase(`full-${sparePages}`);
    const workspace = await openWorkspace({ db, ...settings });
    const { connection } = workspace.db;
    connection.pragma(`max_page_count = ${Number(connection.pragma('page_count', { simple: true })) + sparePages}`);
    const error = await runQuery(workspace, QUERY).then(
      () => null,
      (thrown) => thrown,
    );
    workspace.db.close();
    if (error === null) continue;
    failures++;
    expect(error.code).toBe('SQLITE_FULL');
    await resume(db);
    expect(resultsIn(db), `${sparePages} spare pages`).toEqual(expected);
  }
  expect(failures).toBeGreaterThan(3);
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C stops cleanly, even with a request hanging, and a second start is refused',
  async () => {
    const { site, expected, freshDatabase, start, resume } = await setUp();
    const db = freshDatabase('interrupted');
    const page = site.routes['/4'];
    site.routes['/4'] = () => {};
    const { child, finished } = start(db);
    await vi.waitUntil(() => site.requestsFor('/4') > 1, { timeout: 60_000 });
    const second = await start(db).finished;
    expect(second).toMatchObject({ stderr: expect.stringContaining('Run 1 is still going on') });
    child.kill('SIGINT');
    const { status, lines } = await finished;
    expect([status, lines.at(-1).isComplete, resultsIn(db).runs[0]]).toEqual([
      130,
      false,
      expect.stringContaining('stopped'),
    ]);
    site.routes['/4'] = page;
    await resume(db);
    expect(resultsIn(db)).toEqual(expected);
  },
);

test('review goes on while a run writes', async () => {
  // An endless site keeps the run writing until the decision is in.
  const site = await serve({
    '*': ({ url = '' }, response) =>
      response.end(
        villagePage(
          '石桥村',
          [1, 2].map((n) => `/${Number(url.slice(1)) * 2 + n}`),
        ),
      ),
  });
  const settings = { ...LOOPBACK, depth: 20, maxPages: 1_000_000, startUrl: [`${site.origin}/0`] };
  const workspace = await workspaceWith([], settings);
  const stopper = new AbortController();
  const running = runQuery(workspace, QUERY, { signal: stopper.signal });
  const candidate = workspace.db.sql("SELECT id, status FROM candidates WHERE name = '石桥村'");
  const { id } = await vi.waitUntil(() => candidate.get(), { timeout: 60_000 });
  const requestsBefore = site.requests.length;
  const { status } = await runCli(['--db', workspace.db.path, 'review', 'reject', String(id)], {
    cwd: workspace.folder,
  });
  stopper.abort();
  await running;
  expect([status, candidate.all()]).toEqual([0, [{ id, status: 'rejected' }]]);
  expect(site.requests.length).toBeGreaterThan(requestsBefore);
});
