import { expect, test } from 'vitest';
import { createExtractor } from '../../src/extract/extractor.js';
import { isFormerNameAt } from '../../src/extract/history.js';
import { withoutLookAlikes } from '../../src/extract/look-alikes.js';
import { sortClaims } from '../../src/extract/sorted-claims.js';
import { placeTypeOf } from '../../src/ner/place-type.js';
import { Page } from '../../src/page/page.js';
import { mentionAt } from '../../src/spatial/relations/recover-names.js';
import { claimsOfText } from '../support/extraction.js';
import { starterWorkspace } from '../support/workspace.js';

async function placesOn(html: string) {
  const { settings, gazetteer } = await starterWorkspace();
  const { places } = sortClaims(createExtractor(settings, gazetteer).extract(new Page('http://example.org/', html)));
  const nameOf = (id: number | null) => (id === null ? null : gazetteer.summaryOf(id)?.name);
  return Object.fromEntries(
    places.map(({ name, about, confidence }) => [
      name,
      { known: nameOf(about.placeId), parent: nameOf(about.parentId), confidence },
    ]),
  );
}

test.each([
  ['会上,李雪峰同学发了言。', '李雪峰', false],
  ['县长张云山到会。', '张云山', false],
  ['摄影:王大海', '王大海', false],
  ['周明、高云峰、孙建华、许立', '高云峰', false],
  ['我们登上了玉女峰。', '玉女峰', true],
  ['记者青石村见闻', '青石村', true],
  ['再次入选全国百强县。', '全国百强县', false],
  ['获评省级文明城市。', '省级文明城市', false],
  ['滨海发展论坛开幕。', '滨海发展论坛', false],
  ['文明街上人很多。', '文明街', true],
  ['先进村通了公路。', '先进村', true],
  ['青石村民委员会', '青石村民委员会', true],
])('in %s, %s is a place: %s', (text, name, isPlace) => {
  const start = text.indexOf(name);
  expect(withoutLookAlikes(text, [mentionAt(text, { start, end: start + name.length })])).toHaveLength(Number(isPlace));
});

test.each([
  ['小学位于原柳林乡。', '柳林乡', true],
  ['宋代称“望江楼”。', '望江楼', true],
  ['这里曾是唐代含光殿。', '含光殿', true],
  ['太原柳林乡', '柳林乡', false],
  ['华北平原青石村', '青石村', false],
])('in %s, %s is a former name: %s', (text, name, isFormer) => {
  expect(isFormerNameAt(text, text.indexOf(name))).toBe(isFormer);
});

test('a county that the gazetteer lacks is less sure than a temple that it lacks', async () => {
  const places = await placesOn('<p>他是湖南省云溪岭县人，常去湖南省长沙市听涛寺。</p>');
  expect(places.云溪岭县.confidence).toBeLessThan(0.6);
  expect(places.听涛寺.confidence).toBeGreaterThan(0.6);
});

test("a sentence places a sight better than the site's label, and linked sights stay with the site's city", async () => {
  const places = await placesOn(`<title>青岚山 - 长沙旅游攻略</title><h1>青岚山</h1><div>所在城市：长沙</div>
    <p>青岚山位于中华人民共和国湖南省湘潭市韶山市，山上有听涛寺。</p><a href="/2"><div>云栖公园</div></a>`);
  expect([places.青岚山, places.听涛寺, places.云栖公园].map(({ parent }) => parent)).toEqual([
    '韶山市',
    '韶山市',
    '长沙市',
  ]);
});

test('a lake stays apart from the district named after it, and holds its well-known sights', async () => {
  const places = await placesOn(`<title>玄武湖</title><h1>玄武湖</h1>
    <p>玄武湖位于中国江苏省南京市。玄武湖南边有鸡鸣寺，晚上很安静。</p><p>第二天去看了少林寺。</p>`);
  expect(places.玄武湖).toMatchObject({ known: null, parent: '南京市' });
  expect([places.鸡鸣寺.parent, places.少林寺.parent]).toEqual(['南京市', null]);
  const lake = await placesOn('<p>西湖位于中国浙江省杭州市。每年到杭州西湖的人很多。</p>');
  expect(lake.西湖).toMatchObject({ known: null, parent: '杭州市' });
});

test("a county's page does not hold the national bodies and far zones that it names", async () => {
  const places = await placesOn(`<title>长沙县简介</title><p>长沙县新建了听涛公园。</p>
    <p>长沙县邀请中国航海博物馆办展。</p><p>长沙县和云栖新区一样年轻。</p>`);
  expect([places.听涛公园, places.中国航海博物馆, places.云栖新区].map(({ parent }) => parent)).toEqual([
    '长沙县',
    null,
    null,
  ]);
});

test('a river is not the prefecture named after it, nor an old town the district of that name', async () => {
  expect((await placesOn('<p>怒江发源于唐古拉山，水流很急。</p>')).怒江.known).toBeNull();
  expect((await placesOn('<p>怒江今年新修了三条公路。</p>')).怒江.known).toBe('怒江傈僳族自治州');
  expect((await placesOn('<p>听涛楼位于古城区。</p>')).听涛楼.parent).toBeNull();
  expect((await placesOn('<p>听涛楼位于丽江市古城区。</p>')).听涛楼.parent).toBe('古城区');
});

test("a far county's short name places nothing on a page about a city that has its namesake", async () => {
  const places = await placesOn('<p>上海市今天开了三个楼盘。</p><p>浦江听涛花园</p>');
  expect(Object.values(places).map(({ parent }) => parent)).not.toContain('浦江县');
});

test.each([
  ['旧馆址位于安阳市北4公里的青石村。', ['青石村 N 4000']],
  ['白云寺位于安阳市北4公里的柳林镇。', ['白云寺 N 4000']],
  ['青石水库是一座小型水库。在柳河上游，水库因石得名，位于安阳市以西约9公里处。', ['青石水库 W 9000']],
  ['青石水库是一座小型水库。在柳河上游，发现了岩画，位于安阳市以西约9公里处。', []],
  ['规划已经公布，新区位于安阳市以东5公里。', []],
])('%s', (text, expected) => {
  const measured = claimsOfText(text).relations.filter(({ metres }) => metres !== null);
  expect(measured.map(({ target, direction, metres }) => `${target} ${direction} ${metres}`)).toEqual(expected);
});

test("a university's unit carries its name", () => {
  const { places } = claimsOfText('会议在武汉大学珞珈宾馆举行。');
  expect(places.map(({ name }) => name)).toEqual(['武汉大学珞珈宾馆']);
});

test('a cave temple is a sight', () => {
  expect(['榆林窟', '黄龙洞'].map(placeTypeOf)).toEqual(['sight', 'landform']);
});

test('a name that the page is sure of is found where the tagger misses it alone', () => {
  expect(claimsOfText('听涛阁楼很高').places).toEqual([]);
  expect(claimsOfText('听涛阁位于青岛市崂山区。\n听涛阁楼很高').places[0]).toMatchObject({ name: '听涛阁', count: 2 });
});
