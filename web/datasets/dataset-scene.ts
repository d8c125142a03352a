import type { Dataset } from '../../src/server/schemas/dataset.js';
import type { MapPoint, MapScene } from '../map/scene.js';

const AREA_VIEW_RADIUS_METRES = 60_000;

/** The places that a data set covers, or else the middle of its stated area. */
function pointsOf({ id, places, bbox }: Dataset): MapPoint[] {
  const located = places.flatMap(({ name, point }) => (point ? [{ id, name, ...point }] : []));
  if (located.length > 0 || bbox === null) return located;
  const [west, south, east, north] = unwrapped(bbox);
  return [{ id, name: '', lon: (west + east) / 2, lat: (south + north) / 2 }];
}

function unwrapped([west, south, east, north]: readonly number[]): number[] {
  return [west, Math.max(-85, south), east < west ? east + 360 : east, Math.min(85, north)];
}

/** All the results, or the one that is open with its area. The map moves when `key` changes. */
export function datasetScene(key: string, results: readonly Dataset[], open: Dataset | undefined): MapScene {
  const points = (open ? [open] : results).flatMap(pointsOf);
  const surroundings = points.length > 0 ? { ...points[0], radiusMetres: AREA_VIEW_RADIUS_METRES } : null;
  if (!open?.bbox) return { key, points, surroundings };
  const [west, south, east, north] = unwrapped(open.bbox);
  const ring = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
  return { key, points, surroundings, region: { type: 'Polygon', coordinates: [ring] } };
}
