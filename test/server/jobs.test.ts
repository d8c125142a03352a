import { encode } from 'iconv-lite';
import { describe, expect, it, vi } from 'vitest';
import { reviewWorkspace } from '../support/claims.js';
import { html, json, LOOPBACK, serve } from '../support/site.js';
import { archive, served } from './support.js';

describe('jobs', () => {
  it('check, import, export and undo a GBK table', async () => {
    const { call, job, origin } = await served(await reviewWorkspace());
    const table = encode('名称,经度,纬度\n柳泉村,100.51,35.01\n石坝村,东边,35\n', 'gbk');
    const importing = (query) => job(`/api/jobs/import?fileName=../村名.csv&${query}`, table);
    const count = async () => (await call('/api/places?search=柳泉村')).json.items.length;
    expect((await importing('dryRun=true')).result).toMatchObject({ created: 1, bad: 1, batchId: null });
    expect((await call('/api/jobs/import?fileName=a.csv&dryrun=true', table)).json.error.message).toContain(
      'no field "dryrun"',
    );
    expect(await count()).toBe(0);
    const { batchId } = (await importing('skipBad=true')).result;
    expect(await count()).toBe(1);

    const exported = await job('/api/jobs/export', { format: 'csv', types: ['settlement'] });
    const file = await fetch(`${origin}/api/jobs/${exported.id}/file`);
    expect(file.headers.get('content-disposition')).toMatch(/^attachment.*\.csv$/);
    expect(await file.text()).toContain('柳泉村');

    expect((await job('/api/jobs/undo', { batchId })).status).toBe('finished');
    expect(await count()).toBe(0);
  });

  it('show a query’s pages as they come, and can be cancelled', async () => {
    const site = await serve({ '/quick': html('东林县', '柳泉村位于东林县以东5公里。'), '/slow': () => {} });
    const results = ['/quick', '/slow'].map((path) => ({ url: site.origin + path, title: '东林县' }));
    const engine = await serve({ '/search': json({ results, unresponsive_engines: [] }) });
    const { call } = await served(await reviewWorkspace(), { ...LOOPBACK, searxngUrl: engine.origin, timeout: 600 });
    const jobUrl = `/api/jobs/${(await call('/api/jobs/query', { text: '东林县+东' })).json.id}`;
    const page = await vi.waitUntil(async () => (await call(jobUrl)).json.pages[0], {
      timeout: 120_000,
      interval: 100,
    });
    expect(page).toMatchObject({ outcome: 'kept', title: '东林县' });
    expect(page.claims[0]).toMatchObject({ kind: 'relation', place: '柳泉村' });
    expect((await call(`${jobUrl}?after=1`)).json).toMatchObject({ status: 'running', pages: [] });
    expect((await call(jobUrl, undefined, 'DELETE')).json.status).toBe('cancelled');
    expect((await call('/api/runs')).json.items[0].status).toMatch(/stopped|killed/);
  });

  it('fetch neither a file nor, by default, a private address', async () => {
    const site = await serve({ '/': html('内部', '内部网页') });
    const { call, job } = await served(await reviewWorkspace());
    expect((await call('/api/jobs/fetch', { url: 'file:///page.html' })).status).toBe(400);
    expect((await call('/api/jobs/fetch', { url: 'saved/page.html' })).status).toBe(400);
    expect((await job('/api/jobs/fetch', { url: `${site.origin}/` })).pages).toMatchObject([
      { reason: 'private-address' },
    ]);
    expect(site.requests).toEqual([]);
  });

  it('index the archive and run an XPath, and explain a bad one', async () => {
    const workspace = await reviewWorkspace();
    archive(workspace, 'https://one.example/', '<table><tr><th>地址</th><td>柳泉路8号</td></tr></table>');
    const { call, job } = await served(workspace);
    expect((await call('/api/archive')).json).toEqual({ pages: 1, unindexed: 1 });
    await job('/api/jobs/index', {});
    expect((await call('/api/archive/search?q=柳泉')).json).toMatchObject({ total: 1, groups: [{ name: '地址' }] });
    expect((await job('/api/jobs/xpath', { q: '//td' })).result.items).toMatchObject([{ text: '柳泉路8号' }]);
    expect((await job('/api/jobs/xpath', { q: '//td[' })).error).toMatchObject({ code: 'invalid' });
  });
});
