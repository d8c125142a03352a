import { describe, expect, test } from 'vitest';
import { locationAt, workspaceWith } from '../../support/workspace.js';
import { DIVISIONS } from '../places.js';
import { claimsOf, read } from './claims-of.js';

const ENTRIES = [
  ['云栖书店', '118.5000', '32.2500'],
  ['半日闲', '118.6000', '32.3500'],
];
const PAIRED = ['云栖书店 118.5 32.25 unknown', '半日闲 118.6 32.35 unknown'];

function listOf(entry: string, around = '<h2>书店名录</h2><div>$</div>') {
  const entries = ENTRIES.map(([name, lon, lat]) =>
    entry.replace('NAME', name).replace('LON', lon).replace('LAT', lat),
  );
  return around.replace('$', entries.join(''));
}

describe('lists and cards whose names the tagger does not know', () => {
  test.each([
    '<article data-lng="LON" data-lat="LAT"><span>栖霞区</span><h3>NAME</h3><p>青岚山下的小店。</p></article>',
    '<li><div class="shop-tit"><i>荐</i><span>NAME</span></div><p>地址：栖霞区文澜路8号<a data-map="LON,LAT">地图</a></p></li>',
    '<li><a href="/1">NAME</a><p>文澜路</p><p>坐标：LON,LAT</p></li>',
    '<li><div>NAME</div><div>营业至22点</div><div>南京市栖霞区文澜路8号</div><a data-point="LON,LAT">导航</a></li>',
    '<li><a data-point="LON,LAT">导航</a><b>NAME</b></li>',
    '<h3>NAME</h3><p>南京市栖霞区文澜路8号</p><p>经度：LON</p><p>纬度：LAT</p>',
    '<address><b>NAME</b><br>文澜路8号 <a data-point="LON,LAT">地图</a></address>',
    '<dt>NAME</dt><dd>经纬度：LON,LAT</dd>',
    '<p>名称：NAME<br>地址：文澜路8号<br>坐标：LON,LAT</p>',
    '<p>NAME：东经LON°，北纬LAT°</p>',
    'NAME LON,LAT<br>',
    '<li data-lng="LON" data-lat="LAT">NAME</li>',
  ])('%s', (entry) => {
    expect(read(listOf(entry), { subject: '南京市' })).toEqual(PAIRED);
  });

  test('an entry with no name takes neither a neighbour’s nor the subject', () => {
    const html = listOf('<li><h3>NAME</h3><a data-point="LON,LAT">地图</a></li>').replace('<h3>半日闲</h3>', '');
    expect(read(html, { subject: '南京市' })).toEqual([PAIRED[0]]);
  });

  test('a point that several entries share is rough', () => {
    const claims = claimsOf(listOf('<li data-lng="118.5001" data-lat="32.2501"><h3>NAME</h3></li>'));
    expect(claims.map(({ place, radiusMetres }) => [place, radiusMetres])).toEqual(
      ENTRIES.map(([name]) => [name, 5000]),
    );
  });

  test("a section's heading is no place", () => {
    const html = '<h2>怎么去</h2><p>自驾可达，停车方便，请勿导航到后门。东经118.5°，北纬32.25°。</p>';
    expect(read(html, { subject: '青岚山' })).toEqual(['青岚山 118.5 32.25 unknown']);
  });
});

describe('tables', () => {
  const row = (...cells: string[]) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;

  test.each([
    [row('序号', '名称', '区县名称', '经度', '纬度'), row('1', 'NAME', '栖霞区', 'LON', 'LAT')],
    [row('名录') + row('纬 度', '經度（°）', '店名'), row('LAT', 'LON', 'NAME')],
    [row('名称', '经度', '纬度'), row('NAME', 'LAT', 'LON')],
    [row('名称', '经纬度'), row('NAME', 'LAT, LON')],
    [row('序号', '书店', '地址', '东经', '北纬'), row('1', 'NAME', '文澜路8号', 'LON', 'LAT')],
    [row('序号', '书店', '所在区', '东经', '北纬'), row('1', 'NAME', '栖霞区', 'LON', 'LAT')],
    [
      `<tr><th rowspan="2">名称</th><th colspan="2">地理坐标</th></tr>${row('经度', '纬度')}`,
      row('NAME', 'LON', 'LAT'),
    ],
  ])('%s', (head, body) => {
    expect(read(listOf(body, `<table><thead>${head}</thead><tbody>$</tbody></table>`))).toEqual(PAIRED);
  });

  test('follows merged cells, split angles and the datum in the caption', () => {
    const html = `<table><caption>测点（CGCS2000）</caption>
      <tr><th>乡镇</th><th>地名</th><th colspan="3">经度</th><th colspan="3">纬度</th></tr>
      <tr><td rowspan="2">莫高镇</td><td>上坝</td><td>94</td><td>45</td><td>0</td><td>40</td><td>15</td><td>0</td></tr>
      ${row('下坝', '94', '30', '0', '40', '7', '30')}</table>`;
    expect(read(html)).toEqual(['上坝 94.75 40.25 wgs84', '下坝 94.5 40.125 wgs84']);
  });

  test('pairs every row of a long table', () => {
    const rows = Array.from({ length: 3000 }, (_, at) => row(`第${at}测站`, `${100 + at / 1000}°E`, '30.5°N'));
    const claims = claimsOf(`<table>${rows.join('')}</table>`);
    expect(claims.map(({ place }) => place)).toEqual(rows.map((_, at) => `第${at}测站`));
  });
});

