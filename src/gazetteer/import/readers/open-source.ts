import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { ToposcoutError } from '../../../domain/errors.js';
import { bytesAt, openText, unzip } from '../../tables/input-file.js';
import type { ImportFormat, ImportOptions, Source } from '../source.js';
import { geoNamesCompanion, geoNamesSource, isGeoNamesDump } from './geonames.js';
import { tableSource } from './table.js';

const MAX_ZIP_MEGABYTES = 500;
const READABLE = 'CSV, xlsx, GeoJSON, Shapefile, GeoPackage, KML, GPX, OSM XML, GeoNames or Linked Places';
/** In an archive, the first of these kinds that is there is read. */
const ARCHIVED_KINDS = [
  /\.shp$/i,
  /\.gpkg$/i,
  /\.kml$/i,
  /\.(geojson|jsonl?|gpx|osm|xlsx|csv|tsv)$/i,
  /(?<!readme)\.txt$/i,
];

interface OpenedSource {
  format: ImportFormat;
  source: Source;
}

/** Tells the format from the content, as uploads and downloads lose their extensions. Readers load when needed. */
export async function openSource(path: string, options: ImportOptions, scratch: string): Promise<OpenedSource> {
  const refuse = (cause: string): never => {
    throw new ToposcoutError('invalid', `${basename(path)} ${cause}`);
  };
  if (statSync(path).isDirectory()) refuse('is a folder. Give a file.');
  const signature = bytesAt(path, 0, 16).toString('latin1');
  if (signature === '') refuse('is empty.');
  if (signature.startsWith('PK\x03\x04')) return openArchive(path, options, scratch);
  if (signature.startsWith('\xd0\xcf\x11\xe0'))
    return { format: 'xlsx', source: await tableSource(path, options, 'row') };
  if (signature.startsWith('SQLite format 3')) return openGis([path], 'gpkg', options, scratch);
  if (signature.startsWith('\0\0\x27\x0a') || /\.(dbf|prj)$/i.test(path))
    return openGis([path], 'shp', options, scratch);
  const head = bytesAt(path, 0, 512);
  const isBinary = head.some((byte) => byte > 0 && byte < 9) && !/^(\xff\xfe|\xfe\xff)/.test(signature);
  if (isBinary && options.encoding === undefined) refuse(`is not ${READABLE}. Unpack or convert it.`);

  const file = openText(path, options.encoding);
  const format = options.format ?? formatOfText(file.head, refuse);
  if (format === 'csv' && options.format === undefined && /\.(geo)?json$/i.test(path))
    refuse('does not start as JSON does. Remove what stands before the first {.');
  if (format === 'kml' || format === 'gpx') {
    return { format, source: await (await import('./kml-gpx.js')).kmlOrGpxSource(path, file, format) };
  }
  if (format === 'osm') return { format, source: (await import('./osm.js')).osmSource(path, file) };
  if (format === 'geonames') return { format, source: geoNamesSource(file) };
  if (format === 'csv') return { format, source: await tableSource(path, options, 'line') };
  if (format !== 'geojson' && format !== 'linked-places')
    refuse(`is text, so it is not ${format}. Leave out --format.`);
  const system = /"crs"\s*:\s*\{[^}]{0,200}"name"\s*:\s*"([^"]+)"/.exec(file.head)?.[1];
  if (system !== undefined && !/CRS:?84|4326|4490/.test(system)) return openGis([path], 'geojson', options, scratch);
  return { format, source: (await import('./geojson.js')).geoJsonSource(path, file) };
}

function formatOfText(head: string, refuse: (cause: string) => never): ImportFormat {
  const start = head.trimStart();
  if (/^(\p{Cc}?\{\s*["}]|\[\s*[{\]])/u.test(start))
    return /"toponym"|linkedplaces/.test(start) ? 'linked-places' : 'geojson';
  if (/^<[?!\w]/.test(start)) {
    const root = /<(?:\w+:)?(kml|gpx|osm|Placemark|Document|Folder)[\s>]/.exec(start)?.[1];
    if (root === undefined) return refuse('is XML or HTML, but not KML, GPX or OSM. Convert it to GeoJSON or CSV.');
    return root === 'gpx' || root === 'osm' ? root : 'kml';
  }
  if (isGeoNamesDump(head)) return 'geonames';
  const companion = geoNamesCompanion(head);
  return companion === null ? 'csv' : refuse(`is GeoNames' ${companion}. Import a dump of places, such as CN.zip.`);
}

async function openGis(
  paths: string[],
  kind: 'shp' | 'gpkg' | 'geojson',
  options: ImportOptions,
  scratch: string,
): Promise<OpenedSource> {
  const format = ({ shp: 'shapefile', gpkg: 'geopackage', geojson: 'geojson' } as const)[kind];
  return { format, source: await (await import('./gis.js')).gisSource(paths, kind, options, scratch) };
}

async function openArchive(path: string, options: ImportOptions, scratch: string): Promise<OpenedSource> {
  const names: string[] = [];
  unzip(path, MAX_ZIP_MEGABYTES, (name) => names.push(name) < 0);
  if (names.some((name) => name.startsWith('xl/')))
    return { format: 'xlsx', source: await tableSource(path, options, 'row') };
  const kind = ARCHIVED_KINDS.find((pattern) => names.some((name) => pattern.test(name)));
  const chosen = names.filter((name) => kind?.test(name));
  const isShapefile = kind === ARCHIVED_KINDS[0];
  if (chosen.length === 0 || (chosen.length > 1 && !isShapefile)) {
    const cause =
      chosen.length === 0 ? `holds no ${READABLE} file.` : 'holds several files. Unpack it, and import each.';
    throw new ToposcoutError('invalid', `${basename(path)} ${cause}`);
  }
  // Only an entry's last part is used, and in a folder of its own, so that no name leads outside.
  const stemOf = (name: string): string => name.slice(0, name.length - extname(name).length);
  const stems = chosen.map(stemOf);
  const pathOf = (name: string): string =>
    join(scratch, `entry${stems.indexOf(stemOf(name))}`, basename(name).replace(/[^\p{L}\p{N}. -]/gu, '_'));
  for (const index of stems.keys()) mkdirSync(join(scratch, `entry${index}`), { recursive: true });
  const entries = unzip(path, MAX_ZIP_MEGABYTES, (name) => stems.includes(stemOf(name)) && !name.endsWith('/'));
  for (const [name, bytes] of entries) writeFileSync(pathOf(name), bytes);
  if (isShapefile) return openGis(chosen.map(pathOf), 'shp', options, scratch);
  const inner = pathOf(chosen[0]);
  if (!/\.xlsx$/i.test(inner) && bytesAt(inner, 0, 2).toString() === 'PK') {
    throw new ToposcoutError('invalid', `${basename(path)} holds another archive. Unpack it first.`);
  }
  return /\.xlsx$/i.test(inner)
    ? { format: 'xlsx', source: await tableSource(inner, options, 'row') }
    : openSource(inner, options, scratch);
}
