import type { TextBlock } from '../page/blocks.js';
import type { PageNode } from '../page/tree.js';
import type { LabelRole, Labels } from './labels.js';

/** A block that a column header, or the label before it, explains. */
export interface Field {
  role: LabelRole;
  /** The block that names the place of this table row; null in an infobox, which is about the page's place. */
  nameBlock: number | null;
}

const FIELD_ROLES: ReadonlySet<LabelRole | null> = new Set([
  'name',
  'alias',
  'former',
  'code',
  'start',
  'end',
  'position',
]);
/** A cell's text may stand this deep in paragraphs and boxes. */
const MAX_DEPTH_IN_CELL = 4;

interface Row {
  node: PageNode;
  /** Indexes of the blocks with text, each with its cell. */
  blocks: [index: number, cell: PageNode][];
}

/** The labelled values of a page's tables and infoboxes, by block index. */
export function fieldsOf(blocks: readonly TextBlock[], labels: Labels): Map<number, Field> {
  const fields = new Map<number, Field>();
  const headers = new Map<PageNode | null, Header>();
  let row: Row | null = null;
  for (let index = 0; index <= blocks.length; index++) {
    const block: TextBlock | undefined = blocks[index];
    const cell = block?.zone === 'cell' || block?.zone === 'body' ? cellAround(block.node) : null;
    if (row !== null && row.node !== cell?.parent) {
      readRow(row, blocks, labels, headers, fields);
      row = null;
    }
    if (cell?.parent) {
      row ??= { node: cell.parent, blocks: [] };
      row.blocks.push([index, cell]);
    } else if (block !== undefined && block.zone !== 'chrome' && block.zone !== 'heading') {
      readPair(index, blocks, labels, fields);
    }
  }
  return fields;
}

function cellAround(node: PageNode): PageNode | null {
  let outer: PageNode | null = node;
  for (let depth = 0; outer !== null && depth < MAX_DEPTH_IN_CELL; depth++, outer = outer.parent) {
    if (outer.tag === 'td' || outer.tag === 'th') return outer;
  }
  return null;
}

function readPair(index: number, blocks: readonly TextBlock[], labels: Labels, fields: Map<number, Field>): void {
  const role = labels.roleOf(blocks[index].folded);
  const value: TextBlock | undefined = blocks[index + 1];
  if (role === null || !FIELD_ROLES.has(role) || value === undefined || labels.roleOf(value.folded) !== null) return;
  const { node, folded } = blocks[index];
  const isLabel = ['dt', 'th', 'td'].includes(node.tag) || folded.endsWith(':') || folded.endsWith('地址');
  if (isLabel) fields.set(index + 1, { role, nameBlock: null });
}

interface Header {
  roles: Map<number, LabelRole>;
  columnCount: number;
}

function readRow(
  row: Row,
  blocks: readonly TextBlock[],
  labels: Labels,
  headers: Map<PageNode | null, Header>,
  fields: Map<number, Field>,
): void {
  const table = row.node.parent?.tag === 'table' ? row.node.parent : (row.node.parent?.parent ?? null);
  const header = headers.get(table);
  const { columns, columnCount } = columnsOf(row.node);
  const roles = new Map<number, LabelRole>();
  // Under a header, only a row that opens with a label can be another.
  for (const [index, cell] of header && labels.roleOf(blocks[row.blocks[0][0]].folded) === null ? [] : row.blocks) {
    const role = labels.roleOf(blocks[index].folded);
    if (role !== null && FIELD_ROLES.has(role)) roles.set(columns.get(cell) as number, role);
  }
  if (isHeader(roles, row, columnCount)) {
    headers.set(table, { roles, columnCount });
  } else if (header === undefined) {
    if (roles.size > 0) for (const [index] of row.blocks.slice(0, -1)) readPair(index, blocks, labels, fields);
  } else {
    // Cells that span rows stand at the left, and are missing from the rows below.
    const shift = Math.max(0, header.columnCount - columnCount);
    const roleOf = (cell: PageNode): LabelRole | undefined => header.roles.get((columns.get(cell) as number) + shift);
    const nameBlock = row.blocks.find(([, cell]) => roleOf(cell) === 'name')?.[0];
    for (const [index, cell] of nameBlock === undefined ? [] : row.blocks) {
      const role = roleOf(cell);
      if (role !== undefined) fields.set(index, { role, nameBlock: nameBlock ?? null });
    }
  }
}

/** Labels and values in turn (名称 | … | 地址 | …) make an infobox's row, not a header. */
function isHeader(roles: ReadonlyMap<number, LabelRole>, { blocks }: Row, columnCount: number): boolean {
  if (roles.size < 2 || ![...roles.values()].includes('name')) return false;
  if (columnCount % 2 === 1 || blocks.every(([, cell]) => cell.tag === 'th')) return true;
  return [...roles].some(([column, role]) => column % 2 === 1 || role === 'code');
}

function columnsOf(row: PageNode): { columns: Map<PageNode, number>; columnCount: number } {
  const columns = new Map<PageNode, number>();
  let columnCount = 0;
  for (const cell of row.children) {
    if (cell.tag !== 'td' && cell.tag !== 'th') continue;
    columns.set(cell, columnCount);
    columnCount += Math.max(1, Number.parseInt(cell.attributes.colspan ?? '1', 10) || 1);
  }
  return { columns, columnCount };
}
