import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { openDatabase } from '../../db/database.js';
import { heedAbort } from '../../domain/abort.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Datum } from '../../domain/location.js';
import type { Progress } from '../../domain/progress.js';
import { checkOutputPath } from '../backup.js';
import type { Role } from '../import/columns.js';
import {
  type Chunks,
  csvChunks,
  MAX_WORKBOOK_CELL_LENGTH,
  type TableCell,
  writeWhole,
  xlsxBytes,
} from '../tables/write-table.js';
import type { Workspace } from '../workspace.js';
import { type ColumnChoice, exportColumns } from './columns.js';
import { EXPORT_FORMATS, type ExportFormat } from './formats.js';
import { MAX_FIELD_NAME_BYTES, writeGis } from './gis-writer.js';
import { type ExportRow, exportRow } from './rows.js';
import { type Selection, selectedIds } from './selection.js';
import { geoJsonChunks, geoNamesChunks, kmlChunks, linkedPlacesChunks } from './text-writers.js';

const ROWS_PER_REPORT = 5_000;
const CHUNKS_PER_TURN = 100;

export interface ExportOptions extends Selection {
  format: ExportFormat;
  datum?: Datum;
  signal?: AbortSignal;
}

export interface ExportReport {
  count: number;
  /** What the format could not hold. */
  warnings: string[];
}

/**
 * Writes places, as they were at one moment, to a stream or a path. A file appears whole or not at all. A Shapefile is
 * a zip archive, unless the path ends in `.shp`.
 */
export async function exportPlaces(
  workspace: Workspace,
  destination: string | Writable,
  options: ExportOptions,
  progress?: Progress,
): Promise<ExportReport> {
  const { format, datum = 'wgs84' } = options;
  if (datum !== 'wgs84' && !EXPORT_FORMATS[format].anyDatum) {
    throw new ToposcoutError(
      'invalid',
      `The ${format} format is always WGS-84. Leave out the datum, or export CSV or GeoJSON.`,
    );
  }
  if (typeof destination === 'string') checkOutputPath(workspace.db, destination);
  const withinId = options.withinId === undefined ? undefined : workspace.gazetteer.byId(options.withinId).id;
  const db = openDatabase(workspace.db.path, { readOnly: true });
  try {
    db.connection.exec('BEGIN');
    const ids = selectedIds(db, { ...options, withinId });
    const columns = format === 'geonames' ? [] : exportColumns(db, ids, columnChoice(format, datum));
    function* rows(): Generator<ExportRow> {
      for (const [index, id] of ids.entries()) {
        yield exportRow(db, id, columns, datum);
        const done = index + 1;
        if (ids.length > ROWS_PER_REPORT && (done % ROWS_PER_REPORT === 0 || done === ids.length)) {
          progress?.('Exporting', done, ids.length);
        }
      }
    }
    const warnings = new Set<string>();
    const headers = columns.map(({ header }) => header);
    await writeFormat(options, destination, headers, rows(), (message) => warnings.add(message));
    return { count: ids.length, warnings: [...warnings] };
  } finally {
    db.close();
  }
}

function columnChoice(format: ExportFormat, datum: Datum): ColumnChoice {
  const without: Role[] = format === 'csv' || format === 'xlsx' ? [] : ['geometry'];
  if (format === 'shapefile') {
    return {
      datum,
      without: [...without, 'details'],
      allowsHeader: (header) => Buffer.byteLength(header) <= MAX_FIELD_NAME_BYTES,
    };
  }
  return { datum, without, allowsHeader: () => format !== 'kml' && format !== 'linked-places' };
}

async function writeFormat(
  { format, signal }: ExportOptions,
  destination: string | Writable,
  headers: string[],
  rows: Iterable<ExportRow>,
  warn: (message: string) => void,
): Promise<void> {
  async function* heeding(chunks: Chunks): AsyncGenerator<string | Uint8Array> {
    let count = 0;
    for await (const chunk of chunks) {
      if (count++ % CHUNKS_PER_TURN === 0) await heedAbort(signal);
      signal?.throwIfAborted();
      yield chunk;
    }
  }
  const write = (chunks: Chunks): Promise<void> =>
    typeof destination === 'string'
      ? writeWhole(destination, heeding(chunks))
      : pipeline(heeding(chunks), destination, { end: false });
  function* cells(maxLength = Number.POSITIVE_INFINITY): Generator<TableCell[]> {
    const fitted = (cell: TableCell, at: number): TableCell => {
      if (typeof cell !== 'string' || cell.length <= maxLength) return cell;
      warn(`Cells of "${headers[at]}" that are too long for Excel were left empty. CSV and GeoJSON hold them.`);
      return null;
    };
    for (const row of rows) yield row.cells.map(fitted);
  }
  switch (format) {
    case 'csv':
      return write(csvChunks(headers, cells()));
    case 'xlsx':
      return write([await xlsxBytes('places', headers, cells(MAX_WORKBOOK_CELL_LENGTH))]);
    case 'geojson':
      return write(geoJsonChunks(headers, rows));
    case 'linked-places':
      return write(linkedPlacesChunks(headers, rows));
    case 'kml':
      return write(kmlChunks(headers, rows));
    case 'geonames':
      return write(geoNamesChunks(rows));
    default: {
      const isLoose = format === 'shapefile' && typeof destination === 'string' && /\.shp$/i.test(destination);
      return writeGis({
        format,
        headers,
        rows,
        warn,
        write,
        signal,
        looseStem: isLoose ? destination.slice(0, -4) : null,
      });
    }
  }
}
