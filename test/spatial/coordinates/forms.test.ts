import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { distanceMetres } from '../../../src/spatial/geometry.js';
import { claimsOf, read } from './claims-of.js';

describe('prose', () => {
  test.each([
    '青岚山位于东经118.5度，北纬32.25度。',
    '青岚山（北纬32°15′，东经118°30′）',
    '青岚山位於東經１１８度３０分、北緯３２度１５分。',
    '青岚山的坐标为 118º30＇E，32º15＇N。',
    '青岚山 32°15′00″N 118°30′00″E',
    '青岚山 32°15′N118°30′E',
    '青岚山，N32.25，E118.50。',
    '青岚山 N32°15′ E118°30′',
    '青岚山，东经118°30，北纬32°15。',
    '青岚山，经度：118.5 纬度：32.25',
    '青岚山，经度：118.5E，纬度：32.25N',
    '青岚山，经纬度：118.50,32.25',
    '青岚山，经纬度：32.25, 118.50',
    '青岚山，坐标：118°30′，32°15′',
    '青岚山（118.500000,32.250000）',
    '青岚山位于东经32.25度，北纬118.5度。',
    '青岚山地处东经118°～119°，北纬32°—32°30′之间。',
    '青岚山介于北纬32°至北纬32°30′、东经118°至东经119°之间。',
    '青岚山，118°E～119°E，32°N～32°30′N。',
    '青岚山西起东经118°，东至东经119°，南起北纬32°，北至北纬32°30′。',
    '青岚山位于南京市栖霞区（东经118.5°，北纬32.25°）。',
    '青岚山在南京市以西。地理坐标东经（E）118˚30΄，北纬（N）32˚15΄。',
    '<h1>青岚山</h1><p>经度：118.5</p><p>纬度：32.25</p>',
    '<h1>青岚山</h1><dl><dt>经度</dt><dd>118.5</dd><dt>纬度</dt><dd>32.25</dd></dl>',
    '<table><tr><td>名称</td><td>青岚山</td></tr><tr><td>经度</td><td>118.5</td><td>纬度</td><td>32.25</td></tr></table>',
  ])('reads %s', (html) => {
    expect(read(html)).toEqual(['青岚山 118.5 32.25 unknown']);
  });

  test('keeps the hemisphere', () => {
    expect(read('青岚山位于南纬33°30′，西经70°15′。')).toEqual(['青岚山 -70.25 -33.5 unknown']);
  });

  test.each([
    '青岚山今天32.5°，明天28.5°。',
    '青岚山门票118.50，32.25是半价。',
    '青岚山在北纬32°线上。',
    '青岚山沿S205向东到E12出口。',
    '青岚山的太阳位于黄经118°，黄纬32°。',
    '青岚山位于东经218°，北纬32°。',
    '青岚山位于东经118°75′，北纬32°。',
    '青岚山 版本 118.5012.32.2501',
    '青岚山的经纬度：0.00,0.00',
    '<h1>青岚山</h1><svg><path d="M118.50001,32.25001"/></svg><area coords="118.50001,32.25001">',
    '<h1>青岚山</h1><div data-x="118.5" data-y="32.25"></div><script>draw(new Point(118.5, 32.25))</script>',
  ])('finds nothing in %s', (html) => {
    expect(read(html, { subject: '青岚山' })).toEqual([]);
  });

  test('a range has a box, and a radius to match', () => {
    const [claim] = claimsOf('青岚山地处东经118°～119°，北纬32°～33°。');
    expect(claim.bbox).toEqual([118, 32, 119, 33]);
    expect(claim.radiusMetres).toBeGreaterThan(40_000);
  });

  test('marks the name and the numbers in the evidence', () => {
    const [{ evidence }] = claimsOf('今天晴。青岚山位于东经118.5°，北纬32.25°。');
    const marked = evidence.marks.map(({ start, end }) => evidence.sentence.slice(start, end));
    expect(marked).toEqual(['青岚山', '东经118.5°，北纬32.25°']);
  });

  test('an epicentre says little of where its county is', () => {
    const [claim] = claimsOf('在敦煌市（北纬40.25度，东经94.50度）发生3.1级地震。');
    expect(claim).toMatchObject({ place: '敦煌市', radiusMetres: 40_000, confidence: 0.4 });
  });
});

