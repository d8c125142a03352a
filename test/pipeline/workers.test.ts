import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runQuery } from '../../src/pipeline/query.js';
import { runCli, startCli } from '../support/cli.js';
import { resultsIn, serveTangledSite } from '../support/crawling.js';
import { scratchFolder } from '../support/scratch.js';
import { LOOPBACK, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const QUERY = '青龙寺+东南';
const PATIENCE = { timeout: 120_000 };
const PLACES = [{ name: '青龙寺', at: [119.5, 30.6] as [number, number] }];

async function unusedPort() {
  const { origin, close } = await serve();
  close();
  return new URL(origin).port;
}

async function startRedis() {
  const port = await unusedPort();
  const server = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', ''], { cwd: scratchFolder() });
  onTestFinished(async () => void (server.kill('SIGKILL') && (await once(server, 'exit'))));
  let log = '';
  server.stdout.on('data', (chunk) => {
    log += chunk;
  });
  await vi.waitUntil(() => log.includes('Ready to accept'), PATIENCE);
  return `redis://127.0.0.1:${port}`;
}

function startWorker(queue: string) {
  const cwd = scratchFolder();
  // Its snapshot goes with the folder, even when it is killed.
  const worker = startCli(['worker', '--queue', queue, '--threads=1'], { cwd, env: { TMPDIR: cwd } });
  onTestFinished(async () => void (worker.child.kill('SIGKILL') && (await worker.finished)));
  return worker;
}

test('a run across two workers, one of them killed, equals the run in one process', async () => {
  const site = await serveTangledSite(24);
  const settings = { ...LOOPBACK, depth: 3, startUrl: [site.startUrl] };
  const alone = await workspaceWith(PLACES, settings);
  await runQuery(alone, QUERY);

  const queue = await startRedis();
  const shared = await workspaceWith(PLACES, { ...settings, queue, delay: 0.05, timeout: 120, braveKey: 'sk-secret' });
  for (const host of site.hosts) host.requests.length = 0;
  // The first worker hangs on this page, and is killed with it in hand.
  const page = site.routes['/4'];
  site.routes['/4'] = () => {};
  const first = startWorker(queue);
  const running = runQuery(shared, QUERY);
  await vi.waitUntil(() => site.requestsFor('/4') === 1, PATIENCE);
  site.routes['/4'] = page;
  const second = startWorker(queue);

  const redis = new Redis(queue);
  onTestFinished(() => redis.disconnect());
  await vi.waitUntil(async () => String(await redis.client('LIST')).match(/name=toposcout/g)?.length === 2, PATIENCE);
  const [sessionKey] = (await redis.keys('*:session:*')).toSorted();
  expect(await redis.get(sessionKey)).toMatch(/^(?!.*sk-secret).*analyserVersion/);
  first.child.kill('SIGKILL');
  await running;

  expect(resultsIn(shared.db)).toEqual(resultsIn(alone.db));
  expect(site.requestsFor('/4')).toBe(2);
  for (const { requests } of site.hosts) {
    expect(Math.min(...requests.slice(1).map(({ at }, index) => at - requests[index].at))).toBeGreaterThanOrEqual(50);
  }
  expect(await redis.keys('*:session:*')).toEqual([]);

  // Another question about the same pages has the worker analyse the archive's copies.
  for (const workspace of [alone, shared]) await runQuery(workspace, '青龙寺');
  expect(resultsIn(shared.db)).toEqual(resultsIn(alone.db));
  second.child.kill('SIGTERM');
  expect((await second.finished).status).toBe(0);
});

test('a run says that it waits for a worker, and can be stopped meanwhile', async () => {
  const site = await serveTangledSite(2);
  const workspace = await workspaceWith([], { ...LOOPBACK, startUrl: [site.startUrl], queue: await startRedis() });
  const stopper = new AbortController();
  const onNote = (text: string) => text.startsWith('Waiting for a worker') && stopper.abort();
  await runQuery(workspace, QUERY, { signal: stopper.signal, onNote });
  expect(resultsIn(workspace.db).runs).toEqual([expect.stringContaining('stopped')]);
});

test('a Redis that is not there is one line, without the password', async () => {
  const queue = `redis://:hunter2@127.0.0.1:${await unusedPort()}`;
  const { status, stderr } = await runCli(['worker', '--queue', queue], { cwd: scratchFolder() });
  expect([status, stderr.includes('hunter2')]).toEqual([1, false]);
  expect(stderr).toMatch(/^toposcout: Cannot use Redis at 127\.0\.0\.1:\d+ [^\n]*\n$/);
});
