import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Polygon } from 'geojson';
import type { Wgs84Point } from '../domain/location.js';

function outline(corners: string): Polygon {
  const ring = corners
    .trim()
    .split(/\s+/)
    .map((corner) => corner.split(',').map(Number));
  return { type: 'Polygon', coordinates: [[...ring, ring[0]]] };
}

/** A loose envelope that errs outwards, so that no place with shifted maps is left out. It is no border. */
const SHIFTED = outline(`
  73.2,39.6 74.6,40.8 76.4,41.3 79.8,42.4 79.6,45.2 82.1,45.8 82.8,47.5 85.2,47.4 86.5,49.2 88.1,49.4 91.2,46.9
  91.2,45.5 95.5,44.6 96.7,43 101.8,42.8 105,42 110.2,43 111.2,45.3 115.6,46 117.4,46.9 115.2,47.8 116.5,50.1
  118.8,50.2 120.4,53.5 123.6,53.8 126.2,53 127.9,50 130.9,49.1 131.3,48 135.3,48.7 133.4,44.9 131.5,44.6
  131.4,42.8 130.7,42.2 129.5,42.2 128.3,41.2 126.8,41.3 124.4,39.6 123.4,37 123.8,30 124,25.4 121.9,21.6
  118.2,15 116.5,7 112,3.5 109.4,6 110.4,15 108,18.3 108,21.3 106.5,21.8 106.3,22.7 105.3,22.9 103.9,22.3
  102,22.2 101.9,20.9 99.9,21.3 98.9,22.1 98.5,23.8 97.3,23.7 97.4,25.2 98.3,26.6 98,27.6 96,27.6 92,26.7
  91.4,27.7 89.7,27.9 88.9,27.1 88.3,27.7 85.9,27.7 83.6,28.9 81,29.8 78.5,31.1 78.1,34.5 75.7,35.9 74.2,36.9
  74.5,38.2 73.6,38.4`);

const TAIWAN_HONG_KONG_MACAO = [
  outline('119.2,23.7 121.2,25.5 122.3,25.7 121.8,21.7 120.4,21.7 119.2,23.1'),
  outline('113.82,22.18 113.87,22.42 114.06,22.503 114.15,22.545 114.23,22.55 114.46,22.56 114.46,22.14'),
  outline('113.53,22.18 113.535,22.213 113.565,22.213 113.6,22.16 113.6,22.1 113.552,22.108'),
];

/** Whether Amap, Tencent and Baidu shift their maps here. Elsewhere they give plain WGS-84. */
export function isInShiftedArea({ lon, lat }: Wgs84Point): boolean {
  return booleanPointInPolygon([lon, lat], SHIFTED);
}

/** Google shifts its maps on the mainland only. */
export function isOnMainland(point: Wgs84Point): boolean {
  return (
    isInShiftedArea(point) &&
    !TAIWAN_HONG_KONG_MACAO.some((area) => booleanPointInPolygon([point.lon, point.lat], area))
  );
}
