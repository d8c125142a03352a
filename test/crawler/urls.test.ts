import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readListing } from '../../src/crawler/listings.js';
import { parseRobots } from '../../src/crawler/robots.js';
import { trapRefusal } from '../../src/crawler/traps.js';
import { listRefusal, normaliseUrl } from '../../src/crawler/urls.js';

test.each([
  ['HTTP://Example.COM.:80/a/../b/./c#top', 'http://example.com/b/c'],
  ['http://me:secret@example.com', 'http://example.com/'],
  ['http://example.com/%7euser/%e6%9d%91', 'http://example.com/~user/%E6%9D%91'],
  ['http://example.com/村?q=%b4%e5', 'http://example.com/%E6%9D%91?q=%B4%E5'],
  ['http://example.com/a;jsessionid=1F?b=2&utm_source=x&a=1&PHPSESSID=9&', 'http://example.com/a?b=2&a=1'],
  ['http://example.com/a%2Fb?', 'http://example.com/a%2Fb'],
  ['ftp://example.com/', null],
  ['example.com', null],
])('normalises %s', (given, normal) => expect(normaliseUrl(given)).toBe(normal));

test('normalising twice changes nothing', () => {
  const parts = [
    '/',
    '.',
    '%2e',
    '%',
    '25',
    '4',
    '%31',
    '?',
    '&',
    '=',
    'utm_a',
    '%5f',
    'utm',
    ';jsessionid=',
    '村',
    '#',
    ' ',
  ];
  const tails = fc.array(fc.constantFrom(...parts)).map((chosen) => chosen.join(''));
  const isStable = (tail: string) => {
    const once = normaliseUrl(`http://example.com/${tail}`) as string;
    expect(normaliseUrl(once)).toBe(once);
  };
  fc.assert(fc.property(tails, isStable), { seed: 1, numRuns: 5_000 });
});

test('lists take hosts with their subdomains, and URL prefixes; deny wins', () => {
  const lists = { allow: ['*.gov.example', 'https://news.example/地名/'], deny: ['ads.gov.example'] };
  const passes = (url: string) => listRefusal(normaliseUrl(url) as string, lists) === null;
  expect(['http://gov.example/', 'http://mz.gov.example/a', 'http://news.example/地名/1'].map(passes)).toEqual([
    true,
    true,
    true,
  ]);
  expect(['http://notgov.example/', 'http://x.ads.gov.example/', 'http://news.example/b'].filter(passes)).toEqual([]);
});

test('tells traps from honest addresses', () => {
  const isTrap = (tail: string) => trapRefusal(new URL(`http://example.com${tail}`), 2026) !== null;
  const traps = ['/a/b/a/b/a/b/a/b', `/${'x'.repeat(3000)}`, '/1'.repeat(21), '/?s=1&s=2&s=3&s=4', '/cal?year=2040'];
  expect(traps.filter((tail) => !isTrap(tail))).toEqual([]);
  expect(
    ['/2011/11/11/11/11.html', '/art/2045/3/art_1.html', '/view.asp?id=99999', '/?year=2027'].filter(isTrap),
  ).toEqual([]);
});

test.each([
  ['the longest rule wins', 'User-agent: *\nDisallow: /a\nAllow: /a/b', '/a/b/c', true],
  ['a tie allows', 'User-agent: *\nDisallow: /a\nAllow: /a', '/a', true],
  ['our own group replaces *', 'User-agent: *\nDisallow: /\n\nUser-agent: TopoScout/1.0\nAllow: /', '/a', true],
  [
    'groups are merged',
    'User-agent: toposcout\nDisallow: /a\nUser-agent: x\nAllow: /\nUser-agent: toposcout\nDisallow: /b',
    '/b',
    false,
  ],
  ['wildcards and $', 'User-agent: *\nDisallow: /*.pdf$', '/a/b.pdf', false],
  ['a byte-order mark', '\ufeffUser-agent: *\rDisallow: /', '/a', false],
  ['Chinese paths', 'User-agent: *\nDisallow: /内部', '/内部/1', false],
  ['escaped letters', 'User-agent: *\nDisallow: /%61dmin', '/admin', false],
  ['brackets', 'User-agent: *\nDisallow: /*?sort[', '/?sort[a]=1', false],
  ['an HTML error page', '<html><body>Disallow: /</body></html>', '/a', true],
])('robots.txt: %s', (_case, text, path, isAllowed) => {
  const rules = parseRobots('http://example.com', Buffer.from(text));
  expect(rules.allows(normaliseUrl(`http://example.com${path}`) as string)).toBe(isAllowed);
});

test('robots.txt in GBK matches GBK addresses', () => {
  const rules = parseRobots('http://example.com', Buffer.from('User-agent: *\nDisallow: /\xb4\xe5', 'latin1'));
  expect(rules.allows('http://example.com/%B4%E5/1')).toBe(false);
});

test.each([
  [
    'a sitemap',
    '<urlset xmlns="x"><url><loc> http://a.example/1?a=1&amp;b </loc><lastmod>2026-03-01</lastmod></url></urlset>',
    ['http://a.example/1?a=1&b'],
  ],
  ['a text sitemap', '\ufeffhttp://a.example/1\r\nhttp://a.example/2', ['http://a.example/1', 'http://a.example/2']],
  [
    'RSS',
    '<rss><channel><image><url>http://a.example/logo</url></image><item><link><![CDATA[/1]]></link><enclosure url="/1.pdf"/></item></channel></rss>',
    ['http://a.example/1', 'http://a.example/1.pdf'],
  ],
  [
    'Atom',
    '<feed><link href="/self"/><entry><link rel="edit" href="/edit"/><link href="/1"/></entry></feed>',
    ['http://a.example/1'],
  ],
])('reads %s, whatever its media type', (_kind, text, urls) => {
  const { pages } = readListing({ url: 'http://a.example/list', body: Buffer.from(text), contentType: 'text/html' });
  expect(pages.map(({ url }) => url)).toEqual(urls);
});
