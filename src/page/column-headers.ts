import { labelKey, labelSynonyms } from './labels.js';
import { type PageNode, type PageTree, textOf } from './tree.js';

/** Titles and notes may stand in the rows above a header. */
const MAX_ROWS_ABOVE_HEADER = 5;
const MAX_COLUMNS = 500;
const MAX_HEADER_NODES = 30;
const MAX_HEADER_LENGTH = 40;
const ROWS_COMPARED = 4;

type HeaderByCell = ReadonlyMap<PageNode, string>;

const HEADERS_BY_TABLE = new WeakMap<PageNode, HeaderByCell>();

export function isCell({ tag }: PageNode): boolean {
  return tag === 'td' || tag === 'th';
}

/** The text of the header over a cell, with spans allowed for. Null for a header itself, or a table without any. */
export function columnHeader(tree: PageTree, cell: PageNode): string | null {
  const group = cell.parent?.parent;
  const table = group?.tag === 'table' ? group : group?.parent;
  if (table?.tag !== 'table') return null;
  let headers = HEADERS_BY_TABLE.get(table);
  if (headers === undefined) {
    headers = headersOf(tree, table);
    HEADERS_BY_TABLE.set(table, headers);
  }
  return headers.get(cell) ?? null;
}

function headersOf(tree: PageTree, table: PageNode): HeaderByCell {
  const rows: PageNode[][] = [];
  for (const child of table.children) {
    for (const row of child.tag === 'tr' ? [child] : child.children) {
      const cells = row.tag === 'tr' ? row.children.filter(isCell) : [];
      if (cells.length > 0) rows.push(cells);
    }
  }
  const headerByCell = new Map<PageNode, string>();
  const first = rows
    .slice(0, MAX_ROWS_ABOVE_HEADER + 1)
    .findIndex((cells) => cells.filter((cell) => cell.children.length > 0).length > 1);
  if (first < 0 || !isHeader(tree, rows[first], rows.slice(first + 1, first + 1 + ROWS_COMPARED))) return headerByCell;

  const headers: string[] = [];
  const filledToRow: number[] = [];
  let lastHeaderRow = first;
  for (let row = first; row < rows.length; row++) {
    const isHeaderRow = row <= lastHeaderRow || rows[row].every(isHeaderCell);
    let column = 0;
    for (const cell of rows[row]) {
      while (filledToRow[column] >= row) column++;
      const width = Math.min(spanOf(cell.attributes.colspan), MAX_COLUMNS - column);
      const lastRow = row + spanOf(cell.attributes.rowspan) - 1;
      if (row === first) lastHeaderRow = Math.max(lastHeaderRow, lastRow);
      // A row of one wide cell is a heading or a note, and stands in no column.
      if (!isHeaderRow && headers[column] && (rows[row].length > 1 || width === 1)) {
        headerByCell.set(cell, headers[column]);
      }
      for (const end = column + width; column < end; column++) {
        filledToRow[column] = lastRow;
        if (isHeaderRow && rows[row].length > 1) headers[column] = headerText(tree, cell);
      }
    }
  }
  return headerByCell;
}

function spanOf(attribute: string | undefined): number {
  return attribute === undefined ? 1 : Math.max(1, Number.parseInt(attribute, 10) || 1);
}

function isHeaderCell({ tag, parent }: PageNode): boolean {
  return tag === 'th' || parent?.parent?.tag === 'thead';
}

function headerText(tree: PageTree, cell: PageNode): string {
  return cell.end - cell.start > MAX_HEADER_NODES ? '' : textOf(tree, cell);
}

/** Many sites write their header in plain `td` cells, which only its wording or style sets apart. */
function isHeader(tree: PageTree, cells: readonly PageNode[], below: readonly PageNode[][]): boolean {
  if (below.length === 0 || cells.some(({ start, end }) => end - start > MAX_HEADER_NODES)) return false;
  if (cells.every(isHeaderCell)) return true;
  const texts = cells.map((cell) => headerText(tree, cell)).filter((text) => text !== '');
  if (texts.length < 2 || texts.some((text) => text.length > MAX_HEADER_LENGTH || /[:：]$|\d{3}/.test(text))) {
    return false;
  }
  const isLabel = (cell: PageNode): boolean => labelSynonyms().has(labelKey(headerText(tree, cell)));
  if (below.some(([cell]) => cell.tag === 'th' || isLabel(cell))) return false;
  const isBold = ({ start, end }: PageNode): boolean =>
    start === end || tree.slice(start, end).some(({ tag }) => tag === 'b' || tag === 'strong');
  const hasDigits = (cell: PageNode | undefined): boolean => cell !== undefined && /\d/.test(headerText(tree, cell));
  return (
    /head|title/i.test(cells[0].parent?.attributes.class ?? '') ||
    cells.some(isLabel) ||
    (cells.every(isBold) && !below[0].every(isBold)) ||
    (below.length > 2 && cells.some((cell, column) => !hasDigits(cell) && below.every((row) => hasDigits(row[column]))))
  );
}
