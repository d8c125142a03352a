import { describe, expect, test } from 'vitest';
import { undoRun } from '../../src/gazetteer/history/undo.js';
import { decide } from '../../src/review/decide.js';
import { candidateDetail } from '../../src/review/detail.js';
import { acceptByPolicy } from '../../src/review/policy.js';
import { settleSteps } from '../../src/review/settle.js';
import { labelledSentences } from '../../src/review/training-data.js';
import { undoDecisions } from '../../src/review/undo.js';
import { at, change, coordinate, mention, queue, record, reviewWorkspace, say } from '../support/claims.js';

async function withVillage(settings = {}) {
  const w = await reviewWorkspace([], settings);
  say(w, 'http://a.example/', coordinate('青溪村', at(w.ids.东林县), 100.5, 35.01, '青溪村在河边，村口有一棵老槐树。'));
  return { w, id: queue(w)[0].id, named: (name: string) => w.gazetteer.lookup({ name }).matches };
}

test('only a decision makes a place, and undoing it takes the place back', async () => {
  const { w, id, named } = await withVillage();
  expect(named('青溪村')).toEqual([]);
  decide(w, [{ id, action: 'accept' }], 'first');
  expect(named('青溪村')).toMatchObject([
    {
      parents: ['甲省', '东林县'],
      names: [{ standard: false, trust: 'page' }],
      location: { lon: 100.5, method: 'stated', source: 'http://a.example/' },
      sources: [{ source: 'http://a.example/', sentence: '青溪村在河边，村口有一棵老槐树。' }],
    },
  ]);
  expect(queue(w)).toEqual([]);
  expect(() => undoDecisions(w, 'second')).toThrow(/second has no decision/);
  undoDecisions(w, 'first');
  expect(named('青溪村')).toEqual([]);
  expect(queue(w)).toMatchObject([{ id, kind: 'new', placeId: null }]);
});

test('undoing a run reopens what was decided from it', async () => {
  const { w, id } = await withVillage();
  decide(w, [{ id, action: 'accept' }]);
  undoRun(w.db, 1, 'test');
  expect(queue(w)).toMatchObject([{ id }]);
});

test('what an accepted place already says is not proposed again', async () => {
  const { w, id } = await withVillage();
  decide(w, [{ id, action: 'accept' }]);
  say(w, 'http://b.example/', coordinate('青溪村', at(w.ids.东林县), 100.5, 35.01), mention('青溪村'));
  expect(queue(w)).toEqual([]);
});

test('a rejection holds when the name is met again, but not against a namesake', async () => {
  const { w, id } = await withVillage();
  decide(w, [{ id, action: 'reject', reason: 'not-a-place' }]);
  say(w, 'http://b.example/', mention('青溪村', at(w.ids.甲省)));
  say(w, 'http://a.example/');
  expect(queue(w)).toEqual([]);
  say(w, 'http://c.example/', mention('青溪村', at(w.ids.西林县)));
  expect(queue(w)).toMatchObject([{ parents: ['甲省', '西林县'] }]);
  expect(labelledSentences(w.db)).toEqual([{ text: '青溪村在河边，村口有一棵老槐树。', spans: [[0, 3, 'NOT']] }]);
});

test('a decision keeps its evidence when a new reading drops the claims', async () => {
  const { w, id } = await withVillage();
  decide(w, [{ id, action: 'accept' }]);
  say(w, 'http://a.example/');
  expect(candidateDetail(w, id).claims).toMatchObject([{ url: 'http://a.example/', kind: 'coordinate' }]);
});

test('a rejected position does not block a different one', async () => {
  const w = await reviewWorkspace([{ name: '白云观', parent: '东林县' }]);
  const about = at(w.ids.东林县, w.ids.白云观);
  say(w, 'http://a.example/', coordinate('白云观', about, 100.4, 35));
  decide(w, [{ id: queue(w)[0].id, action: 'reject' }]);
  say(w, 'http://b.example/', coordinate('白云观', about, 100.4, 35));
  expect(queue(w)).toEqual([]);
  say(w, 'http://c.example/', coordinate('白云观', about, 100.6, 35));
  expect(queue(w)).toMatchObject([{ kind: 'location', location: { lon: 100.6 } }]);
});

test('a candidate that a run has just given more evidence counts as changed', async () => {
  const { w, id } = await withVillage();
  const { revision } = queue(w)[0];
  record(w, 'http://b.example/', mention('青溪村'));
  // The first step attaches the claim; the candidate is worked out again only in the next.
  settleSteps(w).next();
  expect(() => decide(w, [{ id, revision, action: 'accept' }])).toThrow(/has changed since/);
  expect(decide(w, [{ id, revision: queue(w)[0].revision, action: 'accept' }]).decisions).toHaveLength(1);
});

test('edits are applied, and a stale revision or an unknown id decides nothing', async () => {
  const { w, id, named } = await withVillage();
  const { revision } = queue(w)[0];
  say(w, 'http://b.example/', mention('青溪村'));
  expect(() => decide(w, [{ id, revision, action: 'accept' }])).toThrow(/has changed since/);
  expect(() =>
    decide(w, [
      { id, action: 'accept' },
      { id: 999, action: 'accept' },
    ]),
  ).toThrow(/No candidate has the id 999/);
  expect(named('青溪村')).toEqual([]);
  decide(w, [{ id, action: 'accept', edits: { name: '清溪村', location: { lon: 100.51, lat: 35 } } }]);
  expect(named('清溪村')).toMatchObject([{ location: { lon: 100.51, trust: 'user' } }]);
  expect(() => decide(w, [{ id, action: 'reject' }])).toThrow(/already accepted/);
});