describe('map links', () => {
  test.each([
    ['https://api.map.baidu.com/marker?location=32.25,118.5&output=html', 'bd09'],
    ['https://api.map.baidu.com/marker?location=32.25,118.5&coord_type=gcj02', 'gcj02'],
    ['https://api.map.baidu.com/staticimage/v2?center=118.4,32.2&markers=118.5,32.25', 'bd09'],
    ['https://uri.amap.com/marker?position=118.5%2C32.25', 'gcj02'],
    ['https://uri.amap.com/marker?position=118.5,32.25&coordinate=wgs84', 'wgs84'],
    ['https://wb.amap.com/?q=32.25,118.5', 'gcj02'],
    ['https://wb.amap.com/?p=B0FFG,32.25,118.5', 'gcj02'],
    ['https://apis.map.qq.com/uri/v1/marker?marker=coord:32.25,118.5', 'gcj02'],
    ['https://maps.google.com/?q=32.25,118.5', 'gcj02'],
    ['https://www.google.com/maps/@32.2,118.4,15z/data=!3d32.25!4d118.5', 'gcj02'],
    ['https://www.google.com/maps/embed?pb=!1d99!2d118.5!3d32.25!2m3', 'gcj02'],
    ['https://map.tianditu.gov.cn/?lonlat=118.5,32.25', 'wgs84'],
    ['https://www.openstreetmap.org/?mlat=32.25&mlon=118.5#map=15/32.2/118.4', 'wgs84'],
    ['https://www.openstreetmap.org/#map=15/32.25/118.5', 'wgs84'],
    ['geo:32.25,118.5', 'wgs84'],
    ['https://geohack.toolforge.org/geohack.php?params=32_15_0_N_118_30_0_E_type:city', 'wgs84'],
    ['/map?lng=118.5&lat=32.25', 'unknown'],
  ])('reads %s', (href, datum) => {
    expect(read(`<p>青岚山 <a href="${href}">地图</a></p>`)).toEqual([`青岚山 118.5 32.25 ${datum}`]);
  });

  test('Google is not shifted in Taiwan', () => {
    expect(read('<p>青岚山 <a href="https://maps.google.com/?ll=25.05,121.5">地图</a>')).toEqual([
      '青岚山 121.5 25.05 wgs84',
    ]);
  });

  test("takes Baidu's metres, and the name in the link", () => {
    const [claim] = claimsOf(
      '<a href="https://map.baidu.com/poi/%E4%BA%91%E6%A0%96/@12693763.634,3874151.929,17z">看</a>',
    );
    expect(claim.place).toBe('云栖');
    expect(distanceMetres(claim.point, { lon: 114.0164322, lat: 33.0133556 })).toBeLessThan(1);
  });
});