describe('a position that is written several ways', () => {
  const coord = (lon: string, lat: string) => {
    const [dmsLon, dmsLat] = [lon, lat].map((degrees) => `${Math.floor(+degrees)}°${Math.round((+degrees % 1) * 60)}′`);
    return `<a href="//geohack.toolforge.org/geohack.php?params=${lat}_N_${lon}_E_"><span><span>${dmsLat}N</span>
      <span>${dmsLon}E</span></span> / <span>${lat}°N ${lon}°E</span><span> / ${lat}; ${lon}</span></a>`;
  };

  test("is the subject's in an infobox, whatever the pictures show", () => {
    const html = `<table><tr><td><img><div><a>青岚山</a></div></td></tr>${'<tr><th>类型</th><td>书店</td></tr>'.repeat(3)}
      <tr><th>坐标</th><td>${coord('118.5', '32.25')}</td></tr></table>`;
    expect(read(html, { subject: '云栖书店' })).toEqual(['云栖书店 118.5 32.25 wgs84']);
  });

  test("takes its row's name in a table", () => {
    const rows = ENTRIES.map(([name, lon, lat]) => `<tr><td><a>青岚山</a><td>${name}<td>${coord(lon, lat)}</tr>`);
    const claims = read(`<table><tr><th>所在<th>名称<th>坐标</tr>${rows.join('')}</table>`);
    expect(claims).toEqual(PAIRED.map((claim) => claim.replace('unknown', 'wgs84')));
  });

  test('keeps each datum that a page lists', () => {
    const html = '<ul><li>大地坐标：118.4948,32.2521<li>火星坐标：118.5000,32.2500<li>百度坐标：118.5065,32.2560</ul>';
    expect(claimsOf(html, { subject: '云栖书店' }).map(({ written }) => written.datum)).toEqual([
      'wgs84',
      'gcj02',
      'bd09',
    ]);
  });
});

test('a page with no known subject gives its marker to its main heading', () => {
  const html = '<title>半日闲_示例网</title><h1>半日闲</h1><script>var shop = {spot: "118.5000,32.2500"}</script>';
  expect(read(html)).toEqual(['半日闲 118.5 32.25 unknown']);
});

describe('with a gazetteer', () => {
  test('a name that lies far from the point is passed over for the next', async () => {
    const { gazetteer } = await workspaceWith(DIVISIONS);
    const html = '<ul><li><span>敦煌市</span><br><span>栖霞区</span><br>94.66°E，40.14°N</li></ul>';
    expect(read(html)).toEqual(['栖霞区 94.66 40.14 unknown']);
    expect(read(html, { gazetteer })).toEqual(['敦煌市 94.66 40.14 unknown']);
  });

  test('the point tells namesakes apart', async () => {
    const { gazetteer, ids } = await workspaceWith(DIVISIONS);
    const [claim] = claimsOf('朝阳区（125.29°E，43.83°N）', { gazetteer });
    expect(claim.about).toMatchObject({ parentId: ids.长春市, ambiguousIds: [] });
  });

  test('an imported boundary decides what a point alone cannot', async () => {
    const ring = [
      [118.8, 32],
      [119, 32],
      [119, 32.2],
      [118.8, 32.2],
      [118.8, 32],
    ];
    const location = { ...locationAt([118.9, 32.1]), geometry: { type: 'Polygon' as const, coordinates: [ring] } };
    const { gazetteer } = await workspaceWith([{ name: '栖霞区', level: 'county', location }]);
    expect(read('栖霞区（118.950°E，32.150°N）', { gazetteer })).toHaveLength(1);
    expect(read('栖霞区（119.045°E，32.100°N）', { gazetteer })).toEqual([]);
  });
});
