import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { runGdal } from '../../src/gazetteer/gdal/run.js';
import { importFile } from '../../src/gazetteer/import/import-file.js';
import { cleanGeometry, parseGeometryCell, toWkt } from '../../src/gazetteer/shapes.js';
import { office } from './support.js';

const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } });
const collection = (features, rest = {}) => JSON.stringify({ type: 'FeatureCollection', ...rest, features });
const brief = ({ name, location }) => [name, location?.geometry?.type ?? location?.lon];
const SQUARE = [
  [
    [94, 39.8],
    [95, 39.8],
    [95, 40.8],
    [94, 40.8],
    [94, 39.8],
  ],
];
const KML = `<kml xmlns="http://www.opengis.net/kml/2.2"><Document><Folder>
  <Placemark><name>阳关</name><ExtendedData><Data name="等级"><value>4A</value></Data></ExtendedData>
    <Point><coordinates>94.06,39.93,1200</coordinates></Point></Placemark>
  <Placemark><name>党河</name><LineString><coordinates>94.5,40 94.6,40.1</coordinates></LineString></Placemark>
</Folder></Document></kml>`;
const FEATURES = [
  feature({ NAME: '阳关' }, 'Point', [94.06, 39.93]),
  feature({ 名称: '党河' }, 'LineString', [
    [94.5, 40],
    [94.6, 40.1],
  ]),
];

test.each([
  ['GeoJSON', collection(FEATURES)],
  ['GeoJSON lines', FEATURES.map((each) => JSON.stringify(each)).join('\n')],
  [
    'GeoJSON too large to read whole',
    collection(FEATURES)
      .replace('{', `{${' '.repeat(33 * 1024 * 1024)}`)
      .replace('{', '{"a":1,'),
  ],
  ['KML', KML],
  ['KMZ', zipSync({ 'doc.kml': Buffer.from(KML), 'files/icon.png': new Uint8Array(3) })],
  ['a table with WKT', 'name,WKT\n阳关,POINT (94.06 39.93)\n党河,"LINESTRING Z (94.5 40 1, 94.6 40.1 1)"'],
  [
    'GPX',
    '<?xml version="1.0"?><gpx><wpt lon="94.06" lat="39.93"><name>阳关</name></wpt><rte><name>党河</name><rtept lon="94.5" lat="40"/><rtept lon="94.6" lat="40.1"/></rte></gpx>',
  ],
  [
    'OSM XML',
    '<osm><node id="1" lon="94.06" lat="39.93"><tag k="name" v="阳关"/></node><node id="2" lon="94.5" lat="40"/><way id="1"><nd ref="1"/><nd ref="2"/><tag k="name" v="党河"/></way></osm>',
  ],
])('%s gives points and lines', async (_, content) => {
  const { bring, added } = await office();
  await bring(content, {}, 'upload');
  expect(added().map(brief).sort()).toEqual([
    ['党河', 'LineString'],
    ['阳关', 94.06],
  ]);
  if (content.length < 10_000) expect((await bring(content, {}, 'upload')).batchId).toBeNull();
});

test('a boundary joins its division, which keeps its seat', async () => {
  const { bring, gazetteer, ids } = await office();
  const boundary = collection([feature({ name: '敦煌县' }, 'Polygon', SQUARE)]);
  expect(await bring(boundary)).toMatchObject({ created: 0, updated: 1 });
  expect(gazetteer.summaryOf(ids.敦煌市).location).toMatchObject({ lon: 94.66, geometry: { coordinates: SQUARE } });
  expect((await bring(boundary)).batchId).toBeNull();
});

test('an OSM multipolygon is joined from its ways', async () => {
  const { bring, added } = await office();
  const nodes = SQUARE[0].slice(1).map(([lon, lat], id) => `<node id="${id}" lon="${lon}" lat="${lat}"/>`);
  const way = (id, ...refs) => `<way id="${id}">${refs.map((ref) => `<nd ref="${ref}"/>`).join('')}</way>`;
  const members = [1, 2].map((ref) => `<member type="way" ref="${ref}" role="outer"/>`).join('');
  const tags =
    '<tag k="type" v="multipolygon"/><tag k="name" v="某湖"/><tag k="natural" v="water"/><tag k="old_name" v="旧湖"/>';
  await bring(
    `<osm>${nodes.join('')}${way(1, 0, 1, 2)}${way(2, 0, 3, 2)}<relation id="9">${members}${tags}</relation></osm>`,
  );
  const [lake] = added();
  expect(lake).toMatchObject({
    type: 'water',
    externalIds: { osm: 'relation/9' },
    names: [{}, { name: '旧湖', kind: 'former' }],
  });
  expect(lake.location.geometry.coordinates[0]).toHaveLength(5);
  expect(lake.location.licence).toContain('ODbL');
});

