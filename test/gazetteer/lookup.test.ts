import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/db/database.js';
import { seededRandom } from '../../src/domain/random.js';
import { Gazetteer } from '../../src/gazetteer/gazetteer.js';
import { addPlace } from '../../src/gazetteer/hand-edits.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { runCli } from '../support/cli.js';
import { DIVISIONS, office } from './support.js';

const PLACES = [
  ...DIVISIONS,
  {
    name: '莫高窟',
    parent: '敦煌市',
    at: [94.81, 40.04],
    type: 'sight',
    names: [{ name: '千佛洞', kind: 'alias', trust: 'page' }],
  },
  { name: '新华村', parent: '七里镇', at: [94.6, 40.1] },
  { name: '新华村', parent: '瓜州县', at: [95.7, 40.5] },
];

test('a place is found by every kind of name, and by where it lies', async () => {
  const { gazetteer, ids } = await office(PLACES);
  const find = (query) => gazetteer.lookup(query).matches.map(({ parents, name }) => `${parents.at(-1) ?? ''}${name}`);
  for (const name of ['敦煌市', '敦煌', 'Dūnhuáng', 'dun huang shi', '甘肅省敦煌市', '620982']) {
    expect(find({ name }), name).toEqual(['酒泉市敦煌市']);
  }
  expect(gazetteer.lookup({ name: '千佛洞' }).matches).toMatchObject([{ name: '莫高窟', matchedAs: 'alias' }]);
  expect(find({ name: '莫高', prefix: true })).toEqual(['敦煌市莫高窟']);
  expect(find({ name: 'mog', prefix: true })).toEqual(['敦煌市莫高窟']);
  expect(find({ name: '%', prefix: true })).toEqual([]);
  expect(find({ name: '新华村', withinId: ids.敦煌市 })).toEqual(['七里镇新华村']);
  expect(find({ name: '新华村', near: { centre: { lon: 95.7, lat: 40.4 }, radiusMetres: 200_000 } })[0]).toBe(
    '瓜州县新华村',
  );
  expect(find({ withinId: ids.敦煌市, types: ['sight'] })).toEqual(['敦煌市莫高窟']);
  expect(find({ parentId: ids.敦煌市, divisionsOnly: true })).toEqual(['敦煌市七里镇']);
  expect(find({ box: [95, 40, 96, 41] }).sort()).toEqual(['瓜州县新华村', '酒泉市瓜州县']);
  expect(gazetteer.placesInBox([94, 39, 99, 41], 2).map(({ level }) => level)).toEqual(['prefecture', 'county']);
  expect(gazetteer.lookup({ name: '新华村', limit: 1 }).more).toBe(true);
  expect(gazetteer.lookup({ name: '新华村', limit: 1, offset: 1 })).toMatchObject({
    more: false,
    matches: [{ id: ids.新华村 }],
  });
});

test('the nearest places are those that a full scan finds, also across the 180th meridian and at the poles', async () => {
  const random = seededRandom(5);
  const points = Array.from({ length: 300 }, () => [random() * 360 - 180, random() * 180 - 90]);
  const { gazetteer, all } = await office(points.map((at, index) => ({ name: `点${index}`, at })));
  const places = all();
  const degrees = (max) => fc.integer({ min: -max, max });
  const check = (lon, lat, radius) => {
    const metres = ({ location }) => distanceMetres({ lon, lat }, location);
    const expected = places.filter((place) => metres(place) <= radius).sort((a, b) => metres(a) - metres(b));
    expect(gazetteer.placesNear({ lon, lat }, radius, 5).map(({ id }) => id)).toEqual(
      expected.slice(0, 5).map(({ id }) => id),
    );
  };
  fc.assert(fc.property(degrees(180), degrees(90), fc.integer({ min: 0, max: 3_000_000 }), check), {
    seed: 1,
    numRuns: 40,
  });
});

test('cached answers follow another connection, another process and a rollback', async () => {
  const workspace = await office();
  const readOnly = openDatabase(workspace.db.path, { readOnly: true });
  const reader = new Gazetteer(readOnly);
  expect([reader.placesNamed('阳关'), reader.placesNamed('玉门关')]).toEqual([[], []]);
  expect(reader.summaryOf(1)).toBe(reader.summaryOf(1));
  addPlace(workspace, { name: '阳关' });
  expect([reader.placesNamed('阳关').length, reader.placesNamed('玉门关').length]).toEqual([1, 0]);
  await runCli(['--db', workspace.db.path, 'place', 'add', '玉门关'], { cwd: workspace.folder });
  expect(reader.placesNamed('玉门关')).toHaveLength(1);
  readOnly.close();

  const addAndFail = () => {
    addPlace(workspace, { name: '悬泉置' });
    expect(workspace.gazetteer.placesNamed('悬泉置')).toHaveLength(1);
    throw new Error('stop');
  };
  expect(() => workspace.db.write(addAndFail)).toThrow('stop');
  expect(workspace.gazetteer.placesNamed('悬泉置')).toEqual([]);
});
