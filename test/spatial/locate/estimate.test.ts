import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import type { Polygon } from 'geojson';
import { expect, test } from 'vitest';
import { DIRECTIONS, type UncertainPoint } from '../../../src/domain/location.js';
import type { RelativePosition } from '../../../src/domain/relation.js';
import { directionFrom, distanceMetres } from '../../../src/spatial/geometry.js';
import { estimateLocation } from '../../../src/spatial/locate/estimate.js';
import { locationAt, type TestPlace, workspaceWith } from '../../support/workspace.js';
import { DIVISIONS } from '../places.js';

const DUNHUANG = { lon: 94.66, lat: 40.14 };
type Said = [reference: string, position: Partial<RelativePosition>, source?: string];

async function estimator(more: TestPlace[] = []) {
  const { gazetteer, ids } = await workspaceWith([...DIVISIONS, ...more]);
  return (parent: string | null, said: Said[], points: [number, number, string][] = []) => {
    const relations = said.map(([reference, position, source = 'a']) => {
      const blank = { term: '', topology: null, direction: null, metres: null };
      return { ...blank, ...position, reference, referenceId: ids[reference] ?? null, source };
    });
    const stated = points.map(([lon, lat, source]) => ({ point: { lon, lat }, radiusMetres: 100, source }));
    const estimate = estimateLocation({ parentId: parent ? ids[parent] : null, points: stated, relations }, gazetteer);
    return { ...estimate, at: estimate.location as UncertainPoint };
  };
}

test('an offset is shortened for the road, and explained', async () => {
  const { at, method, steps, region } = (await estimator())('敦煌市', [
    ['敦煌市', { direction: 'SE', metres: 25_000 }],
  ]);
  expect(method).toBe('estimated');
  expect(directionFrom(DUNHUANG, at)).toBe('SE');
  expect(distanceMetres(DUNHUANG, at)).toBeGreaterThan(15_000);
  expect(distanceMetres(DUNHUANG, at)).toBeLessThan(24_000);
  expect(steps.map(({ kind }) => kind)).toEqual(['offset', 'result']);
  expect(steps[0].text).toContain('25 km south-east of 敦煌市');
  expect(booleanPointInPolygon([at.lon, at.lat], region as Polygon)).toBe(true);
});

test('a smaller division gives a smaller radius', async () => {
  const estimate = await estimator();
  const [province, county, township] = ['甘肃省', '敦煌市', '莫高镇'].map((name) => estimate(name, []).at.radiusMetres);
  expect(province).toBeGreaterThan(county);
  expect(county).toBeGreaterThan(township);
});

test('a distance from the seat goes before a guess at the size of the division', async () => {
  const { at, conflicts } = (await estimator())('敦煌市', [['敦煌市', { direction: 'NW', metres: 400_000 }]]);
  expect(distanceMetres(DUNHUANG, at)).toBeCloseTo(320_000, -3);
  expect(conflicts).toEqual([]);
});

test('a bearing and a distance from one reference make an offset', async () => {
  const { steps } = (await estimator())('酒泉市', [
    ['敦煌市', { direction: 'W', topology: 'within' }],
    ['敦煌市', { metres: 12_000 }],
  ]);
  expect(steps.at(-2)).toMatchObject({ kind: 'offset', direction: 'W', metres: 12_000 });
});

test('a township gives the bearing that a distance lacks', async () => {
  const { at } = (await estimator())('阳关镇', [['敦煌市', { metres: 70_000 }]]);
  expect(distanceMetres(at, { lon: 94.07, lat: 39.92 })).toBeLessThan(5_000);
});

test('a term with no bearing counts as nearness, once its reference has a position', async () => {
  const said: Said[] = [['青岚宾馆', { topology: 'near', term: '对面' }]];
  const before = (await estimator())('敦煌市', said);
  expect(before.steps).toContainEqual(expect.objectContaining({ kind: 'waiting', reference: '青岚宾馆' }));
  const { at } = (await estimator([{ name: '青岚宾馆', parent: '敦煌市', at: [94.7, 40.2] }]))('敦煌市', said);
  expect(at).toMatchObject({ lon: 94.7, lat: 40.2 });
  expect(at.radiusMetres).toBeLessThan(3_000);
});

