import { expect, test } from 'vitest';
import { lookUpOnMaps } from '../../src/pipeline/map-lookups.js';
import { decide } from '../../src/review/decide.js';
import { at, mention, queue, reviewWorkspace, say } from '../support/claims.js';
import { type Handler, inTurn, json, reply, serve } from '../support/site.js';

const entity = (lon: number, lat: number) => ({
  claims: {
    P625: [
      {
        mainsnak: {
          datavalue: { value: { longitude: lon, latitude: lat, globe: 'http://www.wikidata.org/entity/Q2' } },
        },
      },
    ],
  },
});
const SEARCH = json({ search: ['Q1', 'Q2'].map((id) => ({ id, match: { text: '白雲觀' } })) });
const ENTITIES = json({ entities: { Q1: entity(116.3, 39.9), Q2: entity(100.52, 35.03) } });
const node = (id: number, name: string, lon: number) => ({
  type: 'node',
  id,
  lon,
  lat: 35.02,
  tags: { name, place: 'village' },
});

async function setUp(source: string, handler: Handler, name = '白云观', settings = {}) {
  const service = await serve({ '*': handler });
  const urls = { wikidataUrl: `${service.origin}/w/api.php`, overpassUrl: `${service.origin}/api/interpreter` };
  const w = await reviewWorkspace([], { mapSources: [source], contact: 'office@example.org', ...urls, ...settings });
  say(w, 'http://a.example/', mention(name, at(w.ids.东林县)));
  return { w, service, lookUp: () => lookUpOnMaps(w, { candidateIds: [1] }) };
}

test('Wikidata locates a candidate by the namesake in its county, under its licence, and is asked only once', async () => {
  const { w, service, lookUp } = await setUp('wikidata', inTurn(SEARCH, ENTITIES));
  expect(await lookUp()).toEqual({ asked: 1, found: 1 });
  expect(await lookUp()).toEqual({ asked: 0, found: 0 });
  expect(service.requests[0].headers['user-agent']).toContain('office@example.org');
  expect(queue(w)).toMatchObject([{ sites: 2, location: { lon: 100.52 } }]);
  decide(w, [{ id: 1, action: 'accept' }]);
  expect(w.gazetteer.identify('白云观').location).toMatchObject({
    licence: 'CC0 (Wikidata)',
    source: 'https://www.wikidata.org/wiki/Q2',
  });
});

test('maxlag under HTTP 200 and a 429 are waited out', async () => {
  const lag = json({ error: { code: 'maxlag' } }, 200, { 'retry-after': '0' });
  const { lookUp } = await setUp(
    'wikidata',
    inTurn(lag, reply(429, { 'retry-after': '0' }, '<html>'), SEARCH, ENTITIES),
  );
  expect(await lookUp()).toEqual({ asked: 1, found: 1 });
});

test("Overpass's lists of other names give each name once, and no empty one", async () => {
  const temple = { ...node(1, '白云观', 100.5), tags: { name: '白云观', alt_name: '白云观; 云顶观;' } };
  const { w, lookUp } = await setUp('overpass', json({ elements: [temple] }));
  await lookUp();
  expect(w.db.sql("SELECT body ->> 'other' FROM claims WHERE kind = 'name'").pluck().all()).toEqual(['云顶观']);
});

test('Wikidata is not asked without a contact', async () => {
  const { service, lookUp } = await setUp('wikidata', SEARCH, '白云观', { contact: null });
  await expect(lookUp()).rejects.toThrow(/--contact/);
  expect(service.requests).toEqual([]);
});

test.each([
  [
    'a runtime error under HTTP 200',
    json({ elements: [node(1, '白云观', 100.5)], remark: 'runtime error: Query timed out' }),
    /gave up/,
  ],
  ['a long pause', reply(429, { 'retry-after': '3600' }), /HTTP 429/],
  ['overload', reply(504, { 'retry-after': '0' }), /HTTP 504/],
])('Overpass: %s is an error, not an empty answer', async (_, handler, message) => {
  const { w, lookUp } = await setUp('overpass', handler);
  await expect(lookUp()).rejects.toThrow(message);
  expect(queue(w)[0].location).toBeNull();
  expect(w.db.sql('SELECT * FROM map_lookups').all()).toEqual([]);
});

test('a name stays text in an Overpass query, and two far-apart namesakes locate nothing', async () => {
  const name = '白云"];out;\\观';
  const { service, lookUp } = await setUp(
    'overpass',
    json({ elements: [node(1, name, 100.4), node(2, name, 100.6)] }),
    name,
  );
  expect(await lookUp()).toEqual({ asked: 1, found: 0 });
  expect(new URLSearchParams(service.requests[0].body).get('data')).toContain('["name"="白云\\"];out;\\\\观"]');
});

test("Overpass proposes the small places of a county, but not its neighbour's", async () => {
  const { w } = await setUp('overpass', json({ elements: [node(1, '青溪村', 100.51), node(2, '邻县村', 99.52)] }));
  await lookUpOnMaps(w, { aroundId: w.ids.东林县 });
  expect(queue(w, { site: 'openstreetmap.org' })).toMatchObject([
    { name: '青溪村', parents: ['甲省', '东林县'], claims: [{ licence: expect.stringContaining('ODbL') }] },
  ]);
});
