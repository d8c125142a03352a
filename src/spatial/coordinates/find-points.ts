import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import type { FoundPoint } from './found-point.js';
import { pointsInMarkup } from './markup.js';
import { pointsInProse } from './prose.js';
import type { TableCells } from './tables.js';

/** Seconds and decimals of one position differ by their rounding. */
const SAME_POINT_DEGREES = 3e-4;
/** How many elements a link may wrap around the figures that it shows. */
const MAX_LINK_DEPTH = 5;

/** Every position on a page: first those in its text, then those in its markup. */
export function findPoints({ tree, blocks }: Page): FoundPoint[] {
  const cells: TableCells = { taken: new Set(), rowNames: new Map() };
  const inMarkup = pointsInMarkup(tree, cells);
  const inProse = pointsInProse(blocks, ({ node }) => cells.taken.has(node) || cells.taken.has(node.parent ?? node));

  // Wikipedia writes one position three ways, inside a link that gives it again.
  const links = new Map<PageNode, FoundPoint>(
    inMarkup.flatMap((point) => (point.form === 'map-link' ? [[point.node, point]] : [])),
  );
  const repeats = new Set<FoundPoint>();
  const firstInBlock = new Map<number, FoundPoint>();
  for (const point of inProse) {
    const blockIndex = point.inText?.blockIndex as number;
    const first = firstInBlock.get(blockIndex);
    if (first === undefined) firstInBlock.set(blockIndex, point);
    else if (isSame(first, point) && first.datum === point.datum) repeats.add(point);
    const { node } = blocks[blockIndex];
    point.name = cells.rowNames.get(node) ?? cells.rowNames.get(node.parent ?? node);
    for (let at = point.node.parent, depth = 0; at !== null && depth < MAX_LINK_DEPTH; at = at.parent, depth++) {
      const link = links.get(at);
      if (link === undefined || !isSame(link, point) || repeats.has(point)) continue;
      point.datum ??= link.datum;
      point.name ??= link.name;
      repeats.add(link);
    }
  }
  return [...inProse, ...inMarkup].filter((point) => !repeats.has(point));
}

function isSame(a: FoundPoint, b: FoundPoint): boolean {
  return Math.abs(a.lon - b.lon) < SAME_POINT_DEGREES && Math.abs(a.lat - b.lat) < SAME_POINT_DEGREES;
}
