import { basename } from 'node:path';
import { ToposcoutError } from '../../../domain/errors.js';
import { nameKey } from '../../../text/fold.js';
import { readTable } from '../../tables/read-table.js';
import { GUESSED_RANK, headerScore, layoutOf, recogniseHeader } from '../columns.js';
import type { ImportOptions, Source, SourceRow } from '../source.js';

export async function tableSource(path: string, options: ImportOptions, unit: Source['unit']): Promise<Source> {
  const { encoding, sheet, columns: mapping = {} } = options;
  const table = await readTable(path, { encoding, sheet, headerScore: (cells) => headerScore(cells, mapping) });
  const { headers } = table;
  const refuse = (cause: string): never => {
    const shown = headers.slice(0, 12).map((header) => header.slice(0, 20));
    throw new ToposcoutError('invalid', `${basename(path)} ${cause}. Its header is: ${shown.join(', ')}`);
  };
  const absent = Object.values(mapping).find((header) => header && !headers.map(nameKey).includes(nameKey(header)));
  if (absent !== undefined) refuse(`has no column "${absent}"`);
  const { at } = layoutOf(headers, mapping);
  if (at.name === undefined) refuse('has no column of names. Head one 地名 or name, or give --column name=HEADER');
  const guesses = headers.filter((header) => recogniseHeader(header)?.rank === GUESSED_RANK);
  if (mapping.name === undefined && guesses.length > 1 && guesses.includes(headers[at.name ?? -1])) {
    refuse(`has several columns that may hold the names. Choose one, as in --column name=${guesses[0]}`);
  }
  if ((at.lon === undefined) !== (at.lat === undefined)) {
    refuse(`has only one of longitude and latitude. Give --column ${at.lon === undefined ? 'lon' : 'lat'}=HEADER`);
  }
  async function* rows(): AsyncGenerator<SourceRow> {
    for await (const { line, cells } of table.rows) {
      const overflows = cells.length > headers.length && cells.findLastIndex(Boolean) >= headers.length;
      const fault = overflows ? 'it has more cells than the header: quote cells that hold the separator' : undefined;
      yield { number: line, headers, cells, fault };
    }
  }
  const warnings = table.otherSheets.map((other) => `The sheet "${other}" was not read. Import it with --sheet.`);
  return { unit, rows: rows(), shareRead: table.shareRead, statesDatum: false, warnings };
}
