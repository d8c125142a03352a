import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { markGone } from '../../src/archive/store.js';
import { applyBatch } from '../../src/gazetteer/history/batches.js';
import { decide } from '../../src/review/decide.js';
import { candidateDetail } from '../../src/review/detail.js';
import { queueCounts } from '../../src/review/queue.js';
import { settleCandidates } from '../../src/review/settle.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { at, coordinate, eastOf, mention, queue, reviewWorkspace, say } from '../support/claims.js';

describe('identity', () => {
  test('two spellings, and a division told more and less exactly, are one candidate with one id', async () => {
    const w = await reviewWorkspace();
    say(w, 'http://a.example/', mention('青溪鄉', at(w.ids.甲省)));
    const [{ id, revision }] = queue(w);
    say(w, 'http://b.example/', mention('青溪乡', at(w.ids.东林县)));
    say(w, 'http://c.example/', mention('青溪乡'));
    expect(queue(w)).toMatchObject([{ id, name: '青溪乡', parents: ['甲省', '东林县'], sites: 3 }]);
    expect(queue(w)[0].revision).toBeGreaterThan(revision);
  });

  test('one name in two counties is two candidates, in whatever order the pages come', async () => {
    const holders = [null, '甲省', '东林县', '西林县', '海门县'];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(holders, { minLength: 5 }), async (order) => {
        const w = await reviewWorkspace();
        for (const name of order)
          say(w, `http://a.example/${name}`, mention('青溪村', at(name === null ? null : w.ids[name])));
        const found = queue(w).map(({ parents, claims }) => `${parents.at(-1)}:${claims.length}`);
        expect(found.sort()).toEqual(['东林县:1', '海门县:1', '甲省:1', '西林县:1', 'undefined:1'].sort());
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test('copies of one text, and subdomains of one site, count as one source', async () => {
    const w = await reviewWorkspace();
    const said = (sentence: string) => coordinate('青溪村', at(w.ids.东林县), 100.5, 35.01, sentence);
    say(w, 'http://a.com/', said('青溪村依山傍水，坐标为东经100.5度。'));
    say(w, 'http://b.com/', said('青溪村依山傍水, 坐标为东经100.5度'));
    say(w, 'http://news.a.com/', said('记者昨天来到青溪村，当地正在收稻子。'));
    expect(queue(w)[0].sites).toBe(1);
    say(w, 'http://c.com/', said('据测绘，青溪村在东经100.5度的河谷里。'));
    expect(queue(w)[0].sites).toBe(2);
  });

  test('a longer spelling of a name nearby is shown as a likely duplicate', async () => {
    const w = await reviewWorkspace([
      { name: '白云观', parent: '东林县' },
      { name: '白云观', parent: '海门县' },
    ]);
    say(
      w,
      'http://a.example/',
      mention('东林白云观', at(w.ids.东林县)),
      mention('东林白云观景区', at(w.ids.东林县)),
      mention('黑龙潭', at(w.ids.东林县)),
    );
    const [{ id }] = queue(w, { search: '东林白云观' }).filter(({ name }) => name === '东林白云观');
    expect(candidateDetail(w, id).duplicates).toMatchObject([
      { of: 'place', name: '白云观', parent: '东林县' },
      { of: 'candidate', name: '东林白云观景区' },
    ]);
  });
});

test('located names come before bare mentions, and names in menus last', async () => {
  const w = await reviewWorkspace();
  const inMenu = { evidence: { sentence: '菜单村', marks: [], node: 1, offset: 0, zone: 'chrome' }, confidence: 1 };
  const located = { ...coordinate('坐标村', at(null), 100.5, 35), confidence: 0.5 };
  say(
    w,
    'http://a.example/',
    mention('菜单村', at(w.ids.东林县), inMenu),
    mention('提及村', at(w.ids.东林县)),
    located,
  );
  expect(queue(w).map(({ name }) => name)).toEqual(['坐标村', '提及村', '菜单村']);
});

test('countries and continents are not proposed', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', ...['中国', '美國', '亚洲', '中国馆'].map((name) => mention(name)));
  expect(queue(w).map(({ name }) => name)).toEqual(['中国馆']);
});

test('a bearing from a country is not recorded', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', ...['中國', '白云观'].map((name) => eastOf('青溪村', at(null), name, at(null), 500)));
  expect(candidateDetail(w, queue(w)[0].id).relations).toMatchObject([{ reference: '白云观' }]);
});

test('a county alone gives no position', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', mention('青溪村', at(w.ids.东林县)));
  expect(queue(w)[0].location).toBeNull();
});

