import { labelKey, labelSynonyms } from './labels.js';
import { perTree } from './per-tree.js';
import { type PageNode, type PageTree, textOf } from './tree.js';

/** Titles and notes may stand in the rows above a header. */
const MAX_ROWS_ABOVE_HEADER = 5;
const MAX_COLUMNS = 500;
const MAX_HEADER_NODES = 30;
const MAX_HEADER_LENGTH = 40;
const ROWS_COMPARED = 4;

/** Of the tables laid out so far. The arrays go by node number. */
interface Layouts {
  isLaidOut: boolean[];
  headers: (string | undefined)[];
  /** For a row, the cells of earlier rows that reach down into it. */
  spanners: Map<PageNode | null, PageNode[]>;
}

const layoutsIn = perTree(
  ({ length }): Layouts => ({ isLaidOut: new Array(length), headers: new Array(length), spanners: new Map() }),
);

export function isCell({ tag }: PageNode): boolean {
  return tag === 'td' || tag === 'th';
}

/** The text of the header over a cell, with spans allowed for. Null for a header itself, or a table without any. */
export function columnHeader(tree: PageTree, cell: PageNode): string | null {
  return layoutAround(tree, cell.parent).headers[cell.start] ?? null;
}

/** The cells under a header that span down into a row from those above it. */
export function cellsSpanningInto(tree: PageTree, row: PageNode): readonly PageNode[] {
  return layoutAround(tree, row).spanners.get(row) ?? [];
}

function layoutAround(tree: PageTree, row: PageNode | null): Layouts {
  const layouts = layoutsIn(tree);
  const table = row?.parent?.tag === 'table' ? row.parent : row?.parent?.parent;
  if (table?.tag === 'table' && !layouts.isLaidOut[table.start]) {
    layouts.isLaidOut[table.start] = true;
    layOut(tree, table, layouts);
  }
  return layouts;
}

function layOut(tree: PageTree, table: PageNode, layout: Layouts): void {
  const rows: PageNode[][] = [];
  for (const child of table.children) {
    for (const row of child.tag === 'tr' ? [child] : child.children) {
      const cells = row.tag === 'tr' ? row.children.filter(isCell) : [];
      if (cells.length > 0) rows.push(cells);
    }
  }
  const first = rows
    .slice(0, MAX_ROWS_ABOVE_HEADER + 1)
    .findIndex((cells) => cells.filter((cell) => cell.children.length > 0).length > 1);
  if (first < 0 || !isHeader(tree, rows[first], rows.slice(first + 1, first + 1 + ROWS_COMPARED))) return;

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
        layout.headers[cell.start] = headers[column];
        for (let below = row + 1; below <= lastRow && below < rows.length; below++) {
          const { parent } = rows[below][0];
          if (!layout.spanners.get(parent)?.push(cell)) layout.spanners.set(parent, [cell]);
        }
      }
      for (const end = column + width; column < end; column++) {
        filledToRow[column] = lastRow;
        if (isHeaderRow && rows[row].length > 1) headers[column] = headerText(tree, cell);
      }
    }
  }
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
