import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { ToposcoutError } from '../../domain/errors.js';
import { bytesAt, MEGABYTE, openText, unreadable, unzip } from './input-file.js';

const DELIMITERS = [',', '\t', ';', '|', '，', '；'];
/** The header is sought in so many rows. */
const HEAD_ROWS = 30;
const MAX_COLUMNS = 1_000;
const MAX_WORKBOOK_MEGABYTES = 200;
const CSV_OPTIONS: Options = {
  relax_column_count: true,
  relax_quotes: true,
  record_delimiter: ['\r\n', '\n', '\r'],
  max_record_size: 32 * MEGABYTE,
};

interface TableRow {
  /** As the user's editor or spreadsheet numbers it. */
  line: number;
  /** Trimmed. There may be fewer or more than there are headers. */
  cells: string[];
}

export interface Table {
  headers: string[];
  /** Without empty rows and repeats of the header. */
  rows: AsyncIterable<TableRow>;
  /** From 0 to 1. */
  shareRead(): number;
  /** A workbook's sheets that were not read. */
  otherSheets: string[];
}

interface TableOptions {
  /** How much a row looks like the header, such as how many known headers it has. The best row is taken. */
  headerScore: (cells: string[]) => number;
  encoding?: string;
  /** By default, the sheet with the best header. */
  sheet?: string;
}

/** A CSV, TSV or xlsx file as users save it: any encoding and separator, a title above the header, empty rows. */
export async function readTable(path: string, options: TableOptions): Promise<Table> {
  const signature = bytesAt(path, 0, 4).toString('hex');
  if (signature === 'd0cf11e0') {
    const cause = 'is an old (.xls) or password-protected workbook. Save it as .xlsx or CSV, without a password.';
    throw new ToposcoutError('invalid', `${basename(path)} ${cause}`);
  }
  return signature === '504b0304' ? readWorkbook(path, options) : readDelimited(path, options);
}

function readDelimited(path: string, { headerScore, encoding }: TableOptions): Table {
  const file = openText(path, encoding);
  const readings = DELIMITERS.map((delimiter) => {
    const head: string[][] = parseAll(file.head, {
      ...CSV_OPTIONS,
      delimiter,
      to: HEAD_ROWS,
      skip_records_with_error: true,
    });
    return { delimiter, ...findHeader(head, headerScore) };
  });
  const { delimiter, ...header } = readings.reduce((best, next) => (isBetter(next, best) ? next : best));
  async function* records(): AsyncGenerator<string[]> {
    try {
      yield* pipeline(file.stream(), parse({ ...CSV_OPTIONS, delimiter }), () => {});
    } catch (error) {
      throw unreadable(path, 'a table', error);
    }
  }
  return { ...tableOf(path, header, records(), true), shareRead: file.shareRead, otherSheets: [] };
}

async function readWorkbook(path: string, { headerScore, sheet: wanted }: TableOptions): Promise<Table> {
  unzip(path, MAX_WORKBOOK_MEGABYTES, () => false);
  const { default: readSheets } = await import('read-excel-file/node');
  // Digits stay as they are, as codes can be longer than a double is exact; 118.77999999999999 is shown as 118.78.
  const parseNumber = (text: string): string =>
    /^\d+$/.test(text) ? text : String(Number(Number(text).toPrecision(15)));
  const sheets = await readSheets(path, { parseNumber }).catch((error) => {
    throw unreadable(path, 'an xlsx workbook', error);
  });
  const textOf = (cell: unknown): string =>
    cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '');
  const readings = sheets
    .filter(({ sheet }) => wanted === undefined || sheet === wanted)
    .map(({ sheet, data }) => {
      const records = data.map((row) => row.map(textOf));
      return { sheet, records, ...findHeader(records.slice(0, HEAD_ROWS), headerScore) };
    });
  if (readings.length === 0) {
    const names = sheets.map(({ sheet }) => sheet).join(', ');
    throw new ToposcoutError('not-found', `${basename(path)} has no sheet "${wanted}". Give one of: ${names}.`);
  }
  const best = readings.reduce((best, next) => (next.score > best.score ? next : best));
  let read = 0;
  function* records(): Generator<string[]> {
    for (; read < best.records.length; read++) yield best.records[read];
  }
  const otherSheets = readings.filter((other) => other !== best && other.score > 0).map(({ sheet }) => sheet);
  return { ...tableOf(path, best, records(), false), shareRead: () => read / best.records.length, otherSheets };
}

interface Header {
  headers: string[];
  score: number;
  /** How many records lie above the data. */
  skip: number;
}

function isBetter(a: Header, b: Header): boolean {
  const width = ({ headers }: Header): number => headers.filter(Boolean).length;
  return a.score > b.score || (a.score === b.score && width(a) > width(b));
}

function findHeader(records: string[][], headerScore: TableOptions['headerScore']): Header {
  const rows = records.map((cells) => cells.map(cleanCell));
  let best: Header = { headers: [], score: 0, skip: 0 };
  for (const [index, cells] of rows.entries()) {
    const single = { headers: cells, score: headerScore(cells), skip: index + 1 };
    if (isBetter(single, best)) best = single;
    // Merged cells make a header of two rows: 坐标 above 经度 and 纬度.
    const below = rows[index + 1] ?? [];
    const joined = Array.from(
      { length: Math.max(cells.length, below.length) },
      (_, at) => below[at] || cells[at] || '',
    );
    const score = headerScore(joined);
    if (score > Math.max(best.score, headerScore(below))) best = { headers: joined, score, skip: index + 2 };
  }
  return best;
}

function tableOf(
  path: string,
  { headers: given, skip }: Header,
  records: AsyncIterable<string[]> | Iterable<string[]>,
  cellsSpanLines: boolean,
): Pick<Table, 'headers' | 'rows'> {
  const headers = given.slice(0, given.findLastIndex(Boolean) + 1);
  if (headers.length === 0) throw new ToposcoutError('invalid', `${basename(path)} is empty.`);
  if (headers.length > MAX_COLUMNS) {
    throw new ToposcoutError('limit', `${basename(path)} has over ${MAX_COLUMNS} columns. Remove some.`);
  }
  async function* rows(): AsyncGenerator<TableRow> {
    let [count, next] = [0, 1];
    for await (const record of records) {
      const line = next++;
      if (cellsSpanLines) for (const cell of record) if (cell.includes('\n')) next += cell.split('\n').length - 1;
      if (++count <= skip) continue;
      const cells = record.map(cleanCell);
      if (cells.some(Boolean) && !headers.every((header, at) => header === cells[at])) yield { line, cells };
    }
  }
  return { headers, rows: rows() };
}

/** Also takes off what keeps a spreadsheet from reading a cell as a formula or a number: `'=1`, `'0123`, `="0123"`. */
function cleanCell(cell: string): string {
  const text = cell.trim();
  if (text[0] === "'") return /^'+[=+\-@＝＋－＠]|^'\d+$/.test(text) ? text.slice(1) : text;
  return text[0] === '=' ? (/^="([^"]*)"$/.exec(text)?.[1] ?? text) : text;
}
