import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readSources } from '../../src/crawler/read-sources.js';
import { readPage } from '../../src/page/read.js';
import { resolveSettings } from '../../src/settings/settings.js';
import { docxOf, pdfOf, xlsxOf } from '../support/attachments.js';
import { scratchFolder } from '../support/scratch.js';
import { html, json, LOOPBACK, redirect, reply, serve } from '../support/site.js';

/** Each source's text, one block a line, or the reason why it has none. */
async function read(sources: string[], settings = {}, options = {}) {
  const found: [string, string][] = [];
  for await (const item of readSources(sources, resolveSettings({ ...LOOPBACK, ...settings }), options)) {
    const text =
      'page' in item
        ? readPage(item.page)
            .blocks.map((block) => block.text)
            .join('\n')
        : item.failure.reason;
    found.push([item.source, text]);
  }
  return found;
}

async function readFile(name: string, content: string | Uint8Array, settings = {}, options = {}) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return (await read([path], settings, options)).map(([, text]) => text);
}

const SENTENCE = '石桥村位于县城东南十二公里处，因村口有一座石桥而得名。';

test('reads a folder in name order, without the assets of saved pages', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'b_files'));
  const files = {
    'c.txt': '丙',
    'a.html': '<p>甲',
    'b_files/frame': '<html><p>乙',
    'b_files/x.js.下载': '1',
    '.DS_Store': '1',
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const found = (await read([folder], {}, { encoding: 'utf-8' })).map(([path, text]) => [relative(folder, path), text]);
  expect(found).toEqual([
    ['a.html', '甲'],
    [join('b_files', 'frame'), '乙'],
    ['c.txt', '丙'],
  ]);
});

test.each(['gbk', 'utf-8', 'utf-16'])('reads a text file in %s', async (encoding) => {
  expect(await readFile('a.txt', iconv.encode(SENTENCE, encoding))).toEqual([SENTENCE]);
});

test('--encoding decides where the bytes cannot', async () => {
  expect(await readFile('a.html', iconv.encode('<p>臺南', 'big5'), {}, { encoding: 'big5' })).toEqual(['臺南']);
  expect(await readFile('a.txt', iconv.encode('石桥村', 'cp936'), {}, { encoding: 'cp936' })).toEqual(['石桥村']);
  await expect(readFile('a.txt', 'a', {}, { encoding: 'klingon' })).rejects.toThrow(/Cannot read text in "klingon"/);
});

test('a missing source is refused before anything is read', async () => {
  const site = await serve({ '/': 'a' });
  await expect(read([site.origin, 'no-such.html'])).rejects.toThrow(/^no-such.html does not exist/);
  await expect(read(['file:///a%2Fb.html'])).rejects.toThrow('not the address of a local file');
  expect(site.requests).toEqual([]);
});

test('an oversized file is one failure', async () => {
  expect(await readFile('a.html', 'x'.repeat(30_000), { maxMegabytes: 0.02 })).toEqual(['too-large']);
});

test('URLs meet robots.txt on every redirect hop', async () => {
  const other = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /secret',
    '/open': '<p>公开',
    '/secret': '<p>内部',
  });
  const site = await serve({
    '/1': redirect(`${other.origin}/open`),
    '/2': redirect(`${other.origin}/secret`),
    '/3': redirect('/3'),
  });
  const found = await read(['/1', '/2', '/3', '/4'].map((path) => site.origin + path));
  expect(found.map(([, text]) => text)).toEqual(['公开', 'robots', 'redirect-loop', 'http-404']);
  expect(other.paths()).toEqual(['/robots.txt', '/open']);
});

describe('attachments', () => {
  test('DOCX, XLSX and PDF are read by their content, whatever they are called', async () => {
    expect(await readFile('1.bin', docxOf('命名公告', SENTENCE))).toEqual([`命名公告\n命名公告\n${SENTENCE}`]);
    expect(
      await readFile(
        '2.bin',
        await xlsxOf([
          ['名称', '经度'],
          ['<b>石桥村', 119.5],
        ]),
      ),
    ).toEqual(['名称\n经度\n<b>石桥村\n119.5']);
    const lines = ['命名公告', '经研究，现将县城东南十二公里处的居民点命名为石', '桥村。', '- 1 -'];
    expect(await readFile('3.bin', pdfOf(lines))).toEqual([`命名公告\n命名公告\n${lines[1]}${lines[2]}`]);
  });

  test('a PDF whose font is not embedded', async () => {
    expect(await readFile('a.pdf', pdfOf([SENTENCE], 'UniGB-UCS2-H'))).toEqual([SENTENCE]);
  });

  test.each([
    ['an old DOC', () => Buffer.from('d0cf11e0a1b11ae1', 'hex')],
    ['a scan', () => pdfOf([])],
    ['a damaged PDF', () => Buffer.from('%PDF-1.7 and no more')],
    ['a damaged DOCX', () => docxOf(SENTENCE).subarray(0, 60)],
    ['a ZIP', () => zipSync({ 'a.txt': new Uint8Array(1) })],
    ['a DOCX that claims a huge size', () => withUnpackedSize(docxOf(SENTENCE), 2 ** 31)],
  ])('%s is listed as unreadable', async (_kind, bytes) => {
    expect(await readFile('a.bin', bytes())).toEqual(['unreadable-attachment']);
  });

  function withUnpackedSize(zip: Buffer, size: number) {
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  }
});

