import { expect, test } from 'vitest';
import type { Claim } from '../../src/domain/claim.js';
import type { Workspace } from '../../src/gazetteer/workspace.js';
import { decide } from '../../src/review/decide.js';
import { candidateDetail } from '../../src/review/detail.js';
import { acceptByPolicy } from '../../src/review/policy.js';
import { undoDecisions } from '../../src/review/undo.js';
import { at, change, coordinate, eastOf, mention, queue, reviewWorkspace, say } from '../support/claims.js';

const acceptAll = (w: Workspace, filter = {}) =>
  decide(
    w,
    queue(w, filter).map(({ id }) => ({ id, action: 'accept' })),
  );
const named = (w: Workspace, name: string) => w.gazetteer.lookup({ name }).matches;
const townships = (...names: string[]) =>
  reviewWorkspace(names.map((name) => ({ name, level: 'township', parent: '东林县' })));

test("a merged place's abolition does not pass to the survivor", async () => {
  const w = await townships('张庄镇', '李集镇');
  const known = (name: string) => at(w.ids.东林县, w.ids[name]);
  say(w, 'http://a.example/', change('merge', '张庄镇', known('张庄镇'), '李集镇', '2025', known('李集镇')));
  say(w, 'http://b.example/', { ...change('abolish', '张庄镇', known('张庄镇'), null, '2025'), confidence: 0.5 });
  expect(() => acceptAll(w)).toThrow(/older than/);
  acceptAll(w, { kind: 'merge' });
  expect(queue(w)).toEqual([]);
  expect(w.gazetteer.get(w.ids.李集镇)?.validTo).toBeNull();
});

test('an older transfer does not move a place back', async () => {
  const w = await townships('张庄镇');
  const transfer = (to: string, date: string) =>
    change('transfer', '张庄镇', at(null, w.ids.张庄镇), to, date, at(null, w.ids[to]));
  say(w, 'http://a.example/', transfer('西林县', '2025'));
  acceptAll(w);
  say(w, 'http://b.example/', transfer('东林县', '2022'));
  expect(queue(w, { setAside: 'outdated' })).toHaveLength(1);
});

test('a vaguely placed record does not swallow its namesakes', async () => {
  const w = await reviewWorkspace();
  for (const name of ['东林县', '西林县', '甲省'])
    say(w, `http://a.example/${name}`, mention('青溪村', at(w.ids[name])));
  decide(w, [{ id: queue(w).find(({ parents }) => parents.length === 1)?.id as number, action: 'accept' }]);
  expect(queue(w).map(({ kind, parents }) => `${kind} ${parents.at(-1)}`)).toEqual(['new 东林县', 'new 西林县']);
});

test('the halves of a split become two places', async () => {
  const w = await reviewWorkspace();
  say(
    w,
    'http://a.example/',
    coordinate('青溪村', at(w.ids.东林县), 100.4, 35),
    coordinate('青溪村', at(w.ids.东林县), 100.6, 35),
  );
  const [{ id, claims }] = queue(w);
  decide(w, [{ id, action: 'split', claimIds: [claims[0].id] }]);
  acceptAll(w, { limit: 1 });
  acceptAll(w);
  expect(
    named(w, '青溪村')
      .map(({ location }) => location?.lon)
      .sort(),
  ).toEqual([100.4, 100.6]);
});

test('a new name and the renaming that made it are one place, and a correction makes no second one', async () => {
  const w = await reviewWorkspace();
  const about = at(w.ids.东林县);
  say(w, 'http://a.example/', coordinate('新村', about, 100.5, 35), {
    ...change('rename', '老村', about, '新村', '2026', about),
    confidence: 0.3,
  });
  acceptAll(w);
  expect(named(w, '新村')).toMatchObject([
    { names: expect.arrayContaining([expect.objectContaining({ name: '老村', kind: 'former' })]) },
  ]);
  say(w, 'http://b.example/', mention('新材', about));
  expect(() => decide(w, [{ id: queue(w)[0].id, action: 'accept', edits: { name: '新村' } }])).toThrow(/a second 新村/);
});