test('what lies outside the territory is counted and set aside, and history too', async () => {
  const w = await reviewWorkspace([], { territory: ['甲省'] });
  say(
    w,
    'http://a.example/',
    ...[
      mention('界内村', at(w.ids.东林县)),
      mention('界外村', at(w.ids.海门县)),
      coordinate('远方村', at(null), 121, 24),
    ],
    ...[eastOf('不明村', at(null), '某山', at(null), 500), mention('古郡', at(w.ids.甲省), { historical: true })],
  );
  expect(queue(w).map(({ name }) => name)).toEqual(['界内村', '不明村']);
  expect(queueCounts(w).setAside).toMatchObject({ 'outside-territory': 2, historical: 1 });
  expect(queue({ ...w, settings: { ...w.settings, territory: ['乙省'] } })[0].name).toBe('界外村');
});

test('sources that disagree are flagged, not averaged', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', coordinate('青溪村', at(w.ids.东林县), 100.4, 35));
  say(w, 'http://b.example/', coordinate('青溪村', at(w.ids.东林县), 100.6, 35));
  const { location, conflicts } = candidateDetail(w, queue(w)[0].id);
  expect([100.4, 100.6]).toContain(location?.lon);
  expect(conflicts).toMatchObject([{ kind: 'disagree' }]);
});

test('accepting a reference locates the candidates that waited on it', async () => {
  const w = await reviewWorkspace();
  say(
    w,
    'http://a.example/',
    eastOf('青溪村', at(null), '白云观', at(null), 2000),
    coordinate('白云观', at(w.ids.东林县), 100.5, 35.05),
  );
  expect(queue(w, { search: '青溪' })[0].location).toBeNull();
  decide(w, [{ id: queue(w, { search: '白云' })[0].id, action: 'accept' }]);
  expect(distanceMetres(queue(w)[0].location ?? { lon: 0, lat: 0 }, { lon: 100.52, lat: 35.05 })).toBeLessThan(800);
});

test('a place that the user adds meanwhile is no longer proposed as new', async () => {
  const w = await reviewWorkspace();
  say(
    w,
    'http://a.example/',
    mention('青溪村', at(w.ids.东林县)),
    coordinate('青溪村', at(w.ids.东林县), 100.5, 35.01),
  );
  const { result: placeId } = applyBatch(w.db, { kind: 'edit', actor: 'test', reason: '' }, (editor) =>
    editor.create({ name: '青溪村', parentId: w.ids.东林县, trust: 'user' }),
  );
  expect(queue(w)).toMatchObject([{ kind: 'location', placeId }]);
});

test('a new reading drops the candidates that it no longer supports', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', mention('青溪村'), mention('错字村'));
  const [kept] = queue(w, { search: '青溪' });
  say(w, 'http://a.example/', mention('青溪村'));
  expect(queue(w)).toEqual([kept]);
});

test('a candidate leaves a division that a new reading no longer names', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', mention('青溪村', at(w.ids.甲省)));
  say(w, 'http://b.example/', mention('青溪村', at(w.ids.东林县)));
  const [{ id, parentId }] = queue(w);
  expect(parentId).toBe(w.ids.东林县);
  say(w, 'http://b.example/');
  expect(queue(w)).toMatchObject([{ id, parentId: w.ids.甲省 }]);
});

test('a candidate is worked out again when a page behind it goes', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', coordinate('青溪村', at(w.ids.东林县), 100.4, 35));
  say(w, 'http://b.example/', coordinate('青溪村', at(w.ids.东林县), 100.401, 35));
  const lon = () => w.db.sql('SELECT lon FROM candidates').pluck().get();
  expect(lon()).toBe(100.4);
  markGone(w.db, 'http://a.example/', '2026-07-01T00:00:00.000Z');
  settleCandidates(w);
  expect(lon()).toBe(100.401);
});
