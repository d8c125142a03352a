import { describe, expect, test } from 'vitest';
import { createSearch } from '../../src/seeds/providers/search.js';
import { resolveSettings } from '../../src/settings/settings.js';
import { type Handler, inTurn, json, reply, serve } from '../support/site.js';
import { workspaceWith } from '../support/workspace.js';

const QUERY = { name: '石桥村', term: '东南', direction: 'SE' as const, aliases: [], qualifier: '安吉县', hintIds: [] };
const KEY = 'sk-very-secret';

/** A search whose every provider's endpoint is a path on one loopback server. */
async function searchWith(routes: Record<string, Handler>, given: object) {
  const server = await serve(routes);
  const { db } = await workspaceWith();
  const names = ['searxng', 'qianfan', 'bocha', 'brave', 'mediawiki'];
  const endpoints = Object.fromEntries(names.map((name) => [`${name}Url`, `${server.origin}/${name}`]));
  const settings = resolveSettings({ ...endpoints, qianfanKey: KEY, bochaKey: KEY, braveKey: KEY, delay: 0, ...given });
  const warnings: string[] = [];
  const search = createSearch(db, settings, (text) => warnings.push(text));
  const urls = async (limit = 100) => (await search.search(QUERY, limit)).map(({ url }) => url);
  const asked = (name: string) =>
    server.requests.map(({ path }) => new URL(path, server.origin).searchParams.get(name));
  return { ...server, search, urls, asked, warnings };
}

const hit = (n: number) => `http://pages.example/${n}`;
const searxngPage = (...numbers: number[]) => json({ results: numbers.map((n) => ({ url: hit(n), title: 'a' })) });

describe('requests and replies', () => {
  test('SearXNG is paged until nothing is new', async () => {
    const pages = inTurn(searxngPage(1, 2), searxngPage(2, 3), searxngPage(3));
    const { urls, asked } = await searchWith({ '/searxng/search': pages }, { provider: ['searxng'] });
    expect(await urls()).toEqual([1, 2, 3].map(hit));
    expect([asked('pageno'), asked('q')[0]]).toEqual([['1', '2', '3'], '安吉县 石桥村 东南']);
  });

  test('a name cannot be a SearXNG command, and paging stops at the limit', async () => {
    const { search, asked } = await searchWith({ '*': searxngPage(1, 2, 3) }, { provider: ['searxng'] });
    expect(await search.search({ ...QUERY, name: '!!g :en <3', qualifier: null }, 2)).toHaveLength(2);
    expect(asked('q')).toEqual(['g en 3 东南']);
  });

  test('the login in a SearXNG address is sent as it was typed', async () => {
    const { origin, requests } = await serve({ '*': searxngPage(1) });
    const { urls } = await searchWith({}, { provider: ['searxng'], searxngUrl: origin.replace('//', '//me:50%off@') });
    await urls(1);
    expect(requests[0].headers.authorization).toBe(`Basic ${btoa('me:50%off')}`);
  });

  test('Qianfan', async () => {
    const answer = json({ request_id: 'r', references: [{ url: hit(1), title: 'a' }, { url: 'javascript:1' }] });
    const { urls, requests } = await searchWith({ '/qianfan': answer }, { provider: ['qianfan'] });
    expect(await urls()).toEqual([hit(1)]);
    expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(JSON.parse(requests[0].body)).toMatchObject({
      messages: [{ role: 'user', content: '安吉县 石桥村 东南' }],
      resource_type_filter: [{ type: 'web', top_k: 50 }],
    });
  });

  test('Bocha', async () => {
    const answer = json({ code: 200, data: { webPages: { value: [{ url: hit(1), name: 'a' }] } } });
    const { urls, requests } = await searchWith({ '/bocha': answer }, { provider: ['bocha'] });
    expect(await urls(10)).toEqual([hit(1)]);
    expect(JSON.parse(requests[0].body)).toMatchObject({ query: '安吉县 石桥村 东南', count: 10 });
  });

  test('Brave counts its offset in pages, and its hits are transient', async () => {
    const page = (n: number, more: boolean) =>
      json({ query: { more_results_available: more }, web: { results: [{ url: hit(n) }] } });
    const { search, asked, requests } = await searchWith(
      { '/brave': inTurn(page(1, true), page(2, false)) },
      { provider: ['brave'] },
    );
    expect(await search.search(QUERY, 100)).toMatchObject([1, 2].map((n) => ({ url: hit(n), isTransient: true })));
    expect([asked('offset'), requests[0].headers['x-subscription-token'], search.paidCalls(100)]).toEqual([
      ['0', '1'],
      KEY,
      5,
    ]);
  });

  test("MediaWiki sends back `continue`, and writes addresses the site's way", async () => {
    const first = {
      continue: { sroffset: 50, continue: '-||siteinfo' },
      query: { general: { articlepath: '/zh/$1' }, search: [{ title: 'A/B c?' }] },
    };
    const pages = inTurn(json(first), json({ query: { search: [{ title: '村' }] } }));
    const { urls, asked, origin } = await searchWith({ '/mediawiki': pages }, { provider: ['mediawiki'] });
    expect(await urls()).toEqual([`${origin}/zh/A/B_c%3F`, `${origin}/zh/%E6%9D%91`]);
    expect([asked('sroffset'), asked('continue')]).toEqual([
      [null, '50'],
      [null, '-||siteinfo'],
    ]);
  });

  test.each([
    ['searxng', { results: [], unresponsive_engines: [] }],
    ['qianfan', { request_id: 'r', references: [] }],
    ['bocha', { code: 200, data: {} }],
    ['brave', { type: 'search', query: {} }],
    ['mediawiki', { query: { search: [] } }],
  ])('%s can truly find nothing', async (name, answer) => {
    expect(await (await searchWith({ '*': json(answer) }, { provider: [name] })).urls()).toEqual([]);
  });
});

