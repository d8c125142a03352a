import { bbox } from '@turf/bbox';
import type { Feature, FeatureCollection, GeoJsonProperties, Geometry, Position } from 'geojson';
import type { Datum, Wgs84Box, Wgs84Point } from '../../src/domain/location.js';
import { fromWgs84 } from '../../src/spatial/datum.js';
import { offsetPoint } from '../../src/spatial/geometry.js';
import type { MapPoint, MapScene } from './scene.js';

const CIRCLE_CORNERS = 64;
/** Close enough to drag the pin with care, wide enough to show some neighbours. */
const MIN_VIEW_RADIUS_METRES = 600;
const CHINA: Wgs84Box = [78, 19, 132, 50];

/** Shifts WGS-84 geometries into the datum of the tiles beneath them. */
function collection(features: readonly [Geometry, GeoJsonProperties][], datum: Datum): FeatureCollection {
  return {
    type: 'FeatureCollection',
    features: features.map(
      ([geometry, properties]): Feature => ({ type: 'Feature', geometry: shifted(geometry, datum), properties }),
    ),
  };
}

function shifted(geometry: Geometry, datum: Datum): Geometry {
  if (datum === 'wgs84') return geometry;
  if (geometry.type === 'GeometryCollection') {
    return { ...geometry, geometries: geometry.geometries.map((part) => shifted(part, datum)) };
  }
  const shift = (nested: unknown[]): unknown[] => {
    if (typeof nested[0] !== 'number') return nested.map((inner) => shift(inner as unknown[]));
    return positionOf(fromWgs84({ lon: nested[0], lat: nested[1] as number }, datum));
  };
  return { ...geometry, coordinates: shift(geometry.coordinates) } as Geometry;
}

export function positionOf({ lon, lat }: Wgs84Point): [number, number] {
  return [lon, lat];
}

function ringAround(centre: Wgs84Point, radiusMetres: number): Position[] {
  return Array.from({ length: CIRCLE_CORNERS + 1 }, (_, corner) =>
    positionOf(offsetPoint(centre, ((corner % CIRCLE_CORNERS) * 360) / CIRCLE_CORNERS, radiusMetres)),
  );
}

/** Earlier points win where labels collide. */
export function pointsOverlay(points: readonly (MapPoint & { role?: string })[], datum: Datum): FeatureCollection {
  return collection(
    points.map(({ id, name, role = '', ...point }, order) => [
      { type: 'Point', coordinates: positionOf(point) },
      { id, name, role, order },
    ]),
    datum,
  );
}

export function sceneOverlays(
  { subject, region, references = [], points = [] }: MapScene,
  datum: Datum,
): Record<'region' | 'links' | 'points', FeatureCollection> {
  const circle: Geometry | null = subject?.radiusMetres
    ? { type: 'Polygon', coordinates: [ringAround(subject, subject.radiusMetres)] }
    : null;
  const shape = region ?? circle;
  const links = references.flatMap(({ caption = '', ...from }): [Geometry, GeoJsonProperties][] => {
    if (!subject) return [];
    const middle = [(from.lon + subject.lon) / 2, (from.lat + subject.lat) / 2];
    return [
      [{ type: 'LineString', coordinates: [from, subject].map(positionOf) }, {}],
      [{ type: 'Point', coordinates: middle }, { name: caption }],
    ];
  });
  const subjects = subject ? [{ ...subject, role: 'subject' }] : [];
  return {
    region: collection(shape ? [[shape, {}]] : [], datum),
    links: collection(links, datum),
    points: pointsOverlay([...subjects, ...references.map((one) => ({ ...one, role: 'reference' })), ...points], datum),
  };
}

/** Meridians and parallels at a round step, so that an offline map shows when it is moved or zoomed. */
export function gridOverlay([west, south, east, north]: Wgs84Box): FeatureCollection {
  const rough = Math.max(east - west, north - south) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([5, 2].find((factor) => factor * power <= rough) ?? 1);
  const lines: Position[][] = [];
  const [width, height] = [east - west, north - south];
  const [top, bottom] = [Math.min(85, north + height), Math.max(-85, south - height)];
  for (let lon = Math.floor((west - width) / step) * step; lon < east + width; lon += step) {
    lines.push([bottom, top].map((lat) => [lon, lat]));
  }
  for (let lat = Math.ceil(bottom / step) * step; lat < top; lat += step) {
    lines.push([west - width, east + width].map((lon) => [lon, lat]));
  }
  return collection([[{ type: 'MultiLineString', coordinates: lines }, {}]], 'wgs84');
}

function cornersOf(region: Geometry | null | undefined): Wgs84Point[] {
  if (!region) return [];
  const [west, south, east, north] = bbox(region);
  return [
    { lon: west, lat: south },
    { lon: east, lat: north },
  ];
}

/** The box that shows all of a scene. */
export function extentOf({ subject, region, references = [], points = [], surroundings }: MapScene): Wgs84Box {
  const circles: (Wgs84Point & { radiusMetres?: number })[] = [
    ...[subject, surroundings].flatMap((circle) => circle ?? []),
    ...[...references, ...points].map(({ lon, lat }) => ({ lon, lat })),
    ...cornersOf(region),
  ];
  if (circles.length === 0) return CHINA;
  const corners = circles.flatMap(({ radiusMetres = 0, ...centre }) =>
    [0, 90, 180, 270].map((bearing) => offsetPoint(centre, bearing, Math.max(MIN_VIEW_RADIUS_METRES, radiusMetres))),
  );
  const [lons, lats] = [corners.map(({ lon }) => lon), corners.map(({ lat }) => lat)];
  return [Math.min(...lons), Math.max(-85, Math.min(...lats)), Math.max(...lons), Math.min(85, Math.max(...lats))];
}
