import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { pageOutcomes } from '../../src/crawler/crawls.js';
import { crawlQuery } from '../../src/pipeline/crawl.js';
import { ingest } from '../../src/pipeline/ingest.js';
import { withRun } from '../../src/pipeline/run.js';
import { createSearch } from '../../src/seeds/providers/search.js';
import {
  crawlFrom,
  outcomesOf,
  QUERY,
  resultsIn,
  searchGiving,
  serveTangledSite,
  villagePage,
} from '../support/crawling.js';
import { type Handler, html, inTurn, json, LOOPBACK, redirect, reply, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const workspaceFor = (settings = {}) => workspaceWith([], { ...LOOPBACK, ...settings });
const page = (body: string) => reply(200, { 'content-type': 'text/html' }, body);
const gapsOf = (requests: { at: number }[]) => requests.slice(1).map(({ at }, index) => at - requests[index].at);

describe('the frontier', () => {
  test('follows links within the depth, and says why each page was kept or dropped', async () => {
    const site = await serve({
      '/': villagePage('石桥村', ['/a#top', '/a?utm_source=x', '/wind', '/photo.jpg']),
      '/a': villagePage('柳湾村', ['/too-deep']),
      '/wind': html('天气', '明天东南风三级。'),
    });
    const workspace = await workspaceFor();
    expect(await crawlFrom(workspace, [site.origin])).toEqual({
      '/': 'kept new',
      '/a': 'kept new',
      '/wind': 'dropped new',
    });
    expect(pageOutcomes(workspace.db, { runId: 1 }, ['dropped'])).toMatchObject([
      { depth: 1, detail: 'place-not-named' },
    ]);
    expect(workspace.db.sql('SELECT name FROM candidates').pluck().all()).toEqual(
      expect.arrayContaining(['石桥村', '柳湾村']),
    );
    expect(site.paths().toSorted()).toEqual(['/', '/a', '/robots.txt', '/wind']);
    expect(readdirSync(workspace.folder).filter((name) => !/sqlite(-wal|-shm)?$/.test(name))).toEqual([]);
  });

  test('spends a small budget on the best links', async () => {
    const links: [string, string][] = [
      ['/1', '联系我们'],
      ['/2', '青龙寺的位置'],
      ['/3', '网站声明'],
    ];
    const site = await serve({ '/': html('青龙寺', '青龙寺位于县城东南。', links), '*': villagePage('石桥村') });
    expect(Object.keys(await crawlFrom(await workspaceFor({ maxPages: 2 }), [site.origin]))).toEqual(['/', '/2']);
  });

  test("links on a quick host do not take the budget from a slow host's search hits", async () => {
    const slow = await serve({ '/robots.txt': 'User-agent: *\nCrawl-delay: 0.3', '*': villagePage('石桥村') });
    const quick = await serve({ '/': villagePage('柳湾村', ['/q1', '/q2', '/q3', '/q4']), '*': villagePage('杨坪村') });
    const outcomes = await crawlFrom(await workspaceFor({ maxPages: 5 }), [
      quick.origin,
      ...['/s1', '/s2', '/s3'].map((path) => slow.origin + path),
    ]);
    expect(Object.keys(outcomes)).toEqual(['/', '/s1', '/s2', '/s3', '/q1']);
  });

  test('a page first met far down is read again when a shorter way to it turns up', async () => {
    const quick = await serve({
      '/': villagePage('石桥村', ['/1']),
      '/1': villagePage('柳湾村', ['/2']),
      '/2': villagePage('杨坪村', ['/3']),
      '/3': villagePage('桃湾村'),
    });
    const slow = await serve({
      '/slow': async (...exchange) => {
        await vi.waitUntil(() => quick.paths().includes('/2'), { timeout: 60_000 });
        page(villagePage('竹桥村', [`${quick.origin}/2`]))(...exchange);
      },
    });
    expect(await crawlFrom(await workspaceFor({ depth: 2 }), [quick.origin, `${slow.origin}/slow`])).toHaveProperty(
      ['/3'],
      'kept new',
    );
  });

  test('threads give what one thread gives', async () => {
    const site = await serveTangledSite(20);
    const [one, two] = [await workspaceFor({ depth: 3 }), await workspaceFor({ depth: 3, threads: 2 })];
    for (const workspace of [one, two]) await crawlFrom(workspace, [site.startUrl]);
    expect(resultsIn(one.db).claims.length).toBeGreaterThan(10);
    expect(resultsIn(two.db)).toEqual(resultsIn(one.db));
  });
});

describe('politeness', () => {
  test('keeps the delay between all requests to a host, also across queries, redirects and robots.txt', async () => {
    const site = await serve({ '/1': redirect('/2'), '*': villagePage('石桥村') });
    await outcomesOf(await workspaceFor({ delay: 0.15 }), (run) =>
      Promise.all([
        crawlQuery(run, QUERY, searchGiving([`${site.origin}/1`])),
        crawlQuery(run, { ...QUERY, term: null }, searchGiving([`${site.origin}/3`, `${site.origin}/4`])),
      ]),
    );
    expect(site.paths().toSorted()).toEqual(['/1', '/2', '/3', '/4', '/robots.txt']);
    expect(Math.min(...gapsOf(site.requests))).toBeGreaterThanOrEqual(150);
  });

  test('obeys Crawl-delay, and Retry-After for the whole host', async () => {
    const site = await serve({
      '/robots.txt': 'User-agent: *\nCrawl-delay: 0.2',
      '/1': inTurn(reply(429, { 'retry-after': '1' }), page(villagePage('石桥村'))),
      '/2': villagePage('柳湾村'),
    });
    expect(await crawlFrom(await workspaceFor(), [`${site.origin}/1`, `${site.origin}/2`])).toEqual({
      '/1': 'kept new',
      '/2': 'kept new',
    });
    expect(site.paths()).toEqual(['/robots.txt', '/1', '/1', '/2']);
    expect(gapsOf(site.requests).map((gap, index) => gap >= [200, 1000, 200][index])).toEqual([true, true, true]);
  });

  test('a long Retry-After is not waited for, and holds in the next run', async () => {
    const site = await serve({ '*': reply(503, { 'retry-after': '3600' }) });
    const workspace = await workspaceFor();
    const urls = [`${site.origin}/1`, `${site.origin}/2`];
    expect(await crawlFrom(workspace, urls)).toEqual({ '/1': 'failed http-503', '/2': 'failed host-paused' });
    expect(await crawlFrom(workspace, urls)).toEqual({ '/1': 'failed host-paused', '/2': 'failed host-paused' });
    expect(site.paths()).toEqual(['/robots.txt', '/1']);
  });

  test('a host that has stopped answering is left alone', async () => {
    const site = await serve({ '*': () => {} });
    const urls = [1, 2, 3, 4, 5, 6, 7].map((n) => `${site.origin}/${n}`);
    const outcomes = Object.values(await crawlFrom(await workspaceFor({ timeout: 0.3 }), urls));
    expect(outcomes).toEqual([...Array(5).fill('failed timeout'), ...Array(2).fill('failed host-paused')]);
  });

  test.each<[string, Handler, string]>([
    ['is forbidden', reply(403), 'kept new'],
    ['fails', reply(500), 'failed robots-unavailable'],
    ['is cut off', (request) => request.socket.destroy(), 'failed cut-off'],
    ['redirects to its rules', redirect('/rules'), 'refused robots'],
    ['redirects for ever', redirect('/robots.txt'), 'kept new'],
    [
      'is huge',
      reply(200, {}, `User-agent: *\n${'# padding\n'.repeat(50_000)}Disallow: /\n${'#'.repeat(2 ** 21)}`),
      'refused robots',
    ],
  ])('where robots.txt %s', async (_case, robots, outcome) => {
    const site = await serve({
      '/robots.txt': robots,
      '/rules': 'User-agent: *\nDisallow: /',
      '/': villagePage('石桥村'),
    });
    expect(await crawlFrom(await workspaceFor({ maxMegabytes: 1 }), [site.origin])).toEqual({ '/': outcome });
    expect(site.paths().includes('/')).toBe(outcome === 'kept new');
  });

  test('private addresses are refused unless allowed', async () => {
    const site = await serve({ '/': villagePage('石桥村') });
    expect(await crawlFrom(await workspaceFor({ allowPrivate: false }), [site.origin])).toEqual({
      '/': 'refused private-address',
    });
    expect(site.requests).toEqual([]);
  });
});

describe('a server that misbehaves', () => {
  const stream =
    (chunk: string, everyMillis: number): Handler =>
    (_request, response) => {
      const timer = setInterval(() => response.write(chunk), everyMillis);
      response.writeHead(200).on('close', () => clearInterval(timer));
    };

  test.each([1, 2])('costs only its bad pages, with %i threads', async (threads) => {
    const other = await serve({ '/robots.txt': 'User-agent: *\nDisallow: /', '*': villagePage('杨坪村') });
    const bad: Record<string, [Handler, string]> = {
      '/silent': [() => {}, 'failed timeout'],
      '/slow': [stream('a', 100), 'failed timeout'],
      '/endless': [stream('a'.repeat(200_000), 1), 'failed too-large'],
      '/oversized': [reply(200, {}, 'a'.repeat(2 ** 21)), 'failed too-large'],
      '/compressed': [reply(200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(2 ** 26))), 'failed too-large'],
      '/not-gzip': [reply(200, { 'content-encoding': 'gzip' }, 'plain'), 'failed bad-encoding'],
      '/nested': [page('<div>'.repeat(100_000)), 'failed too-deep'],
      '/binary': [page('\0\x01\x02'), 'failed binary'],
      '/picture': [reply(200, { 'content-type': 'image/png' }, 'png'), 'failed binary'],
      '/short': [(request) => request.socket.end('HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nab'), 'failed cut-off'],
      '/not-http': [(request) => request.socket.end('hello\r\n\r\n'), 'failed bad-reply'],
      '/error': [reply(500), 'failed http-500'],
      '/busy': [reply(429, { 'retry-after': '0' }), 'failed http-429'],
      '/flaky': [inTurn(reply(502), page(villagePage('桃湾村'))), 'kept new'],
      '/broken': [
        page('<title>青龙寺</title><table><td><b>梅桥村位于青龙寺东南2公里处。</i></div><a href="'),
        'kept new',
      ],
      '/circle': [redirect('/circle'), 'failed redirect-loop'],
      '/to-file': [redirect('file:///no-such-file'), 'failed bad-url'],
      '/to-forbidden': [redirect(`${other.origin}/forbidden`), 'redirected redirect'],
      '/denied': [page(villagePage('松桥村')), 'refused denied'],
    };
    const site = await serve({
      ...Object.fromEntries(Object.entries(bad).map(([path, [handler]]) => [path, handler])),
      '/': villagePage('石桥村', [...Object.keys(bad), '/chain?0', '/maze/', '/good']),
      '/chain': (request, ...rest) => redirect(`/chain?${Number(request.url?.split('?')[1]) + 1}`)(request, ...rest),
      '/good': villagePage('柳湾村'),
      '*': villagePage('竹湾村', ['maze/']),
    });
    const settings = { threads, depth: 20, timeout: 2, maxMegabytes: 1, deny: [`${site.origin}/denied`] };
    expect(await crawlFrom(await workspaceFor(settings), [site.origin])).toMatchObject({
      ...Object.fromEntries(Object.entries(bad).map(([path, [, outcome]]) => [path, outcome])),
      '/forbidden': 'refused robots',
      '/chain?10': 'failed redirect-loop',
      '/maze/maze/maze/maze/': 'refused trap',
      '/good': 'kept new',
    });
    expect(other.paths()).toEqual(['/robots.txt']);
  });

  test.each([1, 2])('a page that takes too long to analyse is given up, with %i threads', async (threads) => {
    const site = await serve({ '/long': villagePage('石桥村').repeat(50_000) });
    const outcomes = await crawlFrom(await workspaceFor({ threads, pageTimeout: 0.05 }), [`${site.origin}/long`]);
    expect(outcomes).toEqual({ '/long': 'failed too-slow' });
  });
});