test('GeoNames and Linked Places bring their names, ids and dates', async () => {
  const { bring, added } = await office();
  await bring(
    [
      '12',
      'Yangguan',
      'Yangguan',
      '陽關,阳关',
      '39.93',
      '94.06',
      'S',
      'RUIN',
      'CN',
      '',
      '15',
      '',
      '',
      '',
      '0',
      '',
      '',
      '',
      '2020-01-01',
    ].join('\t'),
  );
  const when = { timespans: [{ start: { in: '0111' }, end: { in: '1400' } }] };
  const names = [{ toponym: '小方盘城' }, { toponym: '玉关', when }];
  const links = [{ type: 'closeMatch', identifier: 'wd:Q1' }];
  await bring(
    collection([
      {
        '@id': 'urn:x:1',
        ...feature({ title: '玉门关', fclasses: ['S'] }, 'Point', [93.86, 40.35]),
        when,
        names,
        links,
      },
    ]),
  );
  expect(added()).toMatchObject([
    {
      name: '阳关',
      externalIds: { geonames: '12' },
      location: { licence: 'CC BY 4.0' },
      columns: { feature_code: 'RUIN' },
    },
    {
      name: '玉门关',
      validTo: '1400',
      externalIds: { wikidata: 'Q1' },
      names: [{}, { kind: 'alias' }, { kind: 'former' }],
    },
  ]);
});

test('a projected Shapefile in GBK is read by its own definition', async () => {
  const workspace = await office();
  const folder = join(workspace.folder, 'gis');
  mkdirSync(folder);
  // Each GBK byte goes in as a Latin-1 character, as this GDAL cannot write GBK.
  const gbk = (text) => iconv.encode(text, 'gbk').toString('latin1');
  writeFileSync(
    join(folder, 'in.geojson'),
    collection([
      feature({ [gbk('地名')]: gbk('莫高窟'), [gbk('备注')]: gbk('世界文化遗产') }, 'Point', [94.81, 40.04]),
    ]),
  );
  const options = ['-f', 'ESRI Shapefile', '-t_srs', 'EPSG:4541', '-lco', 'ENCODING=ISO-8859-1'];
  await runGdal({ folder, conversions: [{ input: 'in.geojson', options, output: 'sights' }] });
  for (const file of ['sights.cpg', 'in.geojson']) rmSync(join(folder, file), { force: true });
  await importFile(workspace, join(folder, 'sights.shp'));
  expect(workspace.added()).toMatchObject([
    {
      name: '莫高窟',
      columns: { 备注: '世界文化遗产' },
      location: { lon: expect.closeTo(94.81, 6), lat: expect.closeTo(40.04, 6) },
    },
  ]);

  const zipWithout = (extension) =>
    zipSync(
      Object.fromEntries(
        readdirSync(folder)
          .filter((file) => !file.endsWith(extension))
          .map((file) => [`../数据/${file}`, readFileSync(join(folder, file))]),
      ),
    );
  await expect(workspace.bring(zipWithout('.prj'))).rejects.toThrow(/lacks its projection/);
  await expect(workspace.bring(zipWithout('.dbf'))).rejects.toThrow(/sights.dbf is missing/);
});

test.each([
  ['{"type": "FeatureCollection", "features": [', /cannot be read as JSON/],
  ['{"a": 1}', /no GeoJSON features/],
  [collection([feature({}, 'Point', [94, 40])]), /feature 1: it has no name/],
  [collection([feature({ name: '甲' }, 'Point', [40, 94])]), /latitude comes first/],
  [collection([feature({ name: '甲' }, 'Polygon', [[[94, 40]]])]), /three corners/],
  [KML.slice(0, 200), /cannot be read as KML/],
  ['<osm><node id="1" lon="1" lat="1"><tag k="name" v="甲"/></node>', /breaks off/],
  ['<html><body>404</body></html>', /not KML, GPX or OSM/],
  ['CN.15\tGansu\tGansu\t1810676\n', /list of admin codes/],
  [Buffer.from('PK\x03\x04broken'), /cannot be read as a zip/],
  [Buffer.from('SQLite format 3\0broken'), /cannot be read as a GeoPackage/],
])('%j is refused with the cause', async (content, cause) => {
  const { bring, added } = await office();
  await expect(bring(content)).rejects.toThrow(cause);
  expect(added()).toEqual([]);
});

test('well-known text round-trips, and other text is refused without a crash', () => {
  const position = fc
    .tuple(fc.integer({ min: -1_800, max: 1_800 }), fc.integer({ min: -900, max: 900 }))
    .map((pair) => pair.map((tenths) => tenths / 10));
  const some = (item, minLength = 1) => fc.array(item, { minLength, maxLength: 5 });
  const line = some(position, 4);
  const simple = fc.oneof(
    ...Object.entries({
      Point: position,
      MultiPoint: line,
      LineString: line,
      MultiLineString: some(line),
      Polygon: some(line),
      MultiPolygon: some(some(line)),
    }).map(([type, coordinates]) => fc.record({ type: fc.constant(type), coordinates })),
  );
  const geometries = fc
    .oneof(simple, fc.record({ type: fc.constant('GeometryCollection'), geometries: some(simple) }))
    .map((each) => cleanGeometry(each));
  fc.assert(
    fc.property(
      geometries,
      (geometry) => void expect(cleanGeometry(parseGeometryCell(toWkt(geometry)))).toEqual(geometry),
    ),
    { seed: 1 },
  );
  for (const text of [
    `POLYGON ${'('.repeat(200_000)}`,
    `POINT (${'1 '.repeat(200_000)}`,
    'POINT'.repeat(100_000),
    '{"type":"toString"}',
  ]) {
    expect(() => cleanGeometry(parseGeometryCell(text))).toThrow(expect.objectContaining({ name: 'ToposcoutError' }));
  }
});
