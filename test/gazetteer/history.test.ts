import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addPlace, editPlace, mergePlaces, splitPlace } from '../../src/gazetteer/hand-edits.js';
import { applyBatch } from '../../src/gazetteer/history/batches.js';
import { listBatches, placeHistory } from '../../src/gazetteer/history/read-history.js';
import { lastBatchId, undoBatch, undoRun } from '../../src/gazetteer/history/undo.js';
import { parseWorldDate } from '../../src/gazetteer/world-date.js';
import { locationAt } from '../support/workspace.js';
import { office } from './support.js';

const DECISION = { kind: 'decision', actor: 'clerk', reason: 'Accept' };
const NOTICE = [{ source: 'https://notice.test/1', sentence: '敦煌市更名为沙州市。', licence: null }];

test('a renaming and a transfer keep the id, and the past can be read', async () => {
  const { db, gazetteer, ids } = await office();
  applyBatch(db, DECISION, (editor) => {
    editor.rename(ids.敦煌市, { name: '沙州市', trust: 'official', date: '2030-05-01', standard: true }, NOTICE);
    editor.setParent(ids.七里镇, ids.瓜州县, '2031');
    editor.create({ name: '新镇', trust: 'official', validFrom: '2032', parentId: ids.敦煌市 });
  });
  expect(gazetteer.get(ids.敦煌市).names[0]).toMatchObject({
    name: '沙州市',
    standard: false,
    validFrom: '2030-05-01',
  });
  expect(gazetteer.placesNamed('敦煌')).toMatchObject([{ place: { id: ids.敦煌市 }, matchedAs: 'former' }]);
  const parentOn = (date) => gazetteer.get(ids.七里镇, date).parents.at(-1);
  expect(['2030-04-30', '2030-05-01', '2031-01-01'].map(parentOn)).toEqual(['敦煌市', '沙州市', '瓜州县']);
  const inside = (asOf) => gazetteer.lookup({ withinId: ids.敦煌市, asOf }).matches.map(({ name }) => name);
  expect([inside('2020'), inside('2033')]).toEqual([['七里镇'], ['新镇']]);
  expect(placeHistory(db, ids.敦煌市)).toContainEqual(
    expect.objectContaining({
      description: 'name: 敦煌市 → 沙州市',
      evidence: NOTICE,
      batch: expect.objectContaining(DECISION),
    }),
  );
  const older = (editor) => editor.rename(ids.敦煌市, { name: '敦煌县', trust: 'page', date: '1950' });
  expect(() => applyBatch(db, DECISION, older)).toThrow(/out of date/);
});

test('an edit cannot make a place end before it began', async () => {
  const workspace = await office();
  const { placeId } = addPlace(workspace, { name: '新镇', date: '2019-06-01' });
  expect(() => editPlace(workspace, placeId, { validTo: '2018' })).toThrow('cannot end (2018) before it began');
  editPlace(workspace, placeId, { validTo: '2019' });
  expect(() => editPlace(workspace, placeId, { validFrom: '2020' })).toThrow('cannot end');
});

test('merged ids keep resolving, and a split takes its name along', async () => {
  const workspace = await office();
  const { gazetteer, ids, db } = workspace;
  const kept = addPlace(workspace, { name: '莫高窟', parentId: ids.敦煌市 }).placeId;
  const twin = addPlace(workspace, { name: '千佛洞', point: { lon: 94.81, lat: 40.04, datum: 'wgs84' } }).placeId;
  const cave = addPlace(workspace, { name: '藏经洞', parentId: twin }).placeId;
  const { batchId } = mergePlaces(workspace, [twin], kept);
  expect(gazetteer.get(twin)).toMatchObject({ id: kept, location: { lon: 94.81 } });
  expect(gazetteer.get(cave).parentId).toBe(kept);
  expect(workspace.named('千佛洞').map(({ id }) => id)).toEqual([kept]);
  const split = splitPlace(workspace, kept, ['千佛洞']);
  expect(workspace.named('千佛洞')).toMatchObject([{ id: split.partIds[0], parentId: ids.敦煌市 }]);
  expect(() => undoBatch(db, batchId, 'clerk')).toThrow(`toposcout undo ${split.batchId}`);
  for (const id of [split.batchId, batchId]) undoBatch(db, id, 'clerk');
  expect(gazetteer.get(twin)).toMatchObject({ id: twin, name: '千佛洞' });
  expect(gazetteer.get(kept).location).toBeNull();
});

test('an undo is refused only by a change that builds on it', async () => {
  const workspace = await office();
  const { db, ids, gazetteer } = workspace;
  const alias = editPlace(workspace, ids.敦煌市, { aliases: ['沙州'] });
  const moved = editPlace(workspace, ids.敦煌市, { point: { lon: 94.7, lat: 40.1, datum: 'wgs84' } });
  editPlace(workspace, ids.敦煌市, { point: { lon: 94.8, lat: 40.1, datum: 'wgs84' } });
  const village = addPlace(workspace, { name: '甲村' });
  addPlace(workspace, { name: '甲村小学', parentId: village.placeId });
  undoBatch(db, alias.batchId, 'clerk');
  expect(gazetteer.placesNamed('沙州')).toEqual([]);
  expect(() => undoBatch(db, alias.batchId, 'clerk')).toThrow(/already undone/);
  expect(() => undoBatch(db, moved.batchId, 'clerk')).toThrow(/changed 敦煌市/);
  expect(() => undoBatch(db, village.batchId, 'clerk')).toThrow(/changed 甲村小学/);
  expect(() => undoBatch(db, 1, 'clerk')).toThrow(/starter/);
  expect(() => undoBatch(db, 99, 'clerk')).toThrow(/no batch 99/);
});

