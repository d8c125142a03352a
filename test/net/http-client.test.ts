import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isPrivateHost, isPublicAddress, publicLookup } from '../../src/net/addresses.js';
import { createServiceClient, HttpClient } from '../../src/net/http-client.js';
import { retryAfterMillis } from '../../src/net/reply.js';
import { resolveSettings } from '../../src/settings/settings.js';
import { redirect, reply, serve } from '../support/site.js';

function clientWith(settings = {}) {
  const client = new HttpClient(resolveSettings({ allowPrivate: true, ...settings }));
  onTestFinished(() => client.close());
  return client;
}

function useProxy(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('the address guard', () => {
  test.each([
    ...['127.0.0.1', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '0.0.0.0', '224.0.0.1'],
    ...['::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '::a00:1', '2002:a00:1::'],
  ])('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));

  test.each(['1.2.3.4', '172.32.0.1', '240e::1', '::ffff:1.2.3.4', '64:ff9b::102:304'])('%s is public', (address) =>
    expect(isPublicAddress(address)).toBe(true),
  );

  test('knows private hosts in every spelling, without resolving them', () => {
    const isPrivate = (host: string) => isPrivateHost(new URL(`http://${host}/`).hostname);
    const spellings = [
      '2130706433',
      '0x7f.1',
      '017700000001',
      '[::1]',
      'LOCALHOST.',
      'a.localhost',
      'intranet',
      'nas.local',
    ];
    expect(spellings.filter((host) => !isPrivate(host))).toEqual([]);
    expect(['example.com', 'localhost.example.com', '1.2.3.4'].filter(isPrivate)).toEqual([]);
  });

  test('refuses a name by the address that it resolves to', async () => {
    const error = await new Promise((resolve) => publicLookup('localhost', {}, resolve));
    expect(error).toMatchObject({ reason: 'private-address' });
  });

  test("keeps a crawl from a loopback server, but not the operator's own service", async () => {
    const site = await serve({ '/': 'hello' });
    await expect(clientWith({ allowPrivate: false }).request(site.origin)).rejects.toMatchObject({
      reason: 'private-address',
    });
    expect(site.requests).toEqual([]);
    const service = createServiceClient(resolveSettings());
    onTestFinished(() => service.close());
    expect((await service.request(site.origin)).status).toBe(200);
  });
});

describe('proxies', () => {
  test('a loopback proxy is exempt from the guard, and resolves the names', async () => {
    const proxy = await serve({ 'http://pages.example/a': 'by proxy' });
    useProxy({ HTTP_PROXY: proxy.origin });
    const { body } = await clientWith({ allowPrivate: false }).request('http://pages.example/a');
    expect(body.toString()).toBe('by proxy');
  });

  test('a redirect to a private address is refused behind a proxy too', async () => {
    const inner = await serve({ '/': 'private' });
    const proxy = await serve({ 'http://pages.example/': redirect(inner.origin) });
    useProxy({ HTTP_PROXY: proxy.origin });
    const following = clientWith({ allowPrivate: false }).follow('http://pages.example/');
    await expect(following).rejects.toMatchObject({ reason: 'private-address' });
    expect([proxy.requests.length, inner.requests.length]).toEqual([1, 0]);
  });

  test('NO_PROXY is honoured', async () => {
    const [proxy, site] = [await serve(), await serve({ '/': 'direct' })];
    useProxy({ HTTP_PROXY: proxy.origin, NO_PROXY: '127.0.0.1' });
    expect((await clientWith().request(site.origin)).body.toString()).toBe('direct');
  });

  test('a bad proxy variable is named, but not quoted', () => {
    useProxy({ HTTP_PROXY: 'http://me:secret@' });
    expect(() => clientWith()).toThrow(/^HTTP_PROXY or HTTPS_PROXY is not a URL[^@]*$/);
  });
});

test('names the product and the operator, whatever the contact holds', async () => {
  const site = await serve({ '/': 'hello' });
  await clientWith({ contact: '张\r\nX-Evil: 1 me@example.org' }).request(site.origin);
  expect(site.requests[0].headers['user-agent']).toMatch(
    /^toposcout\/[\d.]+ \(%E5%BC%A0%0D%0AX-Evil: 1 me@example.org\)$/,
  );
});

test.each([
  ['gzip', gzipSync('石桥村')],
  ['br', brotliCompressSync('石桥村')],
  ['deflate', deflateSync('石桥村')],
  ['deflate', deflateRawSync('石桥村')],
  ['utf-8', Buffer.from('石桥村')],
])('reads the content encoding %s', async (encoding, body) => {
  const site = await serve({ '/': reply(200, { 'content-encoding': encoding }, body) });
  expect((await clientWith().request(site.origin)).body.toString()).toBe('石桥村');
});

test('a key does not follow a redirect to another origin', async () => {
  const other = await serve({ '/': 'there' });
  const site = await serve({ '/': redirect(other.origin) });
  await clientWith().follow(site.origin, { headers: { authorization: 'Bearer k' } });
  expect([site.requests[0].headers.authorization, other.requests[0].headers.authorization]).toEqual([
    'Bearer k',
    undefined,
  ]);
});

test('follows a Location of raw UTF-8', async () => {
  const site = await serve({ '/': redirect(Buffer.from('/村').toString('latin1')), '/%e6%9d%91': 'found' });
  expect((await clientWith().follow(site.origin)).body.toString()).toBe('found');
});

test('reads Retry-After as seconds or a date', () => {
  const wait = (value?: string) => retryAfterMillis({ url: '', status: 429, headers: { 'retry-after': value } });
  expect([wait('7'), wait('soon'), wait(), wait('Wed, 21 Oct 2015 07:28:00 GMT')]).toEqual([7000, null, null, 0]);
  expect(wait(new Date(Date.now() + 3_600_000).toUTCString())).toBeGreaterThan(3_000_000);
});
