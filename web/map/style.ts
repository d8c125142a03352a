import type { LayerSpecification, SourceSpecification, StyleSpecification } from 'maplibre-gl';
import type { TileLayer } from '../../src/server/schemas/status.js';

const PALETTES = {
  light: { sea: '#d3e3ec', land: '#f4f3ee', line: '#b5c3c9', place: '#66727d', halo: '#fff', ink: '#1b252e' },
  dark: { sea: '#101c27', land: '#20262c', line: '#3c4852', place: '#9aa7b2', halo: '#161b20', ink: '#edf1f4' },
};
export const SUBJECT_COLOUR = '#e0592a';
const REFERENCE_COLOUR = '#3b7ddd';
const POINT_COLOUR = '#12998b';

const OVERLAYS = ['land', 'grid', 'places', 'region', 'links', 'points'] as const;
export type Overlay = (typeof OVERLAYS)[number];

/** With no `glyphs` URL, MapLibre draws labels in the computer's own fonts. */
const FONTS = ['PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'sans-serif'];

export const DOT = 'dot';

/** A grey that shows in both themes. Drawn at twice its size. */
export function dotImage(): ImageData {
  const canvas = new OffscreenCanvas(12, 12).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  canvas.fillStyle = '#7d8994';
  canvas.arc(6, 6, 5, 0, 2 * Math.PI);
  canvas.fill();
  return canvas.getImageData(0, 0, 12, 12);
}

export function mapStyle(theme: keyof typeof PALETTES, tiles: TileLayer | null): StyleSpecification {
  const { sea, land, line, place, halo, ink } = PALETTES[theme];
  const sources: Record<string, SourceSpecification> = {};
  for (const name of OVERLAYS) sources[name] = { type: 'geojson', data: { type: 'FeatureCollection', features: [] } };
  const tileLayers = (tiles?.sources ?? []).map((mirrors, at): LayerSpecification => {
    sources[`tiles-${at}`] = { type: 'raster', tiles: mirrors, tileSize: 256, maxzoom: 18 };
    return { id: `tiles-${at}`, type: 'raster', source: `tiles-${at}` };
  });
  const labels = (source: Overlay, colour: string, size: number, layout = {}): LayerSpecification => ({
    id: `${source}-labels`,
    type: 'symbol',
    source,
    layout: {
      'text-field': ['get', 'name'],
      'text-font': FONTS,
      'text-size': ['case', ['==', ['get', 'role'], 'subject'], size + 1, size],
      'text-variable-anchor': ['top', 'left', 'right', 'bottom'],
      'text-radial-offset': 0.6,
      'text-padding': 4,
      'symbol-sort-key': ['get', 'order'],
      ...layout,
    },
    paint: { 'text-color': colour, 'text-halo-color': halo, 'text-halo-width': 1.4 },
  });
  return {
    version: 8,
    sources,
    layers: [
      // The coast is drawn to a few kilometres, so the sea fades before it would mislead.
      {
        id: 'sea',
        type: 'background',
        paint: { 'background-color': ['interpolate', ['linear'], ['zoom'], 8, sea, 10.5, land] },
      },
      { id: 'land', type: 'fill', source: 'land', maxzoom: 10.5, paint: { 'fill-color': land } },
      { id: 'grid', type: 'line', source: 'grid', paint: { 'line-color': line, 'line-opacity': 0.45 } },
      ...tileLayers,
      {
        id: 'region',
        type: 'fill',
        source: 'region',
        filter: ['==', ['geometry-type'], 'Polygon'],
        paint: { 'fill-color': SUBJECT_COLOUR, 'fill-opacity': 0.11 },
      },
      { id: 'region-edge', type: 'line', source: 'region', paint: { 'line-color': SUBJECT_COLOUR, 'line-width': 1.2 } },
      {
        id: 'links',
        type: 'line',
        source: 'links',
        paint: { 'line-color': REFERENCE_COLOUR, 'line-width': 1.6, 'line-dasharray': [3, 2] },
      },
      // As one symbol, a dot gives way together with its label.
      labels('places', place, 11.5, { 'icon-image': DOT }),
      {
        id: 'links-labels',
        type: 'symbol',
        source: 'links',
        filter: ['==', ['geometry-type'], 'Point'],
        layout: { 'text-field': ['get', 'name'], 'text-font': FONTS, 'text-size': 11 },
        paint: { 'text-color': REFERENCE_COLOUR, 'text-halo-color': halo, 'text-halo-width': 2 },
      },
      {
        id: 'points',
        type: 'circle',
        source: 'points',
        filter: ['!=', ['get', 'role'], 'subject'],
        paint: {
          'circle-radius': 5.5,
          'circle-color': ['match', ['get', 'role'], 'reference', REFERENCE_COLOUR, POINT_COLOUR],
          'circle-stroke-color': halo,
          'circle-stroke-width': 1.5,
        },
      },
      labels('points', ink, 12.5),
    ],
  };
}
