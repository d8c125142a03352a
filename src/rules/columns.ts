import { cellsSpanningInto, columnHeader, isCell } from '../page/column-headers.js';
import { labelKey, labelSynonyms } from '../page/labels.js';
import type { PageNode, PageTree } from '../page/tree.js';
import { compileXPath } from '../page/xpath/compile.js';
import { nodeOf, type XPath, type XPathItem } from '../page/xpath/item.js';

const MAX_REMEMBERED_HEADERS = 1_000;

export function cellAround(node: PageNode): PageNode | null {
  let cell: PageNode | null = node;
  while (cell !== null && !isCell(cell)) cell = cell.parent;
  return cell;
}

/** The results under a header or, where there are none, under a synonym of it: editions reword their headers. */
export function inColumn(xpath: string, column: string): XPath {
  const select = compileXPath(xpath);
  const key = labelKey(column);
  const synonyms = labelSynonyms().get(key) ?? [];
  const keys = new Map<string, string>();
  const keyOver = (tree: PageTree, item: XPathItem): string => {
    const cell = cellAround(nodeOf(item));
    const header = cell === null ? null : columnHeader(tree, cell);
    if (header === null) return '';
    if (keys.size > MAX_REMEMBERED_HEADERS) keys.clear();
    if (!keys.has(header)) keys.set(header, labelKey(header));
    return keys.get(header) as string;
  };
  return (tree, context) => {
    const isRow = context?.tag === 'tr';
    if (isRow && xpath === '*') {
      // What nearly every cell of a table comes to.
      for (const cell of context.children) if (columnHeader(tree, cell) === column) return [cell];
    }
    const items = isRow ? [...select(tree, context), ...cellsSpanningInto(tree, context)] : select(tree, context);
    const under = items.filter((item) => keyOver(tree, item) === key);
    return under.length > 0 ? under : items.filter((item) => synonyms.includes(keyOver(tree, item)));
  };
}
