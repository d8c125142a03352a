import { expect, test } from 'vitest';
import { createExtractor } from '../../src/extract/extractor.js';
import { withoutLookAlikes } from '../../src/extract/look-alikes.js';
import { withSplitNames } from '../../src/extract/split-names.js';
import { Page } from '../../src/page/page.js';
import { mentionAt } from '../../src/spatial/relations/recover-names.js';
import { DIVISIONS } from '../spatial/places.js';
import { claimsOfHtml, claimsOfText } from '../support/extraction.js';
import { starterWorkspace, workspaceWith } from '../support/workspace.js';

const positions = ({ relations, coordinates }) => [
  ...relations
    .filter(({ direction, metres }) => direction !== null || metres !== null)
    .map(({ target, reference, direction, metres }) =>
      [target, direction, metres, reference].filter(Boolean).join(' '),
    ),
  ...coordinates.map(({ place, written }) => `${place} @${written.lon.toFixed(2)}`),
];
const table = (...rows) => `<table>${rows.map((row) => `<tr><td>${row.replaceAll('|', '<td>')}`).join('')}</table>`;

test.each([
  ['延寿寺 地址：昌平区黑山寨村北2公里处', ['延寿寺 N 2000 黑山寨村']],
  ['从大理古城出发，向北行驶18公里就到了喜洲古镇。', ['喜洲古镇 N 18000 大理古城']],
  ['云台山距郑州、洛阳分别为70公里和150公里。', ['云台山 70000 郑州', '云台山 150000 洛阳']],
  ['锁阳城位于瓜州县。榆林窟位于其西南约30公里处。', ['榆林窟 SW 30000 锁阳城']],
  ['铜山铁矿位于繁昌县西南，直距约12km。', ['铜山铁矿 SW 12000 繁昌县']],
  ['神州半岛位于万宁市东澳镇（距海口市128公里）。', ['神州半岛 128000 海口市']],
  ['集集鎮西與名間鄉為界，南以濁水溪與竹山鎮相隔。', ['集集鎮 E 名間鄉', '集集鎮 N 竹山鎮']],
  ['阿坝州很大，东南西三面分别与成都、绵阳接壤。', []],
  ['台风中心位于温州市东南方向约350公里的海面上。', []],
])('%s', (text, expected) => {
  expect(positions(claimsOfText(text))).toEqual(expected);
});

test.each([
  [
    'a list of relics with an address column',
    table('序号|名 称|类别|地 址', '1|红崖寺石窟|石窟寺|韩店镇石桥村南1公里'),
    ['红崖寺石窟 S 1000 石桥村'],
  ],
  [
    'a coordinate table whose header is never a name',
    `<table><tr><th>景区名称<th>等级<th>经度<th>纬度<tr><td>官鹅沟<td>5A<td>104.331<td>33.961</table>
     <table><tr><th>震级(M)<th>纬度<th>经度<th>参考位置<tr><td>3.1<td>41.21<td>78.61<td>新疆乌什县
     <tr><td>4.0<td>28.41<td>104.91<td>四川长宁县</table>`,
    ['官鹅沟 @104.33', '乌什县 @78.61', '长宁县 @104.91'],
  ],
  [
    'a contact page',
    `<title>联系我们-金城宾馆</title><h1>联系我们</h1><p>金城宾馆</p>
     <script>map.addOverlay(new BMap.Marker(new BMap.Point(103.861234,36.051234)))</script>`,
    ['金城宾馆 @103.86'],
  ],
  [
    "a township's page on its county's site",
    '<title>乡镇概况-会宁县人民政府</title><h1>河畔镇简介</h1><p>我镇位于会宁县北部。</p>',
    ['河畔镇 N 会宁县'],
  ],
  [
    'a ranking whose entries open with praise or a bare address',
    `<h3>1、麦积山石窟（5A）</h3><p>中国四大石窟之一，位于天水市东南45公里。</p>
     <h3>D2：南郭寺</h3><p>位于天水市南2公里的慧音山。</p><h3>玉泉观</h3><p>甘肃省天水市北1公里</p>`,
    ['麦积山石窟 SE 45000 天水市', '南郭寺 S 2000 天水市', '玉泉观 N 1000 天水市'],
  ],
  [
    'scripts with keys of their own',
    `<script>var list=[{projname:"凤凰城",cityName:"南京",lng:119.051234,lat:32.031234}];
     var geoCoordMap={'海门':[121.15,31.89]}</script>`,
    ['凤凰城 @119.05', '海门 @121.15'],
  ],
])('%s', (_, html, expected) => {
  expect(positions(claimsOfHtml(html))).toEqual(expected);
});

