import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDegrees } from '../../../src/spatial/coordinates/degrees.js';

test.each([
  ['118.78', 118.78],
  [' -73.5 ', -73.5],
  ['１１８．７８', 118.78],
  ['118,78', 118.78],
  ['118.78°E', 118.78],
  ['东经118°46′48″', 118.78],
  ['東經：118度46分48秒', 118.78],
  ["118°46'48''", 118.78],
  ['118°46’48”', 118.78],
  ['118 46 48', 118.78],
  ['118:46:48', 118.78],
  ['31º15＇N', 31.25],
  ['北纬 40° 05′ 24.0″', 40.09],
  ['S 33°30.6′', -33.51],
  ['西经70度', -70],
])('reads %s', (text, degrees) => {
  expect(parseDegrees(text)).toBeCloseTo(degrees, 9);
});

test.each(['', '无', '181.5', '北纬118°', '31°75′', '31.5°20′', '2019-03-21', '118.7, 32.1', '25℃', '1e2'])(
  'refuses "%s"',
  (text) => {
    expect(parseDegrees(text)).toBeNull();
  },
);

test('gives an angle or nothing, whatever the cell holds', () => {
  const cells = fc.string({ unit: fc.constantFrom(...'0189.°′″ -,:东经NS度分') });
  fc.assert(
    fc.property(cells, (text) => Math.abs(parseDegrees(text) ?? 0) <= 180),
    { seed: 1, numRuns: 2000 },
  );
});
