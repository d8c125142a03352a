import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { isLoopback } from '../../src/server/access.js';
import { tileLayerOf } from '../../src/server/tile-layer.js';
import { startCli } from '../support/cli.js';
import { workspaceWith } from '../support/workspace.js';
import { served } from './support.js';

describe('on loopback', () => {
  it.each([
    ['localhost', true],
    ['127.0.0.1', true],
    ['[::1]', true],
    ['0.0.0.0', false],
    ['localhost.example.com', false],
    ['127.0.0.1.example.com', false],
  ])('tells whether %s is this computer', (host, expected) => {
    expect(isLoopback(host)).toBe(expected);
  });

  it('answers to loopback names only', async () => {
    const { raw, token } = await served(await workspaceWith());
    expect(token).toBeNull();
    expect((await raw('/api/status', { host: 'localhost:9000' })).status).toBe(200);
    for (const path of ['/', '/api/status', '/reconcile']) {
      expect((await raw(path, { host: 'gazetteer.example' })).status).toBe(403);
    }
  });

  it('lets another site link to the app, and nothing more', async () => {
    const { raw, origin } = await served(await workspaceWith());
    const statusWith = async (headers, method = 'GET') => (await raw('/api/status', headers, method)).status;
    expect(await statusWith({ origin })).toBe(200);
    expect(await statusWith({ origin: 'https://other.example' }, 'POST')).toBe(403);
    expect(await statusWith({ origin: 'http://127.0.0.1:1' }, 'POST')).toBe(403);
    expect(await statusWith({ origin: 'null' }, 'POST')).toBe(403);
    expect(await statusWith({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' })).toBe(403);
    expect((await raw('/review', { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' })).status).toBe(200);
  });

  it('opens reconciliation to this computer and the origins listed', async () => {
    const { raw } = await served(await workspaceWith(), { reconcileOrigins: ['https://refine.example/'] });
    for (const origin of ['http://127.0.0.1:3333', 'https://refine.example']) {
      expect((await raw('/reconcile', { origin })).headers['access-control-allow-origin']).toBe('*');
      expect((await raw('/reconcile', { origin }, 'OPTIONS')).status).toBe(204);
    }
    const refused = await raw('/reconcile', { origin: 'https://other.example' });
    expect([refused.status, refused.headers['access-control-allow-origin']]).toEqual([403, undefined]);
  });

  it('serves the app at every view’s URL, under a policy that allows only the map tiles from outside', async () => {
    const { raw } = await served(await workspaceWith(), { tileUrl: ['https://t{0-1}.tiles.example/{z}/{x}/{y}?tk=k'] });
    const { status, headers, body } = await raw('/gazetteer/12');
    expect([status, body]).toEqual([200, expect.stringContaining('<div id="app">')]);
    expect(headers['content-security-policy']).toContain(
      "default-src 'self'; connect-src 'self' https://t0.tiles.example https://t1.tiles.example;",
    );
    for (const path of ['/api/nothing', '/assets/nothing.js', '/assets/..%2f..%2fcli%2fmain.js']) {
      expect((await raw(path)).status).toBe(404);
    }
  });
});

describe('on another address', () => {
  it('makes up a token, and takes it as a bearer, in the URL or as a cookie', async () => {
    const { raw, token } = await served(await workspaceWith(), { host: '0.0.0.0' });
    for (const path of [
      '/',
      '/api/status',
      '/openapi.json',
      '/reconcile',
      '/api/pages/1/view',
      '/api/status?token=x',
    ]) {
      expect((await raw(path)).status).toBe(401);
    }
    expect((await raw('/api/status', { authorization: `Bearer ${token}`, host: 'gazetteer.example' })).status).toBe(
      200,
    );
    expect((await raw(`/reconcile?token=${token}`, { origin: 'https://other.example' })).status).toBe(200);
    const { headers } = await raw(`/review?id=3&token=${token}`);
    expect(headers.location).toBe('/review?id=3');
    expect(headers['set-cookie'][0]).toContain('HttpOnly');
    expect((await raw('/api/status', { cookie: headers['set-cookie'][0].split(';')[0] })).status).toBe(200);
  });

  it('refuses a token that could be guessed', async () => {
    await expect(served(await workspaceWith(), { token: '1234' })).rejects.toThrow(/8 or more/);
  });
});

describe('the serve command', () => {
  it('prints its URL, says when the port is taken, and stops cleanly', async () => {
    const { db, folder } = await workspaceWith();
    const serve = (port) => startCli(['--db', db.path, '--json', 'serve', '--port', port], { cwd: folder });
    const first = serve('0');
    await once(first.child.stderr, 'readable');
    first.child.kill('SIGTERM');
    const { status, lines } = await first.finished;
    expect([status, lines[0].url]).toEqual([0, expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+$/)]);
    const { origin } = await served(await workspaceWith());
    const second = await serve(new URL(origin).port).finished;
    expect([second.status, second.stderr]).toEqual([1, expect.stringContaining('another program has that port')]);
  });
});

describe('map tiles', () => {
  const layerOf = (url, tileDatum = null) => tileLayerOf({ tileUrl: [url], tileDatum, tileAttribution: null });

  it('knows the datum of the usual hosts, and takes one for others', () => {
    expect(layerOf('https://webrd0{1-4}.is.autonavi.com/appmaptile?x={x}&y={y}&z={z}')).toMatchObject({
      datum: 'gcj02',
      sources: [{ length: 4 }],
    });
    expect(layerOf('https://t{0-7}.tianditu.gov.cn/DataServer?T=vec_w&x={x}&y={y}&l={z}').datum).toBe('wgs84');
    expect(layerOf('https://tiles.example/{z}/{x}/{y}.png', 'GCJ-02').datum).toBe('gcj02');
  });

  it.each([
    ['https://tiles.example/tile.png', null, /\{z\}, \{x\} and \{y\}/],
    ['https://{s}.tiles.example/{z}/{x}/{y}.png', null, /as a range/],
    ['https://maponline0.bdimg.com/tile/?x={x}&y={y}&z={z}', null, /grid of their own/],
    ['https://tiles.example/{z}/{x}/{y}.png', 'bd09', /wgs84 or gcj02/],
  ])('explains what is wrong with %s', (url, datum, message) => {
    expect(() => layerOf(url, datum)).toThrow(message);
  });
});
