import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromBaiduMetres, fromWgs84, toWgs84 } from '../../src/spatial/datum.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { isOnMainland } from '../../src/spatial/shifted-area.js';

const ZHUMADIAN = { lon: 114.0164322, lat: 33.0133556 };

test.each([
  { lon: 114.022306, lat: 33.0115324, datum: 'gcj02' as const },
  { lon: 114.0287781, lat: 33.0176697, datum: 'bd09' as const },
  fromBaiduMetres(12693763.634, 3874151.929),
])('reads one point from $datum', (written) => {
  expect(distanceMetres(toWgs84(written), ZHUMADIAN)).toBeLessThan(1);
});

test.each([
  ['Seoul', 126.98, 37.57],
  ['Hanoi', 105.85, 21.03],
  ['Delhi', 77.2, 28.6],
  ['Ulaanbaatar', 106.9, 47.9],
  ['Paris', 2.35, 48.86],
])('leaves %s where it is', (_, lon, lat) => {
  expect(toWgs84({ lon, lat, datum: 'gcj02' })).toEqual({ lon, lat });
  expect(fromWgs84({ lon, lat }, 'bd09')).toEqual({ lon, lat, datum: 'bd09' });
});

test.each([
  ['深圳', 114.06, 22.54, true],
  ['珠海', 113.57, 22.27, true],
  ['漠河', 122.37, 53.48, true],
  ['瑞丽', 97.85, 24.01, true],
  ['九龙', 114.17, 22.32, false],
  ['澳门', 113.545, 22.19, false],
  ['台北', 121.56, 25.04, false],
])('shifts %s, and knows whether Google does', (_, lon, lat, mainland) => {
  expect(distanceMetres(fromWgs84({ lon, lat }, 'gcj02'), { lon, lat })).toBeGreaterThan(100);
  expect(isOnMainland({ lon, lat })).toBe(mainland);
});

test('a point comes back from either datum', () => {
  const points = fc.record({
    lon: fc.double({ min: 100, max: 120, noNaN: true }),
    lat: fc.double({ min: 24, max: 41, noNaN: true }),
  });
  fc.assert(
    fc.property(points, fc.constantFrom('gcj02' as const, 'bd09' as const), (point, datum) => {
      expect(distanceMetres(toWgs84(fromWgs84(point, datum)), point)).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});