describe('runs', () => {
  test('a stopped run resumes without searching again, and repeating a finished one adds nothing', async () => {
    const site = await serveTangledSite(12);
    const [plain, stopped] = [await workspaceFor({ depth: 5 }), await workspaceFor({ depth: 5 })];
    await crawlFrom(plain, [site.startUrl]);
    const stopper = new AbortController();
    await crawlFrom(stopped, [site.startUrl], { signal: stopper.signal, onPage: () => stopper.abort() });
    expect(resultsIn(stopped.db).runs).toEqual(['["query","test","stopped"]']);
    await crawlFrom(stopped, []);
    expect(resultsIn(stopped.db)).toEqual(resultsIn(plain.db));
    await crawlFrom(stopped, [site.startUrl]);
    const { claims, candidates } = resultsIn(plain.db);
    expect(resultsIn(stopped.db)).toMatchObject({ claims, candidates });
  });

  test('maintenance runs never overlap, nor does a query with itself', async () => {
    const workspace = await workspaceFor();
    const nested = (outer: object, inner: object) =>
      withRun(workspace, { kind: 'query', label: 'a', ...outer }, () =>
        withRun(workspace, { kind: 'query', label: 'a', ...inner }, async () => 'ran').catch((error) => error.code),
      );
    expect(await nested({ kind: 'maintenance' }, { kind: 'maintenance', label: 'b' })).toBe('conflict');
    expect(await nested({}, {})).toBe('conflict');
    expect(await nested({ kind: 'maintenance' }, {})).toBe('ran');
  });

  test('a search that fails leaves nothing behind', async () => {
    const workspace = await workspaceFor();
    const search = { name: 'down', search: () => Promise.reject(new Error('down')) };
    await expect(outcomesOf(workspace, (run) => crawlQuery(run, QUERY, search))).rejects.toThrow('down');
    expect(resultsIn(workspace.db).runs).toEqual([]);
  });

  test("no key is stored, and of Brave's hits only the pages that we fetched ourselves", async () => {
    const site = await serve({ '/found': villagePage('石桥村') });
    const results = ['/found', '/dead', '/unreached'].map((path) => ({
      url: site.origin + path,
      title: 'their title',
    }));
    site.routes['/brave'] = json({ web: { results } });
    const workspace = await workspaceFor({ braveUrl: `${site.origin}/brave`, braveKey: 'sk-secret', maxPages: 2 });
    await outcomesOf(workspace, (run) => crawlQuery(run, QUERY, createSearch(workspace.db, workspace.settings)));
    workspace.db.connection.exec('VACUUM');
    const stored = workspace.db.connection.serialize().toString('latin1');
    expect(
      ['/found', '/dead', '/unreached', 'their title', 'sk-secret'].filter((text) => stored.includes(text)),
    ).toEqual(['/found']);
  });

  test('the archive as a provider needs no network', async () => {
    const site = await serve({ '*': villagePage('柳湾村') });
    const workspace = await workspaceFor({ provider: ['archive'] });
    writeFileSync(join(workspace.folder, 'a.html'), villagePage('石桥村', [`${site.origin}/linked`]));
    await ingest(workspace, [join(workspace.folder, 'a.html')]);
    const outcomes = await outcomesOf(workspace, (run) =>
      crawlQuery(run, QUERY, createSearch(workspace.db, workspace.settings)),
    );
    expect([Object.values(outcomes), site.requests]).toEqual([['kept archived'], []]);
  });
});
