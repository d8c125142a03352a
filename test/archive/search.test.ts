import fc from 'fast-check';
import { expect, test } from 'vitest';
import { archivedPageAt } from '../../src/archive/find.js';
import { previewRule } from '../../src/archive/preview.js';
import { archiveProvider } from '../../src/archive/provider.js';
import { compactDatabase, pruneArchive } from '../../src/archive/prune.js';
import { unindexedCount, updateSearchIndex } from '../../src/archive/search/indexer.js';
import { searchArchive } from '../../src/archive/search/search.js';
import { ToposcoutError } from '../../src/domain/errors.js';
import { archive, htmlOf, ruleFrom } from '../support/rules.js';
import { workspaceWith } from '../support/workspace.js';

const PAGES = {
  hotel: '<title>江畔客栈</title><h1>江畔客栈</h1><p>酒店地址：<b>仙林</b>大道5号 电话：025-5550202</p>',
  table:
    '<h2>街道一览</h2><table><tr><th>名称</th><th>位置</th></tr><tr><td>仙林街道</td><td>栖霞区南部</td></tr></table>',
  terms: '<dl><dt>所在地</dt><dd>棲霞區仙林</dd><dt>邮编</dt><dd>210023</dd></dl>',
  story:
    '<div class="nav"><a>仙林</a></div><p>周末我们从城里出发，骑车一路向东，过了仙林便是一片水田，Xianlin Road 到此为止。</p>',
  kml: `<?xml version="1.0"?><kml><Placemark><name>仙林湖</name><description><![CDATA[<p>面积：一平方公里</p>]]></description>
    <ExtendedData><Data name="地址"><value>纬地路</value></Data></ExtendedData></Placemark></kml>`,
  osm: '<?xml version="1.0"?><osm><node id="7"><tag k="name" v="羊山公园"/></node></osm>',
};

async function archiveOf(pages: Record<string, string> = PAGES) {
  const { db } = await workspaceWith();
  db.write(() => {
    for (const [name, source] of Object.entries(pages)) archive(db, `http://a.example/${name}`, source);
  });
  updateSearchIndex(db);
  const found = (query: string) =>
    [...new Set(searchArchive(db, query, { limit: 5000 }).hits.map(({ url }) => url.slice(17)))].sort();
  return { db, found };
}

test('hits are ranked, and grouped by the label that they stand under', async () => {
  const { hits, groups } = searchArchive((await archiveOf()).db, '仙林');
  expect(Object.fromEntries(groups.map(({ name, count }) => [name, count]))).toEqual({
    地址: 2,
    名称: 2,
    p: 1,
    div: 1,
  });
  expect(hits[0]).toMatchObject({ text: '仙林湖', label: 'name', path: '/kml/Placemark/name' });
  expect(hits.at(-1)).toMatchObject({ label: 'div' });
  expect(hits.find(({ label }) => label === '酒店地址')).toMatchObject({
    text: '酒店地址：仙林大道5号',
    matches: [{ start: 5, end: 7 }],
  });
});

test.each([
  ['地址:仙林', 'hotel terms'],
  ['位置：栖霞', 'table terms'],
  ['address:纬地', 'kml'],
  ['Placemark:仙林', 'kml'],
  ['table:仙林', 'table'],
  ['街道一览:仙林', 'table'],
  ['名称:羊山', 'osm'],
  ['面积:*', 'kml'],
  ['邮编:仙林', ''],
  ['仙林 栖霞', 'table terms'],
  ['仙林 AND 客栈', 'hotel'],
  ['羊山 OR 水田', 'osm story'],
  ['仙林 NOT (栖霞 OR 客栈)', 'kml story'],
  ['仙林 -地址:*', 'story'],
  ['地址:(纬地 OR 大道)', 'hotel kml'],
  ['"仙林大道5号"', 'hotel'],
  ['“xianlin road”', 'story'],
  ['"road xianlin"', ''],
  ['2100*', 'terms'],
  ['湖', 'kml'],
  ['林大', 'hotel'],
  ["//td[contains(., '仙林')]", 'table'],
  ['//tag/@v', 'osm'],
])('%s finds %s', async (query, names) => {
  expect((await archiveOf()).found(query).join(' ')).toBe(names);
});

test('a group, an offset and an XPath narrow the hits', async () => {
  const { db } = await archiveOf();
  expect(searchArchive(db, '仙林', { group: '位置', offset: 1 })).toMatchObject({
    total: 2,
    hits: [{ group: '地址' }],
  });
  expect(searchArchive(db, '栖霞', { xpath: '//dd[2]' }).hits).toMatchObject([{ text: '210023', path: '/dl/dd[2]' }]);
});

