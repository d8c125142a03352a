import type { PageNode } from '../../page/tree.js';
import type { Leaf } from './leaves.js';

/** For each leaf, the leaf to its left and the one above it; -1 where there is none. */
export interface Layout {
  left: Int32Array;
  above: Int32Array;
}

/** Rendering leaves `left,top,width,height` on each element, in pixels. */
export const BOX_ATTRIBUTE = 'data-toposcout-box';
/** How far around a leaf, in leaves, its neighbours on the screen are looked for. */
const BOX_WINDOW = 40;
const MAX_CLIMB = 6;

export function layoutOf(leaves: readonly Leaf[]): Layout {
  const layout = { left: new Int32Array(leaves.length).fill(-1), above: new Int32Array(leaves.length).fill(-1) };
  if (leaves.some(({ node }) => node.parent?.attributes[BOX_ATTRIBUTE])) addBoxes(layout, leaves);
  else addTablesAndLists(layout, leaves);
  for (let at = 1; at < leaves.length; at++) if (leaves[at].block === leaves[at - 1].block) layout.left[at] = at - 1;
  return layout;
}

/** A cell lies under the head of its column, and an item under the item before. */
function addTablesAndLists({ left, above }: Layout, leaves: readonly Leaf[]): void {
  const lastItems = new Map<PageNode | null, number>();
  const columnHeads = new Map<PageNode | null, number[]>();
  const columns = new Map<PageNode, number>();
  let previous: PageNode | null = null;
  for (const [at, { block }] of leaves.entries()) {
    const unit = cellOrItemAround(block.node);
    if (unit !== null && unit !== previous) {
      const row = unit.parent as PageNode;
      const isCell = unit.tag === 'td' || unit.tag === 'th';
      if (previous?.parent === row && (isCell || unit.tag === 'dd')) left[at] = at - 1;
      if (isCell) {
        if (!columns.has(unit)) numberColumns(row, columns);
        const table = row.parent?.tag === 'table' ? row.parent : (row.parent?.parent ?? null);
        const heads = columnHeads.get(table) ?? [];
        const column = columns.get(unit) as number;
        above[at] = heads[column] ?? -1;
        heads[column] ??= at;
        columnHeads.set(table, heads);
      } else if (unit.tag !== 'dd') {
        above[at] = lastItems.get(row) ?? -1;
        lastItems.set(row, at);
      }
    }
    previous = unit;
  }
}

function cellOrItemAround(element: PageNode): PageNode | null {
  let node: PageNode | null = element;
  for (let climbed = 0; node && climbed < MAX_CLIMB; climbed++, node = node.parent) {
    const { tag } = node;
    if (tag === 'td' || tag === 'th' || tag === 'li' || tag === 'dt' || tag === 'dd') return node;
  }
  return null;
}

function numberColumns(row: PageNode, columns: Map<PageNode, number>): void {
  let column = 0;
  for (const cell of row.children) {
    if (cell.tag !== 'td' && cell.tag !== 'th') continue;
    columns.set(cell, column);
    column += Math.max(1, Number.parseInt(cell.attributes.colspan ?? '', 10) || 1);
  }
}

function addBoxes({ left, above }: Layout, leaves: readonly Leaf[]): void {
  const boxes = leaves.map(({ node }) => {
    const [x, y, width, height] = (node.parent?.attributes[BOX_ATTRIBUTE] ?? '').split(',', 4).map(Number);
    return { x, y, right: x + width, bottom: y + height };
  });
  for (const [at, box] of boxes.entries()) {
    for (let other = Math.max(0, at - BOX_WINDOW); other < Math.min(boxes.length, at + BOX_WINDOW); other++) {
      const { x, y, right, bottom } = boxes[other];
      const isLeft = right <= box.x + 1 && x < box.x && y < box.bottom && bottom > box.y;
      const isAbove = bottom <= box.y + 1 && y < box.y && x < box.right && right > box.x;
      if (isLeft && (left[at] < 0 || right >= boxes[left[at]].right)) left[at] = other;
      if (isAbove && (above[at] < 0 || bottom > boxes[above[at]].bottom)) above[at] = other;
    }
  }
}