test('a new place gets its parent from a code, a column or a definition, and not from its history', async () => {
  const { settings, gazetteer } = await starterWorkspace();
  const extractor = createExtractor(settings, gazetteer);
  const parentOf = (name, html) => {
    const { about } = extractor
      .extract(new Page('http://example.org/', html))
      .claims.find(({ place }) => place === name);
    return about.parentId && gazetteer.summaryOf(about.parentId).name;
  };
  expect(parentOf('青石村', table('区划代码|名称', '620982102201|青石村委会'))).toBe('肃州镇');
  expect(parentOf('万象洞', table('景区名称|所在城市|所在县区', '万象洞|陇南市|武都区'))).toBe('武都区');
  expect(parentOf('青石村', '<h1>青石村</h1><p>青石村是河南省温县赵堡镇下辖的行政村。</p>')).toBe('赵堡镇');
  expect(parentOf('白云寺', '<p>白云寺是一座古寺。位于甘肃省敦煌市。</p>')).toBe('敦煌市');
  expect(parentOf('九寨沟', '<p>九寨沟位于四川省九寨沟县。</p>')).toBe('九寨沟县');
  const history = '<h2>历史沿革</h2><p>1985年，将靖远县的青石镇划出。</p><h2>概况</h2><p>平川区青石镇很大。</p>';
  expect(parentOf('青石镇', history)).toBe('平川区');
});

test('a footer in a layout table is no content, but a credit in an article is', () => {
  const zonesOf = (html) => new Page('http://example.org/', html).blocks.map(({ zone }) => zone);
  expect(zonesOf(`<p>青石村</p>${table('地址：南昌路1号<br>版权所有：晨光学校')}`)).toEqual([
    'body',
    'chrome',
    'chrome',
  ]);
  expect(zonesOf('<p>图片©晨光</p><p>青石村是一个小村。</p>')).toEqual(['body', 'body']);
});

test.each([
  ['国家地质公园', false],
  ['美食街', false],
  ['天下第一雄关', false],
  ['张掖国家地质公园', true],
  ['农业路', true],
])('whether %s is a name', (name, isName) => {
  expect(withoutLookAlikes(name, [mentionAt(name, { start: 0, end: name.length })])).toHaveLength(isName ? 1 : 0);
});

test('names that were run together are cut', async () => {
  const { gazetteer } = await workspaceWith(DIVISIONS);
  const lines = ['尚集乡岗朱村', '敦煌市莫高窟', '莫高窟', '敦煌市城区', '敦煌市森林公园', '景德镇市'];
  const page = new Page('http://example.org/', lines.map((line) => `<p>${line}</p>`).join(''));
  const whole = lines.map((line) => [mentionAt(line, { start: 0, end: line.length })]);
  expect(withSplitNames(page, whole, gazetteer).map((parts) => parts.map(({ name }) => name).join('/'))).toEqual([
    '尚集乡/岗朱村',
    '敦煌市/莫高窟',
    '莫高窟',
    '敦煌市',
    '敦煌市森林公园',
    '景德镇市',
  ]);
});

test('a bare part of a place is not recorded', () => {
  const { places, relations } = claimsOfText('南闸门位于嘉峪关市西5公里。白云寺位于嘉峪关市东3公里。');
  expect(relations.map(({ target }) => target)).toEqual(['白云寺']);
  expect(places.map(({ name }) => name)).not.toContain('南闸门');
});
