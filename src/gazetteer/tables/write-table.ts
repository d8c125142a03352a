import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify/sync';
import { ToposcoutError } from '../../domain/errors.js';

export type TableCell = string | number | null;
export type Chunks = Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

/** The workbook is built in memory. */
const MAX_WORKBOOK_ROWS = 200_000;
/** Excel's own limit. */
export const MAX_WORKBOOK_CELL_LENGTH = 32_767;
const ROWS_PER_CHUNK = 500;

/** CSV that Chinese Excel opens (UTF-8 with a byte-order mark), and in which no text runs as a formula. */
export function* csvChunks(headers: readonly string[], rows: Iterable<readonly TableCell[]>): Generator<string> {
  const asText = (cell: TableCell): TableCell =>
    typeof cell === 'string' && /^\s*'*[=+\-@＝＋－＠]/.test(cell) && !/^-\d+(\.\d+)?$/.test(cell) ? `'${cell}` : cell;
  const format = (records: TableCell[][]): string =>
    // Quoted, as a spreadsheet set to another separator would start a new cell there.
    stringify(records, { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ });
  yield `\ufeff${format([headers.map(asText)])}`;
  let records: TableCell[][] = [];
  for (const row of rows) {
    if (records.push(row.map(asText)) < ROWS_PER_CHUNK) continue;
    yield format(records);
    records = [];
  }
  yield format(records);
}

/** A workbook of one sheet with a frozen header. Texts are stored as text, so codes keep their digits. */
export async function xlsxBytes(
  sheet: string,
  headers: readonly string[],
  rows: Iterable<readonly TableCell[]>,
): Promise<Buffer> {
  const { default: writeWorkbook } = await import('write-excel-file/node');
  const cellOf = (cell: TableCell): object | null => {
    if (typeof cell !== 'string') return cell === null ? null : { value: cell, type: Number };
    return cell === '' ? null : { value: xmlText(cell).slice(0, MAX_WORKBOOK_CELL_LENGTH), type: String, format: '@' };
  };
  const data: (object | null)[][] = [headers.map((header) => ({ ...cellOf(header), fontWeight: 'bold' }))];
  for (const row of rows) {
    if (data.push(row.map(cellOf)) <= MAX_WORKBOOK_ROWS + 1) continue;
    throw new ToposcoutError('limit', `A workbook takes at most ${MAX_WORKBOOK_ROWS} rows. Choose fewer, or use CSV.`);
  }
  return writeWorkbook(data, { sheet, stickyRowsCount: 1, columns: headers.map(() => ({ width: 16 })) }).toBuffer();
}

/** Without the characters that XML cannot hold. */
export function xmlText(text: string): string {
  return text.replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '');
}

/** Streams to a file, which appears whole or not at all. */
export async function writeWhole(path: string, chunks: Chunks): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.part`;
  try {
    await pipeline(chunks, createWriteStream(partial));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Error && 'path' in error ? Object.assign(error, { path }) : error;
  }
}