test('points that disagree are flagged, and the one that more sites give stands', async () => {
  const points: [number, number, string][] = [
    [94.5, 40, 'a'],
    [94.5, 40, 'a'],
    [94.8, 40.04, 'b'],
    [94.801, 40.04, 'c'],
  ];
  const { at, method, conflicts } = (await estimator())('敦煌市', [], points);
  expect([method, at.lon, at.lat]).toEqual(['stated', 94.8, 40.04]);
  expect(conflicts).toMatchObject([{ kind: 'disagree', dropped: { source: 'a' } }]);
});

test('opposite bearings are flagged, not averaged', async () => {
  const east = { direction: 'E', metres: 30_000 } as const;
  const said: Said[] = [
    ['敦煌市', { ...east, direction: 'W' }, 'a'],
    ['敦煌市', east, 'b'],
    ['敦煌市', east, 'c'],
  ];
  const { at, conflicts } = (await estimator())('敦煌市', said);
  expect(directionFrom(DUNHUANG, at)).toBe('E');
  expect(distanceMetres(DUNHUANG, at)).toBeGreaterThan(18_000);
  expect(conflicts).toMatchObject([{ kind: 'disagree', dropped: { direction: 'W' } }]);
});

test('so are opposite bearings over a short way', async () => {
  const said: Said[] = [
    ['敦煌市', { direction: 'W', metres: 5000 }, 'a'],
    ['敦煌市', { direction: 'E', metres: 5000 }, 'b'],
  ];
  const { at, conflicts } = (await estimator())('敦煌市', said);
  expect(distanceMetres(DUNHUANG, at)).toBeGreaterThan(3_000);
  expect(conflicts).toHaveLength(1);
});

test('a point outside the division is flagged and left out', async () => {
  const { at, conflicts } = (await estimator())('敦煌市', [], [[118.8, 32, 'a']]);
  expect(at).toMatchObject(DUNHUANG);
  expect(conflicts).toMatchObject([{ kind: 'outside', text: expect.stringContaining('is not in 敦煌市') }]);
});

test('an imported boundary sets the radius and the region', async () => {
  const ring = [
    [100, 30],
    [100.04, 30],
    [100.04, 30.04],
    [100, 30.04],
    [100, 30],
  ];
  const geometry = { type: 'Polygon' as const, coordinates: [ring] };
  const estimate = await estimator([
    { name: '青岚县', level: 'county', location: { ...locationAt([100.02, 30.02]), geometry } },
  ]);
  const { at, region } = estimate('青岚县', []);
  expect(region).toEqual(geometry);
  expect(at.radiusMetres).toBeLessThan(3_000);
  expect(estimate('青岚县', [], [[100.1, 30.02, 'a']]).conflicts).toMatchObject([{ kind: 'outside' }]);
});

test('nothing known gives no position', async () => {
  expect((await estimator())(null, [['某处', { direction: 'N' }]])).toMatchObject({ location: null, region: null });
});

test('any relations give a position on earth', async () => {
  const estimate = await estimator();
  const position = fc.record({
    topology: fc.constantFrom(null, 'within', 'touches', 'near', 'disjoint', 'contains', 'equals'),
    direction: fc.constantFrom(null, ...DIRECTIONS),
    metres: fc.option(fc.integer({ min: 0, max: 30_000_000 })),
  });
  const said = fc.array(fc.tuple(fc.constantFrom('敦煌市', '莫高镇', '南京市'), position, fc.constantFrom('a', 'b')));
  fc.assert(
    fc.property(fc.constantFrom(null, '敦煌市'), said, (parent, relations) => {
      const { location: at } = estimate(parent, relations);
      return at === null || (Math.abs(at.lon) <= 180 && Math.abs(at.lat) <= 90 && at.radiusMetres > 0);
    }),
    { seed: 1, numRuns: 500 },
  );
});
