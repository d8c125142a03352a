import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { readTable } from '../gazetteer/tables/read-table.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { decodeText } from '../text/decode.js';
import { nameKey } from '../text/fold.js';

/** In order of preference. Other numbers, such as 序号 and 编号, are not the gazetteer's ids. */
const NAME_HEADERS = ['标准地名', '标准名称', '地名', '名称', 'name'];

interface Entry {
  line: number;
  text: string;
}

/** The places in a list of one name or id a line, or in the name column of a table. */
export async function placeIdsIn(path: string, { gazetteer }: Pick<Workspace, 'gazetteer'>): Promise<number[]> {
  const entries = (await entriesOf(path)).filter(({ text }) => nameKey(text) !== '');
  if (entries.length === 0) throw new ToposcoutError('invalid', `${path} lists no place. Write one name or id a line.`);
  return entries.map(({ line, text }) => {
    try {
      return gazetteer.identify(text).id;
    } catch (error) {
      throw new ToposcoutError('invalid', `${path} line ${line}: ${messageOf(error)}`);
    }
  });
}

async function entriesOf(path: string): Promise<Entry[]> {
  const isWorkbook = /^\.xlsx?$/i.test(extname(path));
  const lines = isWorkbook ? [] : decodeText(readFileSync(path)).split(/\r\n?|\n/);
  const plain = lines.map((text, index) => ({ line: index + 1, text: text.trim() }));
  if (!isWorkbook && plain.every(({ text }) => text === '')) return [];
  const { headers, rows } = await readTable(path, {
    headerScore: (cells) => Number(nameColumnOf(cells) !== undefined),
  });
  const column = nameColumnOf(headers);
  // Read to the end even without a header, which closes the file.
  const entries: Entry[] = [];
  for await (const { line, cells } of rows) entries.push({ line, text: cells[column ?? 0] ?? '' });
  if (column !== undefined) return entries;
  if (isWorkbook) throw new ToposcoutError('invalid', `${path} has no name column. Head one 名称 or name.`);
  return plain;
}

function nameColumnOf(cells: readonly string[]): number | undefined {
  const keys = cells.map(nameKey);
  return NAME_HEADERS.map((header) => keys.findIndex((key) => key === header || key === `${header}name`)).find(
    (column) => column >= 0,
  );
}
