import { describe, expect, it } from 'vitest';
import { reviewWorkspace } from '../support/claims.js';
import { served } from './support.js';

const VILLAGES = [
  { name: '柳泉村', parent: '东林县', at: [100.51, 35.01], type: 'settlement' },
  { name: '柳泉村', parent: '海门县', at: [118.21, 26.01], type: 'settlement' },
  { name: '柳泉村小学', parent: '东林县', type: 'institution', code: '990101001001' },
];

describe('places', () => {
  it('are searched by name first, then by the start of one', async () => {
    const { call } = await served(await reviewWorkspace(VILLAGES));
    const found = async (query) => (await call(`/api/places?${query}`)).json;
    expect((await found('search=柳泉村')).items.map(({ name }) => name)).toEqual(['柳泉村', '柳泉村', '柳泉村小学']);
    expect(await found('search=liuquan&limit=2')).toMatchObject({ items: { length: 2 }, more: true });
    expect(await found('search=柳泉村&offset=2')).toMatchObject({ items: [{ name: '柳泉村小学' }], more: false });
    expect((await found('parentId=none')).items.map(({ name }) => name)).toEqual(['甲省', '乙省']);
    expect((await call('/api/map/places?bbox=118.205,26,119,27')).json.items).toMatchObject([{ name: '柳泉村' }]);
  });

  it('are added and edited by hand, from any datum', async () => {
    const workspace = await reviewWorkspace();
    const { call } = await served(workspace);
    const place = {
      name: '望湖亭',
      parentId: workspace.ids.东林县,
      point: { lon: 114.022306, lat: 33.0115324, datum: 'gcj02' },
    };
    const { placeId } = (await call('/api/places', place)).json;
    expect((await call('/api/places', place)).status).toBe(409);
    await call(`/api/places/${placeId}`, { name: '望江亭', renamed: true, source: '地名公告第3号' }, 'PATCH');
    expect((await call(`/api/places/${placeId}`)).json.location.lon).toBeCloseTo(114.0164322, 4);
    const [latest] = (await call(`/api/places/${placeId}/history`)).json.items;
    expect(latest.changes).toContainEqual(
      expect.objectContaining({ field: 'name', before: '望湖亭', after: '望江亭' }),
    );
    expect(latest.evidence).toMatchObject([{ source: '地名公告第3号' }]);
  });
});

describe('reconciliation', () => {
  async function reconciling() {
    const workspace = await reviewWorkspace(VILLAGES);
    const server = await served(workspace);
    const match = async (query) =>
      (await server.call('/reconcile', new URLSearchParams({ queries: JSON.stringify({ q0: query }) }))).json.q0.result;
    return { ...server, ids: workspace.ids, match };
  }

  it('has a manifest whose services answer', async () => {
    const { call, origin } = await reconciling();
    const { json: manifest } = await call('/reconcile');
    expect(manifest).toMatchObject({ versions: ['0.2'], view: { url: `${origin}/gazetteer/{{id}}` } });
    for (const [kind, prefix, name] of [
      ['entity', '东林', '东林县'],
      ['type', 'settle', '居民点'],
      ['property', 'parent', '所属政区 Parent'],
    ]) {
      const { service_url, service_path } = manifest.suggest[kind];
      expect((await (await fetch(`${service_url}${service_path}?prefix=${prefix}`)).json()).result[0].name).toBe(name);
    }
  });

  it('is sure only of a name that one place fits', async () => {
    const { match, ids } = await reconciling();
    const sureOf = async (query) =>
      (await match(query)).filter((one) => one.match).map(({ description }) => description);
    const inRow = (values) => ({ query: '柳泉村', properties: Object.entries(values).map(([pid, v]) => ({ pid, v })) });
    expect(await match({ query: '東林縣' })).toMatchObject([
      { id: String(ids.东林县), name: '东林县', score: 100, match: true },
    ]);
    expect(await match({ query: '柳泉村' })).toMatchObject([{ match: false }, { match: false }]);
    expect(await sureOf(inRow({ parent: '乙省' }))).toEqual(['乙省 海门县']);
    expect(await sureOf(inRow({ parent: [{ id: String(ids.东林县) }] }))).toEqual(['甲省 东林县']);
    expect(await sureOf(inRow({ parent: '甲省东林县' }))).toEqual(['甲省 东林县']);
    expect(await sureOf(inRow({ lon: 118.2, lat: '26.0' }))).toEqual(['乙省 海门县']);
    expect(await sureOf(inRow({ parent: '西林县' }))).toEqual([]);
    expect(await match({ query: '柳泉村小' })).toMatchObject([{ name: '柳泉村小学', match: false }]);
    expect(await match({ query: '东林县', type: ['settlement'] })).toEqual([]);
    expect(await match({ query: '' })).toEqual([]);
    expect(await match({ properties: [{ pid: 'code', v: 990101001001 }] })).toMatchObject([
      { name: '柳泉村小学', match: true },
    ]);
  });

  it('adds columns, takes GET too, and refuses what is malformed', async () => {
    const { call, ids } = await reconciling();
    const extend = JSON.stringify({ ids: [String(ids.东林县), 'x'], properties: [{ id: 'lon' }, { id: 'parent' }] });
    expect((await call(`/reconcile?${new URLSearchParams({ extend })}`)).json.rows).toEqual({
      [ids.东林县]: { lon: [{ float: 100.5 }], parent: [{ id: String(ids.甲省), name: '甲省' }] },
      x: { lon: [], parent: [] },
    });
    for (const queries of ['{', '{"q0":{}}', '[1]']) {
      expect((await call('/reconcile', new URLSearchParams({ queries }))).status).toBe(400);
    }
  });
});
