import { copyFileSync, createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, parse } from 'node:path';
import { createInterface } from 'node:readline';
import { ToposcoutError } from '../../../domain/errors.js';
import { decodeText, detectEncoding } from '../../../text/decode.js';
import { type GdalJob, runGdal } from '../../gdal/run.js';
import { bytesAt, MEGABYTE, unreadable } from '../../tables/input-file.js';
import type { ImportOptions, Source, SourceRow } from '../source.js';
import { featureRow } from './features.js';

/** GeoJSONSeq is always WGS-84, so GDAL reprojects whatever states its system. */
const TO_LINES = ['-f', 'GeoJSONSeq', '-lco', 'COORDINATE_PRECISION=9', '-lco', 'RS=NO', '-nlt', 'CONVERT_TO_LINEAR'];

/** Shapefiles, a GeoPackage or projected GeoJSON, through GDAL. */
export async function gisSource(
  paths: readonly string[],
  kind: 'shp' | 'gpkg' | 'geojson',
  { encoding, sheet, signal }: ImportOptions,
  scratch: string,
): Promise<Source> {
  const encodings = new Map<string, string>();
  let statesDatum = true;
  const conversions = paths.map((path, index): GdalJob['conversions'][number] => {
    const stem = `input${index}`;
    const input = `${stem}.${kind}`;
    const conversion = { input, options: TO_LINES, output: 'layer', byLayer: true };
    if (kind !== 'shp') {
      copyFileSync(path, join(scratch, input));
      return conversion;
    }
    const parts = shapefileParts(path);
    for (const [extension, part] of parts) copyFileSync(part, join(scratch, stem + extension));
    encodings.set(input, encoding ?? encodingOf(parts));
    statesDatum &&= parts.has('.prj');
    // This build of GDAL has no GBK. Latin-1 hands the bytes over unchanged.
    return { ...conversion, openOptions: ['ENCODING=ISO-8859-1'] };
  });
  const all = await runGdal({ folder: scratch, conversions }, signal).catch((error) => {
    signal?.throwIfAborted();
    throw unreadable(paths[0], { shp: 'a Shapefile', gpkg: 'a GeoPackage', geojson: 'GeoJSON' }[kind], error);
  });
  const layers = all.filter(({ name }) => (sheet === undefined ? name !== 'layer_styles' : name === sheet));
  if (layers.length === 0 && sheet !== undefined) {
    const names = all.map(({ name }) => name).join(', ');
    throw new ToposcoutError('not-found', `${basename(paths[0])} has no layer "${sheet}". Give one of: ${names}.`);
  }
  const written = readdirSync(scratch);
  const files = layers.map(({ output }) =>
    join(scratch, written.find((file) => parse(file).name === output) as string),
  );
  const total = files.reduce((sum, file) => sum + statSync(file).size, 0);
  let read = 0;

  async function* rows(): AsyncGenerator<SourceRow> {
    let number = 0;
    for (const [index, { input }] of layers.entries()) {
      const textEncoding = encodings.get(input);
      // A field of fixed width can end in half a character.
      const decode = (text: string): string =>
        /[\x80-\xff]/.test(text) ? decodeText(Buffer.from(text, 'latin1'), textEncoding).replace(/\ufffd$/, '') : text;
      for await (const line of createInterface({ input: createReadStream(files[index]) })) {
        read += line.length;
        const { properties, geometry } = JSON.parse(line);
        const decoded = Object.entries(properties ?? {}).map(([key, value]) =>
          textEncoding === undefined ? [key, value] : [decode(key), typeof value === 'string' ? decode(value) : value],
        );
        yield featureRow(++number, { properties: Object.fromEntries(decoded), geometry });
      }
    }
  }
  return { unit: 'feature', rows: rows(), shareRead: () => read / total, statesDatum };
}

/** The paths of a Shapefile's files, by extension. */
function shapefileParts(path: string): Map<string, string> {
  const { name } = parse(path);
  const siblings = readdirSync(dirname(path)).filter((file) => parse(file).name.toLowerCase() === name.toLowerCase());
  const parts = new Map(
    siblings
      .filter((file) => /\.(shp|shx|dbf|prj|cpg)$/i.test(file))
      .map((file) => [extname(file).toLowerCase(), join(dirname(path), file)]),
  );
  const absent = ['.shp', '.shx', '.dbf'].find((extension) => !parts.has(extension));
  if (absent === undefined) return parts;
  throw new ToposcoutError('invalid', `${name}${absent} is missing. Keep a Shapefile's files together, or zip them.`);
}

function encodingOf(parts: Map<string, string>): string {
  const stated = parts.has('.cpg') ? readFileSync(parts.get('.cpg') as string, 'latin1').trim() : '';
  if (/utf-?8|65001/i.test(stated)) return 'utf-8';
  if (/936|gb/i.test(stated)) return 'gb18030';
  if (/950|big5/i.test(stated)) return 'big5';
  // The texts of the records, without the binary header and the padding.
  const table = bytesAt(parts.get('.dbf') as string, 0, MEGABYTE);
  const records = table.subarray(table.length < 10 ? 0 : table.readUInt16LE(8)).toString('latin1');
  const texts = records
    .split(/[ \0]+/)
    .slice(0, -1)
    .filter((text) => /[\x80-\xff]/.test(text));
  return texts.length === 0 ? 'gb18030' : detectEncoding(Buffer.from(texts.join('\n'), 'latin1'));
}