test.each([
  ['"仙林', 'quotation mark is not closed'],
  ['(仙林', 'bracket is not closed'],
  ['仙林)', 'was not opened'],
  ['仙林 OR', 'must follow OR'],
  ['AND 仙林', 'must come before AND'],
  ['NOT 仙林', 'NOT needs a word'],
  ['地址:', 'must follow 地址:'],
  ['', 'empty'],
  ['//td[', 'Bad XPath "//td["'],
])('the malformed query %s is refused', async (query, cause) => {
  const { db } = await archiveOf({});
  expect(() => searchArchive(db, query)).toThrow(cause);
});

test('any query is answered or refused, and never reaches SQLite as syntax', async () => {
  const { db } = await archiveOf();
  const pieces = [...'"“”():*-^+{}\' 仙林𬒔a1\u0000', ' OR ', ' AND ', ' NOT ', 'NEAR', '地址:', 'words'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      try {
        searchArchive(db, parts.join(''));
      } catch (error) {
        expect(error).toBeInstanceOf(ToposcoutError);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('operators agree with a plain scan of the pages', async () => {
  const word = (maxLength: number) => fc.string({ unit: fc.constantFrom(...'东西南北𬒔'), minLength: 1, maxLength });
  const texts = fc.sample(fc.array(word(8), { minLength: 1, maxLength: 5 }), { seed: 1, numRuns: 400 });
  const { found } = await archiveOf(
    Object.fromEntries(texts.map((lines, at) => [at, `<p id="${at}">${lines.join('<p>')}`])),
  );
  fc.assert(
    fc.property(word(3), word(3), word(3), word(2), (a, b, c, d) => {
      const expected = texts.flatMap((lines, at) => {
        const has = (part: string) => lines.some((line) => line.includes(part));
        return (has(a) && has(b)) || (has(c) && !has(d)) ? String(at) : [];
      });
      expect(found(`${a} ${b} OR ${c} NOT ${d}`)).toEqual(expected.sort());
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('past the limit of pages ranked, an old page is still found by its title', async () => {
  const newer = Array.from({ length: 600 }, (_, at) => [at, `<p>第${at}次路过仙林，没有停下。</p>`]);
  const { db } = await archiveOf({
    old: '<title>仙林</title>',
    ...Object.fromEntries(newer.map(([at, html]) => [`n${at}`, html])),
  });
  const { hits, isCut } = searchArchive(db, '仙林');
  expect([hits[0].url, isCut]).toEqual(['http://a.example/old', true]);
});

test('a large batch leaves the index in one segment', async () => {
  const { db } = await archiveOf(Object.fromEntries(Array.from({ length: 1100 }, (_, at) => [at, `<p>第${at}村</p>`])));
  expect(db.sql('SELECT count(DISTINCT segid) FROM passage_index_idx').pluck().get()).toBe(1);
});

test('indexing waits until it is asked for, and the provider asks', async () => {
  const { db } = await archiveOf();
  archive(db, 'file:///saved/temple.html', '<p>观音寺在仙林东南两公里。</p>');
  expect([unindexedCount(db), searchArchive(db, '观音寺').total]).toEqual([1, 0]);
  const query = { name: '仙林', term: '东南', direction: 'SE' as const, aliases: [], qualifier: null, hintIds: [] };
  const hits = await archiveProvider(db).search(query, 3);
  expect([hits.length, hits[0].url]).toEqual([3, 'file:///saved/temple.html']);
  expect(Buffer.from(archivedPageAt(db, hits[0].url).body).toString()).toContain('观音寺');
});

test('pruning takes pages out of the index, and a page fetched again comes back', async () => {
  const { db, found } = await archiveOf();
  archive(db, 'http://a.example/hotel', '<p>已停业</p>', '2025-02-01T00:00:00.000Z');
  expect(pruneArchive(db, { before: '2025', dryRun: true }).pruned).toBe(6);
  expect(pruneArchive(db, { site: 'b.example' }).pruned).toBe(0);
  expect(pruneArchive(db, { superseded: true }).pruned).toBe(1);
  compactDatabase(db);
  expect([found('客栈'), found('羊山')]).toEqual([[], ['osm']]);
  archive(db, 'http://a.example/hotel', PAGES.hotel, '2025-03-01T00:00:00.000Z');
  updateSearchIndex(db);
  expect(found('客栈')).toEqual(['hotel']);
});

test('a preview reads the siblings that fit before those that do not', async () => {
  const { db } = await archiveOf({});
  const [sample] = ['<h1>甲村</h1>', '<p>通知</p>', '<h1>乙村</h1>'].map((body, at) =>
    archive(db, `http://a.example/v/${at}.html`, htmlOf(body)),
  );
  archive(db, 'http://b.example/v/1.html', htmlOf('<h1>丙村</h1>'));
  expect(previewRule(db, ruleFrom('<h1>甲村</h1>', ['name=甲村']), sample, 5)).toMatchObject([
    { url: 'http://a.example/v/2.html', records: [{ fields: [{ text: '乙村' }] }] },
    { url: 'http://a.example/v/1.html', records: [], problem: expect.any(String) },
  ]);
});
