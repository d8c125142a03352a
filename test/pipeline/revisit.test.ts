import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Workspace } from '../../src/gazetteer/workspace.js';
import { crawlSite, revisitDue } from '../../src/pipeline/crawl.js';
import { TimedAnalyser } from '../../src/pipeline/crew/timed-analyser.js';
import { ingest, rereadArchive } from '../../src/pipeline/ingest.js';
import { docxOf, pdfOf } from '../support/attachments.js';
import { runCli } from '../support/cli.js';
import { crawlFrom, outcomesOf, resultsIn, villagePage } from '../support/crawling.js';
import { type Handler, html, LOOPBACK, redirect, reply, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const namesIn = ({ db }: Workspace) => db.sql('SELECT name FROM candidates').pluck().all();
const goneIn = ({ db }: Workspace) =>
  db
    .sql<string>('SELECT url FROM captures WHERE gone_at IS NOT NULL ORDER BY url')
    .pluck()
    .all()
    .map((url) => url.split('/').at(-1));
const revisit = (workspace: Workspace) => outcomesOf(workspace, revisitDue, { kind: 'maintenance' });
const watch = (workspace: Workspace, url: string) =>
  outcomesOf(workspace, (run) => crawlSite(run, url), { kind: 'maintenance' });

function countAnalyses() {
  const spy = vi.spyOn(TimedAnalyser.prototype, 'analyse');
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** Makes it as if every page had been visited this many days earlier. */
function passDays({ db }: Workspace, days: number) {
  const earlier = (column: string) => `${column} = strftime('%Y-%m-%dT%H:%M:%fZ', ${column}, '-${days} days')`;
  db.connection.exec(`UPDATE visits SET ${earlier('checked_at')}, ${earlier('due_at')}`);
}

describe('revisits', () => {
  const validated =
    (header: string, condition: string, value: string, body: string): Handler =>
    (request, response) =>
      request.headers[condition] === value
        ? response.writeHead(304).end()
        : response.writeHead(200, { [header]: value }).end(body);

  test('an unchanged page is not analysed again, but its links are still followed', async () => {
    const site = await serve({
      '/': validated('etag', 'if-none-match', '"1"', villagePage('石桥村', ['/dated', '/plain'])),
      '/dated': validated('last-modified', 'if-modified-since', 'Wed, 01 Jan 2025 00:00:00 GMT', villagePage('柳湾村')),
      '/plain': villagePage('杨坪村'),
    });
    const workspace = await workspaceWith([], LOOPBACK);
    const analyses = countAnalyses();
    await crawlFrom(workspace, [site.origin]);
    for (let again = 0; again < 2; again++) {
      site.requests.length = 0;
      expect(Object.values(await crawlFrom(workspace, [site.origin]))).toEqual(Array(3).fill('kept unchanged'));
      const conditional = site.requests.filter(
        ({ headers }) => headers['if-none-match'] ?? headers['if-modified-since'],
      );
      expect(conditional.map(({ path }) => path)).toEqual(['/', '/dated']);
    }
    expect([analyses.mock.calls.length, goneIn(workspace)]).toEqual([3, []]);
    workspace.settings.threshold = 0.5;
    await crawlFrom(workspace, [site.origin]);
    expect(analyses).toHaveBeenCalledTimes(6);
  });

  test('a page that does not change is asked for less and less often', async () => {
    const site = await serve({ '/': villagePage('石桥村') });
    const workspace = await workspaceWith([], LOOPBACK);
    await crawlFrom(workspace, [site.origin]);
    const nightsAsked = [];
    for (let night = 1; night <= 16; night++) {
      passDays(workspace, 1);
      if ('/' in (await revisit(workspace))) nightsAsked.push(night);
    }
    expect(nightsAsked).toEqual([1, 2, 4, 8, 16]);
    expect(await crawlFrom(workspace, [site.origin], { kind: 'maintenance' })).toEqual({ '/': 'kept archived' });
    workspace.settings.refresh = true;
    expect(await revisit(workspace)).toEqual({ '/': 'kept unchanged' });
  });

  test('evidence that has gone is marked; a passing fault marks nothing', async () => {
    const villages = { '/edited': '石桥村', '/removed': '柳湾村', '/moved': '杨坪村', '/down': '桃湾村' };
    const site = await serve(
      Object.fromEntries(Object.entries(villages).map(([path, name]) => [path, villagePage(name)])),
    );
    const workspace = await workspaceWith([], LOOPBACK);
    await crawlFrom(
      workspace,
      Object.keys(villages).map((path) => site.origin + path),
    );
    Object.assign(site.routes, {
      '/edited': villagePage('梅桥村'),
      '/removed': reply(410),
      '/moved': redirect('/here'),
      '/here': villagePage('杨坪村'),
      '/down': reply(500),
    });
    expect(await revisit(workspace)).toMatchObject({
      '/edited': 'kept changed',
      '/removed': 'failed http-410',
      '/here': 'kept new',
    });
    expect(goneIn(workspace)).toEqual(['edited', 'moved', 'removed']);
    expect(namesIn(workspace)).toContain('梅桥村');
  });
});

describe('watched sites', () => {
  test('a list page leads to its notices, sitemap, feed and attachments, and nowhere else', async () => {
    const elsewhere = await serve({ '*': villagePage('松桥村') });
    const site = await serve();
    const sitemap = `<urlset><url><loc>${site.origin}/mz/old.html</loc></url><url><loc>${site.origin}/sports/1.html</loc></url></urlset>`;
    Object.assign(site.routes, {
      '/robots.txt': `Sitemap: ${site.origin}/index.xml`,
      '/index.xml': `<sitemapindex><sitemap><loc>/part.xml.gz</loc></sitemap><sitemap><loc>/index.xml</loc></sitemap></sitemapindex>`,
      '/part.xml.gz': gzipSync(sitemap),
      '/feed': '<rss><channel><item><link>/mz/fed.html</link></item></channel></rss>',
      '/mz/': `<link rel="alternate" type="application/rss+xml" href="/feed">${html('公告', '', ['1.html', elsewhere.origin.replace('127.0.0.1', 'localhost')])}`,
      '/mz/1.html': html('命名公告', '详见附件。', ['a.docx', '/download.jsp?id=7', 'b.doc', 'deeper.html']),
      '/mz/old.html': villagePage('石桥村'),
      '/mz/fed.html': villagePage('柳湾村'),
      '/mz/a.docx': docxOf('杨坪村位于青龙寺东南3公里处。'),
      '/download.jsp': pdfOf(['桃湾村位于青龙寺东南4公里处。']),
      '/mz/b.doc': Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    });
    const workspace = await workspaceWith([], LOOPBACK);
    const kept = ['/mz/', '/mz/1.html', '/mz/old.html', '/mz/fed.html', '/mz/a.docx', '/download.jsp?id=7'];
    expect(await watch(workspace, `${site.origin}/mz/`)).toEqual({
      ...Object.fromEntries(kept.map((path) => [path, 'kept new'])),
      '/mz/b.doc': 'failed unreadable-attachment',
    });
    expect(namesIn(workspace)).toEqual(expect.arrayContaining(['石桥村', '柳湾村', '杨坪村', '桃湾村']));
    expect(elsewhere.requests).toEqual([]);
  });

  test('each night takes what is new in a sitemap, newest first', async () => {
    const site = await serve({ '*': (request, response) => response.end(villagePage('石桥村') + request.url) });
    const list = (dates: Record<string, string>) => {
      const entries = Object.entries(dates).map(
        ([path, date]) => `<url><loc>${path}</loc><lastmod>${date}</lastmod></url>`,
      );
      site.routes['/sitemap.xml'] = `<urlset>${entries.join('')}</urlset>`;
    };
    const workspace = await workspaceWith([], { ...LOOPBACK, maxPages: 2 });
    const night = async () => Object.keys(await watch(workspace, `${site.origin}/sitemap.xml`));
    list({ '/a': '2020-01-01', '/b': '2022-01-01', '/c': '2021-01-01' });
    expect([await night(), await night(), await night(), await night()]).toEqual([
      ['/b', '/c'],
      ['/b', '/a'],
      ['/c', '/a'],
      [],
    ]);
    list({ '/a': new Date().toISOString(), '/b': '2022-01-01' });
    expect(await night()).toEqual(['/a']);
  });

  test('a watched address that is down is one failure', async () => {
    const site = await serve();
    expect(await watch(await workspaceWith([], LOOPBACK), `${site.origin}/feed`)).toEqual({
      '/feed': 'failed http-404',
    });
  });
});

describe('ingest', () => {
  async function workspaceWithPages() {
    const workspace = await workspaceWith([], LOOPBACK);
    const pages = join(workspace.folder, 'pages');
    mkdirSync(pages);
    const files = { 'a.html': villagePage('石桥村'), 'b.html': villagePage('柳湾村'), 'c.bin': '\0\0\0\0' };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(pages, name), content);
    return { ...workspace, pages };
  }

  test('reads only what has changed', async () => {
    const workspace = await workspaceWithPages();
    expect((await ingest(workspace, [workspace.pages])).pages).toEqual({
      fetched: 2,
      relevant: 2,
      failed: 1,
      refused: 0,
    });
    writeFileSync(join(workspace.pages, 'b.html'), villagePage('杨坪村'));
    const analyses = countAnalyses();
    await ingest(workspace, [workspace.pages]);
    expect(analyses.mock.calls.map(([{ page }]) => page.url.split('/').at(-1))).toEqual(['b.html', 'c.bin']);
    expect(goneIn(workspace)).toEqual(['b.html']);
  });

  test('reads the archive again after a change of model, and leaves gone evidence gone', async () => {
    const workspace = await workspaceWithPages();
    await ingest(workspace, [workspace.pages]);
    writeFileSync(join(workspace.pages, 'b.html'), villagePage('杨坪村'));
    await ingest(workspace, [workspace.pages]);
    const { claims, captures } = resultsIn(workspace.db);
    expect((await rereadArchive(workspace)).pages.fetched).toBe(0);
    workspace.db.connection.exec("UPDATE contents SET read_with = 'older'; DELETE FROM claims WHERE kind = 'relation'");
    expect(resultsIn(workspace.db).claims).not.toEqual(claims);
    await rereadArchive(workspace);
    expect(resultsIn(workspace.db)).toMatchObject({ claims, captures });
  });

  test('the command lists what it could not read, and ends with the counts', async () => {
    const { folder: cwd, db } = await workspaceWithPages();
    const command = (...words: string[]) => runCli(['--db', db.path, '--json', 'ingest', ...words], { cwd });
    const { lines, status } = await command('pages');
    expect(status).toBe(0);
    expect(lines).toMatchObject([{ reason: 'binary' }, { run: 1, pages: { fetched: 2, relevant: 2, failed: 1 } }]);
    expect(lines[1].candidates).toBeGreaterThanOrEqual(2);
    expect(await command('nothing')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^toposcout: nothing does not exist[^\n]*\n$/),
    });
    expect(await command()).toMatchObject({ status: 1, stderr: expect.stringContaining('--archive') });
  });
});

test('an ingest that is stopped goes on from there', async () => {
  const [plain, stopped] = [await workspaceWith([], LOOPBACK), await workspaceWith([], LOOPBACK)];
  const pages = join(plain.folder, 'pages');
  mkdirSync(pages);
  for (let n = 1; n <= 60; n++) writeFileSync(join(pages, `${n}.html`), villagePage('石桥村', [], n));
  await ingest(plain, [pages]);
  const stopper = new AbortController();
  const first = await ingest(stopped, [pages], { signal: stopper.signal, onPage: () => stopper.abort() });
  expect([first.isComplete, first.pages.fetched < 60]).toEqual([false, true]);
  const analyses = countAnalyses();
  await ingest(stopped, [pages]);
  expect(analyses).toHaveBeenCalledTimes(60 - first.pages.fetched);
  expect(resultsIn(stopped.db)).toEqual(resultsIn(plain.db));
});