describe('outages', () => {
  test.each([
    ['searxng', json({ results: [], unresponsive_engines: [['baidu', 'CAPTCHA']] }), /baidu: CAPTCHA/],
    ['searxng', reply(403), /search\.formats/],
    ['searxng', reply(200, {}, '<html>请先登录</html>'), /other than search results/],
    ['qianfan', json({ code: 216003, message: `bad key ${KEY}` }), /216003 \(bad key \[key\]\)/],
    ['qianfan', json({}), /other than search results/],
    ['bocha', json({ code: '403', message: 'no credit' }, 403), /no credit.*key and credit/],
    ['bocha', json({ code: 500, msg: 'busy', data: null }), /busy/],
    ['brave', json({ type: 'ErrorResponse', error: { detail: 'down' } }), /down/],
    ['brave', reply(429, { 'x-ratelimit-remaining': '1, 0', 'x-ratelimit-reset': '1, 86400' }), /pause/],
    ['mediawiki', json({ error: { code: 'search-text-disabled' } }), /search-text-disabled/],
  ])('%s: an error, never "no results" (%#)', async (name, answer, message) => {
    const { urls, requests } = await searchWith({ '*': answer }, { provider: [name] });
    await expect(urls()).rejects.toMatchObject({ name: 'ToposcoutError', message: expect.stringMatching(message) });
    expect(requests).toHaveLength(1);
  });

  test('an unreachable provider is one line', async () => {
    const { urls, close } = await searchWith({}, { provider: ['searxng'] });
    close();
    await expect(urls()).rejects.toThrow(/^SearXNG failed: 127\.0\.0\.1:\d+ cannot be reached.*--start-url\.$/);
  });

  test('backs off for as long as Retry-After says', async () => {
    const answers = inTurn(
      json({ error: { code: 'maxlag' } }, 200, { 'retry-after': '1' }),
      json({ query: { search: [{ title: 'A' }] } }),
    );
    const { urls, requests } = await searchWith({ '*': answers }, { provider: ['mediawiki'] });
    expect(await urls()).toHaveLength(1);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(990);
  });

  test('fails over, and then asks the working provider first', async () => {
    const routes = { '/qianfan': reply(401), '/searxng/search': searxngPage(1) };
    const { search, urls, paths, warnings } = await searchWith(routes, { provider: ['qianfan', 'searxng'] });
    expect(await search.search(QUERY, 1)).toMatchObject([{ provider: 'searxng' }]);
    await urls(1);
    expect(paths().filter((path) => path === '/qianfan')).toHaveLength(1);
    expect(warnings).toEqual([expect.stringMatching(/Qianfan answered HTTP 401.*searxng instead/)]);
  });

  test('a paid provider stops at its daily quota', async () => {
    const { urls, requests } = await searchWith(
      { '*': json({ references: [] }) },
      { provider: ['qianfan'], dailyCalls: 2 },
    );
    await urls();
    await urls();
    await expect(urls()).rejects.toThrow(/2 calls for today; --daily-calls/);
    expect(requests).toHaveLength(2);
  });
});

test('the settings choose the provider', async () => {
  const { db } = await workspaceWith();
  const chosen = (given: object) => createSearch(db, resolveSettings(given)).name;
  const searxngUrl = 'http://127.0.0.1:1';
  expect(
    [{}, { searxngUrl, braveKey: KEY }, { searxngUrl, startUrl: [hit(1)] }, { searxngUrl, provider: ['archive'] }].map(
      chosen,
    ),
  ).toEqual(['mediawiki', 'searxng, brave', 'start URLs', 'archive']);
  expect(() => chosen({ provider: ['bocha'] })).toThrow(/TOPOSCOUT_BOCHA_KEY/);
  expect(() => chosen({ searxngUrl: 'localhost:8888' })).toThrow(/--searxng-url/);
  expect(() => chosen({ startUrl: ['www.example.com'] })).toThrow(/must begin with http/);
});