test('a run is undone whole, its ids are not used again, and the log only grows', async () => {
  const { db, added } = await office();
  const create = (name, runId) =>
    applyBatch(db, { ...DECISION, runId }, (editor) => editor.create({ name, trust: 'page' }));
  const [, , last] = [create('甲村', 7), create('乙村', 8), create('丙村', 7)];
  expect(undoRun(db, 7, 'clerk')).toHaveLength(2);
  expect(added().map(({ name }) => name)).toEqual(['乙村']);
  expect(create('丁村').result).toBeGreaterThan(last.result);
  expect(placeHistory(db, last.result).map(({ description }) => description)).toEqual(['created 丙村', 'removed 丙村']);
  expect(listBatches(db, { runId: 7 }).map(({ undoneBy }) => undoneBy)).not.toContain(null);
});

test("a bulk change may add to the user's place, but not overwrite it", async () => {
  const { db, bring, added } = await office();
  await bring('地名,上级,经度,纬度\n莫高窟,敦煌市,94.81,40.04');
  const [before] = added();
  const inBulk = (change) => () => applyBatch(db, { ...DECISION, keepUserValues: true }, change);
  expect(inBulk((editor) => editor.set(before.id, { location: locationAt([95, 40]) }))).toThrow(/your own/);
  expect(inBulk((editor) => editor.rename(before.id, { name: '漠高窟', trust: 'official' }))).toThrow(/your own/);
  expect(inBulk((editor) => editor.setParent(before.id, 1))).toThrow(/your own/);
  expect(inBulk((editor) => editor.abolish(before.id, '2020'))).toThrow(/your own/);
  expect(added()).toEqual([before]);
  inBulk((editor) => editor.addName(before.id, { name: '千佛洞', kind: 'alias', trust: 'page' }))();
  expect(added()[0].names).toHaveLength(2);
});

test('any edits, undone in any order that is allowed, leave the places as they were', async () => {
  const { db, all } = await office();
  const snapshot = () =>
    all().map((place) => ({ ...place, names: place.names.toSorted((a, b) => a.name.localeCompare(b.name)) }));
  const before = snapshot();
  const names = ['沙州市', '敦煌市', '敦煌', '安西县'];
  const edits = [
    (editor, id, n) => editor.rename(id, { name: names[n % 4], trust: 'user', date: n % 3 ? null : `20${10 + n}` }),
    (editor, id, n) => editor.addName(id, { name: names[n % 4], kind: 'alias', trust: 'page' }, NOTICE),
    (editor, id, n) => editor.removeName(id, names[n % 4]),
    (editor, id, n) => editor.setParent(id, 1 + (n % 5), n % 2 ? null : `20${10 + n}`),
    (editor, id, n) => editor.merge(id, 1 + (n % 5), n % 2 ? null : '2030'),
    (editor, id, n) => editor.set(id, { location: locationAt([90 + n, 40]) }),
    (editor, id, n) => editor.setExternalId(id, 'wikidata', `Q${n % 3}`),
    (editor, id, n) => editor.split(id, [{ name: names[n % 4], trust: 'user' }], { ends: n % 2 === 0 }),
  ];
  const unlessRefused = (work) => {
    try {
      return work();
    } catch (error) {
      if (error.name !== 'ToposcoutError') throw error;
    }
  };
  const steps = fc.array(fc.tuple(fc.nat(edits.length - 1), fc.integer({ min: 1, max: 5 }), fc.nat(11)), {
    maxLength: 8,
  });
  const check = (chosen, early) => {
    const batchIds = chosen.flatMap(
      ([edit, id, n]) =>
        unlessRefused(() => applyBatch(db, DECISION, (editor) => edits[edit](editor, id, n)).batchId) ?? [],
    );
    for (const index of early)
      if (index < batchIds.length) unlessRefused(() => undoBatch(db, batchIds[index], 'clerk'));
    for (let id = lastBatchId(db, 'decision'); id !== null; id = lastBatchId(db, 'decision'))
      undoBatch(db, id, 'clerk');
    expect(snapshot()).toEqual(before);
  };
  fc.assert(fc.property(steps, fc.array(fc.nat(7), { maxLength: 4 }), check), {
    seed: 3,
    numRuns: 400,
    endOnFailure: true,
  });
});

test.each([
  ['2019', '2019'],
  ['2019/3/2', '2019-03-02'],
  ['２０１９年３月', '2019-03'],
  ['20190321', '2019-03-21'],
  ['2019-03-21T08:00:00Z', '2019-03-21'],
  ['2019-02-30', null],
  ['3/4/2019', null],
])('the date %s is %s', (text, date) => expect(parseWorldDate(text)).toBe(date));