test('merging adds the name to a known place; deferring keeps its note', async () => {
  const w = await reviewWorkspace([{ name: '白云观', parent: '东林县' }]);
  say(w, 'http://a.example/', coordinate('白云道观', at(w.ids.东林县), 100.5, 35.01));
  const [{ id }] = queue(w);
  decide(w, [{ id, action: 'defer', note: '需实地核查' }]);
  expect(candidateDetail(w, id)).toMatchObject({ status: 'deferred', decisions: [{ note: '需实地核查' }] });
  decide(w, [{ id, action: 'merge', placeId: w.ids.白云观 }]);
  expect(w.gazetteer.lookup({ name: '白云道观' }).matches).toMatchObject([
    { id: w.ids.白云观, location: { lon: 100.5 } },
  ]);
  undoDecisions(w);
  expect(candidateDetail(w, id).status).toBe('deferred');
});

test('candidates are combined and split, and an old id keeps resolving', async () => {
  const { w, id, named } = await withVillage();
  say(w, 'http://b.example/', mention('青溪自然村', at(w.ids.东林县)), mention('青溪村', at(w.ids.东林县)));
  const stray = candidateDetail(w, id).claims.find(({ kind }) => kind === 'mention')?.id as number;
  decide(w, [{ id, action: 'split', claimIds: [stray] }]);
  expect(queue(w)).toHaveLength(3);
  undoDecisions(w);
  expect(queue(w)).toHaveLength(2);
  const [{ id: otherId }] = queue(w, { search: '自然村' });
  decide(w, [{ id: otherId, action: 'combine', candidateId: id }]);
  expect(queue(w)).toMatchObject([{ id, name: '青溪村', claims: { length: 3 } }]);
  decide(w, [{ id: otherId, action: 'accept' }]);
  expect(named('青溪自然村')).toMatchObject([{ name: '青溪村' }]);
});

test("bulk acceptance never overwrites the user's own value; a single one may", async () => {
  const w = await reviewWorkspace([{ name: '白云观', parent: '东林县', at: [100.45, 35], trust: 'user' }]);
  say(w, 'http://a.example/', coordinate('白云观', at(w.ids.东林县, w.ids.白云观), 100.55, 35), mention('青溪村'));
  const requests = queue(w).map(({ id }) => ({ id, action: 'accept' as const }));
  expect(() => decide(w, requests)).toThrow(/is your own/);
  expect(queue(w)).toHaveLength(2);
  decide(w, requests.slice(0, 1));
  expect(w.gazetteer.get(w.ids.白云观)?.location?.lon).toBe(100.55);
});

describe('changes', () => {
  test('a renaming keeps the id and closes the old name, and an older page cannot overrule it', async () => {
    const w = await reviewWorkspace();
    const about = at(w.ids.甲省, w.ids.东林县);
    say(w, 'http://mz.example.gov.cn/', change('rename', '东林县', about, '东林区', '2025-03-01'));
    decide(w, [{ id: queue(w)[0].id, action: 'accept' }]);
    expect(w.gazetteer.get(w.ids.东林县)?.names).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ name: '东林区', kind: 'main', trust: 'official', validFrom: '2025-03-01' }),
        expect.objectContaining({ name: '东林县', kind: 'former', validTo: '2025-03-01' }),
      ]),
    );
    say(w, 'http://old.example/', change('rename', '东林区', about, '东林县', '2023'));
    expect(queue(w)).toEqual([]);
    const [outdated] = queue(w, { setAside: 'outdated' });
    expect(() => decide(w, [{ id: outdated.id, action: 'accept' }])).toThrow(/older than/);
  });

  test('a transfer, a merger and an abolition are carried out with their dates', async () => {
    const w = await reviewWorkspace(
      ['一镇', '二镇', '三镇', '四镇'].map((name) => ({ name, level: 'township', parent: '东林县' })),
    );
    const known = (name: string) => at(w.ids.东林县, w.ids[name]);
    say(
      w,
      'http://a.example/',
      change('transfer', '一镇', known('一镇'), '西林县', '2025', known('西林县')),
      change('merge', '二镇', known('二镇'), '三镇', '2025', known('三镇')),
      change('abolish', '四镇', known('四镇'), null, '2025'),
    );
    decide(
      w,
      queue(w).map(({ id }) => ({ id, action: 'accept' })),
    );
    expect(w.gazetteer.get(w.ids.一镇)?.parents).toEqual(['甲省', '西林县']);
    expect(w.gazetteer.get(w.ids.一镇, '2024')?.parents).toEqual(['甲省', '东林县']);
    expect(w.gazetteer.get(w.ids.二镇)?.name).toBe('三镇');
    expect(w.gazetteer.get(w.ids.四镇)?.validTo).toBe('2025');
  });
});

test('the policy accepts only what independent sites agree on, as a decision that can be undone', async () => {
  const { w, id, named } = await withVillage({ acceptSites: 2 });
  say(w, 'http://b.example/', mention('青溪村', at(w.ids.东林县)));
  expect(acceptByPolicy(w, 1)).toBe(0);
  say(w, 'http://c.example/', coordinate('青溪村', at(w.ids.东林县), 100.5002, 35.01));
  expect(acceptByPolicy(w, 1)).toBe(1);
  expect(candidateDetail(w, id).decisions).toMatchObject([{ action: 'accept', reviewer: 'policy: 2 sites agree' }]);
  expect(labelledSentences(w.db)).toEqual([]);
  undoRun(w.db, 1, 'test');
  expect(named('青溪村')).toEqual([]);
});
