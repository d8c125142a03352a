import type { FeatureCollection, MultiPolygon, Position } from 'geojson';
import { feature } from 'topojson-client';
import landUrl from 'world-atlas/land-50m.json?url';

const ANTARCTIC_LATITUDE = -60;

let land: Promise<MultiPolygon> | undefined;

/** Natural Earth's coastlines, with no political borders. */
export function loadLand(): Promise<MultiPolygon> {
  land ??= fetch(landUrl).then(async (response) => {
    const topology = await response.json();
    const { features } = feature(topology, topology.objects.land) as unknown as FeatureCollection<MultiPolygon>;
    const polygons = features[0].geometry.coordinates.filter(([outer]) => outer[0][1] > ANTARCTIC_LATITUDE);
    return { type: 'MultiPolygon', coordinates: polygons.map((rings) => rings.map(unwrapped)) };
  });
  return land;
}

/** The outlines are spherical: on a flat map, a ring that jumps from 180° to −180° would draw a band round the world. */
function unwrapped(ring: Position[]): Position[] {
  const jumps = ring.some(([lon], at) => at > 0 && Math.abs(lon - ring[at - 1][0]) > 180);
  return jumps ? ring.map(([lon, lat]) => [lon < -90 ? lon + 360 : lon, lat]) : ring;
}