describe('scripts and markup', () => {
  test.each([
    ['<script>var p = new BMap.Point(118.500, 32.250); map.centerAndZoom(p, 15)</script>', 'bd09'],
    [
      '<script>map.centerAndZoom(new BMap.Point(118.100,32.100),9);new BMap.Marker(new BMap.Point(118.500,32.250))</script>',
      'bd09',
    ],
    ['<script>new AMap.Marker({position: [118.5000, 32.2500]})</script>', 'gcj02'],
    ['<script>new qq.maps.LatLng(32.250,118.500)</script>', 'gcj02'],
    ['<script>new T.LngLat(118.500,32.250)</script>', 'wgs84'],
    ['<script>L.marker([32.250, 118.500])</script>', 'unknown'],
    ['<script>var lng = "118.500", lat = "32.250";</script>', 'unknown'],
    ['<script>var spot = {bd_lng: 118.500, bd_lat: 32.250}</script>', 'bd09'],
    ['<script>var spot = {"lat":32.250,"lon":118.500,"coordType":"GCJ02"}</script>', 'gcj02'],
    ['<script src="//webapi.amap.com/maps?v=2"></script><div data-map="118.5000,32.2500"></div>', 'gcj02'],
    ['<div data-lat="118.5" data-lng="32.25"></div>', 'unknown'],
    ['<input type="hidden" id="hidLng" value="118.5"><input type="hidden" id="hidLat" value="32.25">', 'unknown'],
    ['<a onclick="showMap(118.5000, 32.2500)">地图</a>', 'unknown'],
    ['<meta name="geo.position" content="32.25;118.5">', 'wgs84'],
    ['<meta name="ICBM" content="32.25, 118.5">', 'wgs84'],
    [
      '<meta property="place:location:latitude" content="32.25"><meta property="place:location:longitude" content="118.5">',
      'wgs84',
    ],
    ['<p>位于东经118.5°，北纬32.25°（CGCS2000）。</p>', 'wgs84'],
    ['<p>百度坐标：118.50,32.25</p>', 'bd09'],
    ['<p>经度118.5，纬度32.25</p><p>本站均采用GCJ-02坐标系。</p>', 'gcj02'],
  ])("gives the page's subject the point in %s", (html, datum) => {
    expect(read(html, { subject: '云栖书店' })).toEqual([`云栖书店 118.5 32.25 ${datum}`]);
  });

  test('says unknown where a page loads two kinds of map', () => {
    const maps = '<script src="//webapi.amap.com/maps"></script><script src="//api.map.baidu.com/api"></script>';
    expect(read(`${maps}<b data-lat="32.25" data-lng="118.5" data-name="云栖"></b>`)).toEqual([
      '云栖 118.5 32.25 unknown',
    ]);
  });

  test.each([
    '[{name:"云栖",lng:118.500,lat:32.250},{name:"听涛",lng:118.600,lat:32.350}]',
    '[{"point":{"x":118.5000,"y":32.2500},"title":"\\u4e91\\u6816"},{"point":{"x":118.6000,"y":32.3500},"title":"听涛"}]',
    '[{title:"云栖",content:"简介",point:"118.5000|32.2500"},{title:"听涛",content:"简介",point:"118.6000|32.3500"}]',
    '[[118.5000,32.2500,"云栖"],[118.6000,32.3500,"听涛"]]',
    '[["云栖",32.2500,118.5000],["听涛",32.3500,118.6000]]',
    '[{geometry:{coordinates:[118.500,32.250]},properties:{name:"云栖"}},{properties:{name:"听涛"},geometry:{coordinates:[118.600,32.350]}}]',
  ])('names each point in %s', (data) => {
    const claims = read(`<script>var data = ${data}</script>`, { subject: '青岚山' });
    expect(claims).toEqual(['云栖 118.5 32.25 unknown', '听涛 118.6 32.35 unknown']);
  });

  test('gives the subject none of several nameless points', () => {
    const html = '<script>line(new BMap.Point(118.500,32.250), new BMap.Point(118.900,32.650))</script>';
    expect(read(html, { subject: '青岚山' })).toEqual([]);
  });

  test('JSON-LD names the place, not the event held there', () => {
    const geo = { '@type': 'GeoCoordinates', latitude: 32.25, longitude: '118.5' };
    const event = { '@type': 'Event', name: '读书会', location: { '@type': 'Place', geo, name: '云栖书店' } };
    const script = (data: object) => `<script type="application/ld+json">${JSON.stringify(data, null, 2)}</script>`;
    expect(read(script(event))).toEqual(['云栖书店 118.5 32.25 wgs84']);
    expect(read(script({ ...event, location: { geo } }))).toEqual([]);
  });

  test('reads microdata', () => {
    const html = `<div itemscope><span itemprop="name">云栖书店</span><p>文澜路8号</p><div itemprop="geo">
      <meta itemprop="latitude" content="32.25"><meta itemprop="longitude" content="118.5"></div></div>`;
    expect(read(html)).toEqual(['云栖书店 118.5 32.25 wgs84']);
  });

  test('reads a GeoRSS feed', () => {
    const item = (name: string, point: string) =>
      `<item><title>${name}</title><georss:point>${point}</georss:point></item>`;
    const claims = read(`<rss>${item('云栖', '32.25 118.5')}${item('听涛', '32.35 118.6')}</rss>`, { format: 'xml' });
    expect(claims).toEqual(['云栖 118.5 32.25 wgs84', '听涛 118.6 32.35 wgs84']);
  });
});

test('whatever a page holds, every claim is a position on earth', () => {
  const parts =
    '青岚山 东经 北纬 118 32.25 999.123 ° ′ ～ , N E - { } [ ] " : lat lng name <script> </script> <td> <tr> <table> 经度 纬度 坐标';
  const pages = fc.array(fc.constantFrom(...parts.split(' ')), { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(pages, (words) =>
      claimsOf(words.join(''), { subject: '青岚山' }).every(
        ({ point, radiusMetres }) => Math.abs(point.lon) <= 180 && Math.abs(point.lat) <= 90 && radiusMetres > 0,
      ),
    ),
    { seed: 1, numRuns: 1500 },
  );
});