test('what is only proposed is not accepted in bulk, and rejecting it does not hide the final notice', async () => {
  const w = await townships('张庄镇');
  const rename = change('rename', '张庄镇', at(w.ids.东林县, w.ids.张庄镇), '张庄街道', '2026');
  say(w, 'http://a.example/', { ...rename, proposed: true } as typeof rename, mention('青溪村'));
  expect(queue(w)[0].proposed).toBe(true);
  expect(() => acceptAll(w)).toThrow(/only put forward/);
  decide(w, [{ id: queue(w)[0].id, action: 'reject' }]);
  say(w, 'http://b.example/', rename);
  expect(queue(w, { kind: 'rename' })).toMatchObject([{ proposed: false }]);
});

test('rejecting an unplaced name holds for its mentions, but not for a located namesake', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', mention('青溪村'));
  decide(w, [{ id: queue(w)[0].id, action: 'reject' }]);
  say(w, 'http://b.example/', mention('青溪村', at(w.ids.东林县)));
  expect(queue(w)).toEqual([]);
  say(w, 'http://c.example/', coordinate('青溪村', at(w.ids.海门县), 118.2, 26));
  expect(queue(w)).toHaveLength(1);
});

test('later pages in the old spelling still reach a place whose name was corrected, until that is undone', async () => {
  const w = await reviewWorkspace();
  say(w, 'http://a.example/', mention('青溪材', at(w.ids.东林县)));
  decide(w, [{ id: queue(w)[0].id, action: 'accept', edits: { name: '青溪村' } }]);
  say(w, 'http://b.example/', coordinate('青溪材', at(w.ids.东林县), 100.5, 35));
  expect(queue(w)).toMatchObject([{ kind: 'location', name: '青溪村' }]);
  undoDecisions(w);
  expect(queue(w)).toMatchObject([{ kind: 'new', name: '青溪材', claims: { length: 2 } }]);
});

test('the policy records only what enough sites say, and a relation in conflict is not recorded', async () => {
  const w = await reviewWorkspace([], { acceptSites: 2 });
  const about = at(w.ids.东林县);
  const east = eastOf('青溪村', about, '东林县', at(w.ids.甲省, w.ids.东林县), 9000);
  for (const site of ['a', 'b']) say(w, `http://${site}.example/`, east);
  say(w, 'http://c.example/', coordinate('青溪村', about, 100.59, 35));
  expect(acceptByPolicy(w, 1)).toBe(1);
  expect(named(w, '青溪村')[0].location?.method).toBe('estimated');
  undoDecisions(w, 'policy: 2 sites agree');
  say(w, 'http://d.example/', { ...east, direction: 'W', metres: 20_000 } as typeof east);
  expect(candidateDetail(w, queue(w)[0].id).relations).toMatchObject([{ direction: 'E' }]);
});

test('a side of a province, or a range wider than the county, is not proposed as a position', async () => {
  const w = await reviewWorkspace();
  const eastPart = {
    ...eastOf('青石港', at(w.ids.甲省), '甲省', at(null, w.ids.甲省), 1),
    metres: null,
    topology: 'within',
  };
  const range = {
    ...coordinate('青溪沟', at(w.ids.东林县), 100.6, 35),
    radiusMetres: 200_000,
    bbox: [98, 33, 103, 37],
  };
  say(w, 'http://a.example/', eastPart as Claim, range as Claim);
  expect(queue(w).map(({ location }) => location)).toEqual([null, null]);
});

test('a place of no known division is set aside when it lies in one outside the territory', async () => {
  const w = await reviewWorkspace([], { territory: ['东林县'] });
  const within = (name: string, division: string) =>
    ({ ...eastOf(name, at(null), division, at(null, w.ids[division]), 1), metres: null, topology: 'within' }) as Claim;
  say(w, 'http://a.example/', within('青石岭', '西林县'), within('白云岭', '西林县'), within('白云岭', '东林县'));
  expect(queue(w).map(({ name }) => name)).toEqual(['白云岭']);
});

test('a name that its page uses often comes first, and a country by its full name never', async () => {
  const w = await reviewWorkspace();
  const about = at(w.ids.东林县);
  say(w, 'http://a.example/', mention('丁家村', about), mention('青石村', about, { count: 5 }), mention('冰岛共和国'));
  expect(queue(w).map(({ name }) => name)).toEqual(['青石村', '丁家村']);
});