describe('WARC', () => {
  function record(type: string, url: string, head: string, body: string | Buffer) {
    const block = Buffer.concat([Buffer.from(`${head}\r\n\r\n`), Buffer.from(body)]);
    const fields = `WARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\nWARC-Date: 2025-01-02T03:04:05Z`;
    const header = `WARC/1.0\r\n${fields}\r\nContent-Type: application/http\r\nContent-Length: ${block.length}\r\n\r\n`;
    return Buffer.concat([Buffer.from(header), block, Buffer.from('\r\n\r\n')]);
  }
  const ok = 'HTTP/1.1 200 OK\r\nContent-Type: text/html';
  const records = [
    record('request', 'http://a.example/1', 'GET /1 HTTP/1.1', ''),
    record('response', 'http://a.example/1', `${ok}; charset=gbk`, iconv.encode('<p>甲村', 'gbk')),
    record('response', 'http://a.example/gone', 'HTTP/1.1 404 Not Found', '<p>无'),
    record('response', 'http://a.example/a.png', 'HTTP/1.1 200 OK\r\nContent-Type: image/png', 'png'),
    record('response', '<http://a.example/2>', `${ok}\r\nContent-Encoding: gzip`, gzipSync('<p>乙村')),
    record('response', 'http://a.example/bomb', `${ok}\r\nContent-Encoding: gzip`, gzipSync(Buffer.alloc(2 ** 21))),
    record(
      'response',
      'http://a.example/3',
      `${ok}\r\nTransfer-Encoding: chunked`,
      '3\r\n<p>\r\n6\r\n丙村\r\n0\r\n\r\n',
    ),
  ];

  test.each([
    ['a.warc', Buffer.concat(records)],
    ['a.warc.gz', Buffer.concat(records.map((bytes) => gzipSync(bytes)))],
  ])('%s gives its pages', async (name, bytes) => {
    expect(await readFile(name, bytes, { maxMegabytes: 1 })).toEqual(['甲村', '乙村', 'too-large', '丙村']);
  });

  test('a file that is cut short gives what it has, and says so', async () => {
    const cut = Buffer.concat([records[1], record('response', 'http://a.example/4', ok, SENTENCE).subarray(0, -20)]);
    expect(await readFile('a.warc', cut)).toEqual(['甲村', 'bad-warc']);
    expect(await readFile('a.warc', 'no WARC at all')).toEqual(['bad-warc']);
    expect(await readFile('a.warc.gz', 'no gzip at all')).toEqual(['bad-warc']);
  });
});

describe('rendering', () => {
  test('runs scripts, whose requests meet the guards', async () => {
    const denied = await serve({ '*': 'denied' });
    const script = `
      new WebSocket('${denied.origin.replace('http', 'ws')}/socket');
      navigator.sendBeacon('${denied.origin}/beacon');
      for (const url of ['${denied.origin}/a', '/secret', '/hop']) fetch(url).catch(() => {});
      fetch('/data', { method: 'POST', body: 'page=1' }).then((r) => r.json()).then((name) => { list.textContent = name });`;
    const site = await serve({
      '/robots.txt': 'User-agent: *\nDisallow: /secret',
      '/app': `<div id="list"></div><img src="/a.png"><iframe src="${denied.origin}/frame"></iframe><script src="/app.js"></script>`,
      '/app.js': reply(200, { 'content-type': 'text/javascript' }, script),
      '/hop': redirect(`${denied.origin}/b`),
      '/data': json('石桥村'),
    });
    const url = `${site.origin}/app`;
    expect(await read([url])).toEqual([[url, '']]);
    expect(await read([url], { render: [url], deny: [denied.origin] })).toEqual([[url, '石桥村']]);
    expect(new Set(site.paths())).toEqual(new Set(['/robots.txt', '/app', '/app.js', '/hop', '/data']));
    expect(site.requests.find(({ path }) => path === '/data')?.body).toBe('page=1');
    expect(denied.requests).toEqual([]);
  });

  test('a script that never ends costs one page', async () => {
    const site = await serve({ '/loop': '<script>for (;;);</script>' });
    expect((await read([`${site.origin}/loop`], { render: [site.origin], timeout: 2 }))[0][1]).toBe('timeout');
  });

  test('a missing browser is one clear line', async () => {
    const site = await serve({ '/': html('甲', '乙') });
    const reading = read([site.origin], { render: [site.origin], chromium: join(scratchFolder(), 'none') });
    await expect(reading).rejects.toThrow(/^Cannot start a browser .*--chromium\.$/);
  });
});
