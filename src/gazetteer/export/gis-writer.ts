import { appendFileSync, createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { zipSync } from 'fflate';
import type { Geometry } from 'geojson';
import { heedAbort } from '../../domain/abort.js';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import { type GdalJob, runGdal } from '../gdal/run.js';
import { recogniseHeader } from '../import/columns.js';
import { joinParts, partsOf } from '../shapes.js';
import { type Chunks, type TableCell, writeWhole } from '../tables/write-table.js';
import type { ExportRow } from './rows.js';
import { featureJson } from './text-writers.js';

export const MAX_FIELD_NAME_BYTES = 10;
const MAX_FIELD_BYTES = 254;
const MAX_FIELDS = 255;
const FEATURES_PER_WRITE = 1_000;

/** A layer holds one kind of geometry: a Shapefile has to, and GIS programs expect it. */
const LAYER_TYPES = {
  places: 'POINT',
  multipoints: 'MULTIPOINT',
  lines: 'MULTILINESTRING',
  areas: 'MULTIPOLYGON',
  mixed: 'GEOMETRYCOLLECTION',
};
type Layer = keyof typeof LAYER_TYPES;

interface GisExport {
  format: 'shapefile' | 'geopackage';
  headers: readonly string[];
  rows: Iterable<ExportRow>;
  warn: (message: string) => void;
  /** For a Shapefile's loose files: their path without the extension. Otherwise the result goes to `write`. */
  looseStem: string | null;
  write: (chunks: Chunks) => Promise<void>;
  signal?: AbortSignal;
}

export async function writeGis(job: GisExport): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'toposcout-export-'));
  try {
    const layers = await writeLayers(job, folder);
    const conversions = layers.map((layer, index): GdalJob['conversions'][number] => {
      const common = { input: `${layer}.geojson`, openOptions: ['DATE_AS_STRING=YES'] };
      const options = ['-nln', layer, '-nlt', LAYER_TYPES[layer]];
      if (job.format === 'shapefile') {
        return {
          ...common,
          output: layer,
          options: ['-f', 'ESRI Shapefile', ...options, '-lco', 'ENCODING=UTF-8', '-lco', 'RESIZE=YES'],
        };
      }
      // The user may have columns called fid and geom.
      options.push('-lco', 'FID=ts_fid', '-lco', 'GEOMETRY_NAME=ts_geom', ...(index === 0 ? [] : ['-update']));
      return { ...common, output: 'places', options: ['-f', 'GPKG', ...options] };
    });
    await runGdal({ folder, conversions }, job.signal).catch((error) => {
      job.signal?.throwIfAborted();
      throw new ToposcoutError(
        'invalid',
        `GDAL could not write the file (${messageOf(error)}). Export fewer places, or GeoJSON.`,
      );
    });
    if (job.format === 'geopackage') return await job.write(createReadStream(join(folder, 'places.gpkg')));
    const files = readdirSync(folder).filter((file) => extname(file) !== '.geojson');
    if (job.looseStem === null) {
      return await job.write([
        zipSync(Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file))]))),
      ]);
    }
    for (const file of files) {
      const isFirst = file.startsWith(`${layers[0]}.`);
      const path = isFirst ? job.looseStem + extname(file) : `${job.looseStem}_${file}`;
      await writeWhole(path, createReadStream(join(folder, file)));
      if (!isFirst && extname(file) === '.shp')
        job.warn(`A Shapefile holds one kind of geometry, so there is also ${path}.`);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** As GeoJSON files for GDAL to read. Gives the layers that have features, or `places`. */
async function writeLayers(
  { format, headers: given, rows, warn, signal }: GisExport,
  folder: string,
): Promise<Layer[]> {
  const isShapefile = format === 'shapefile';
  if (isShapefile && given.length > MAX_FIELDS) {
    throw new ToposcoutError('limit', `A Shapefile holds at most ${MAX_FIELDS} columns. Export a GeoPackage.`);
  }
  const headers = fieldNames(given, isShapefile ? MAX_FIELD_NAME_BYTES : Number.POSITIVE_INFINITY, warn);
  const pending = new Map<Layer, { features: string[]; isStarted: boolean }>();
  const flush = (layer: Layer, end = ''): void => {
    const { features, isStarted } = pending.get(layer) ?? { features: [], isStarted: false };
    const start = isStarted ? (features.length > 0 ? ',' : '') : '{"type":"FeatureCollection","features":[';
    appendFileSync(join(folder, `${layer}.geojson`), start + features.join(',\n') + end);
    pending.set(layer, { features: [], isStarted: true });
  };
  const fitted = (cell: TableCell, at: number): TableCell => {
    if (typeof cell !== 'string' || Buffer.byteLength(cell) <= MAX_FIELD_BYTES) return cell;
    warn(`Texts in "${given[at]}" were cut to the ${MAX_FIELD_BYTES} bytes that a Shapefile holds.`);
    // Half a name in a list would be a wrong name.
    const cut = cutToBytes(cell, MAX_FIELD_BYTES);
    return /^(aliases|formerNames)$/.test(recogniseHeader(given[at])?.role ?? '') ? cut.replace(/[^|]*$/, '') : cut;
  };
  for (const row of rows) {
    const geometry = isShapefile ? ofOneKind(row.geometry, warn) : row.geometry;
    const layer = layerOf(geometry);
    const state = pending.get(layer) ?? { features: [], isStarted: false };
    pending.set(layer, state);
    const cells = isShapefile ? row.cells.map(fitted) : row.cells;
    if (state.features.push(featureJson(headers, { cells, geometry })) < FEATURES_PER_WRITE) continue;
    flush(layer);
    await heedAbort(signal);
  }
  const layers = (Object.keys(LAYER_TYPES) as Layer[]).filter((layer) => pending.has(layer));
  if (layers.length === 0) layers.push('places');
  for (const layer of layers) flush(layer, ']}');
  return layers;
}

function layerOf(geometry: Geometry | null): Layer {
  if (geometry === null || geometry.type === 'Point') return 'places';
  if (geometry.type === 'GeometryCollection') return 'mixed';
  return geometry.type === 'MultiPoint' ? 'multipoints' : geometry.type.endsWith('String') ? 'lines' : 'areas';
}

function ofOneKind(geometry: Geometry | null, warn: GisExport['warn']): Geometry | null {
  if (geometry?.type !== 'GeometryCollection') return geometry;
  warn('Of geometries that mix points, lines and areas, only the areas or lines are in the Shapefile.');
  const parts = partsOf(geometry);
  const kept = parts.some(({ type }) => type === 'Polygon') ? 'Polygon' : 'LineString';
  return joinParts(parts.filter(({ type }) => type === kept));
}

/** Short enough, and distinct whatever their case. */
function fieldNames(headers: readonly string[], maxBytes: number, warn: GisExport['warn']): string[] {
  const taken = new Set<string>();
  return headers.map((header) => {
    let name = cutToBytes(header, maxBytes);
    for (let count = 2; taken.has(name.toLowerCase()); count++)
      name = cutToBytes(header, maxBytes - `${count}`.length) + count;
    taken.add(name.toLowerCase());
    if (name !== header) warn(`The column "${header}" is called "${name}" in this format.`);
    return name;
  });
}

function cutToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
