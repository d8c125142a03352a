import { type PageNode, type PageTree, TEXT } from '../../page/tree.js';
import { isElement } from '../../page/xpath/order.js';
import type { ReadRecord } from '../apply.js';
import type { RecordRule, SiteRule } from '../rule.js';
import type { RowHandle, TableSet } from './table-set.js';

/** Adds a page's records: a row of `pages`, under it the table `records`, and under that a table a nested list. */
export function addRecordRows(tables: TableSet, rule: SiteRule, source: string, records: readonly ReadRecord[]): void {
  const add = (key: string, prefix: string, level: RecordRule, parent: RowHandle, own: readonly ReadRecord[]): void => {
    for (const { fields, lists } of own) {
      const row = tables.add(key, parent, new Map(level.fields.map(({ key }, at) => [key, fields[at]?.text ?? null])));
      for (const [at, list] of level.lists.entries()) {
        const listKey = /^(?:pages|records)$/.test(list.key) ? `${key}_${list.key}` : prefix + list.key;
        add(listKey, `${listKey}_`, list, row, lists[at]);
      }
    }
  };
  add('records', '', rule, tables.add('pages', null, new Map([['source', source]])), records);
}

/**
 * Maps XML documents to tables. The root, and each element with attributes or child elements, is a row of the table
 * of its name; its attributes and children are columns. A bare element that repeats under one parent gets a table
 * too, as one column would keep only one of its values.
 */
export function addDocumentRows(tables: TableSet, trees: readonly PageTree[]): void {
  const tabled = new Set<string>();
  for (const node of trees.flat()) {
    const elements = node.children.filter(isElement);
    const seen = new Set<string>();
    for (const { tag } of elements) (seen.has(tag) || node.parent === null ? tabled : seen).add(tag);
    if (isElement(node) && (elements.length > 0 || attributesOf(node).length > 0)) tabled.add(node.tag);
  }
  for (const tree of trees) {
    const rows = new Map<PageNode | null, RowHandle>();
    for (const node of tree) {
      if (!tabled.has(node.tag)) continue;
      const children = node.children.filter(isElement);
      const values = new Map<string, string | null>();
      const text = ownText(node);
      if (text !== null || node.parent === tree[0]) values.set(node.tag, text);
      // Backwards, so that the first of several children fills the column.
      const texts = new Map(children.toReversed().map((child) => [child.tag, ownText(child)]));
      for (const [name, value] of attributesOf(node)) {
        values.set(texts.has(name) || name === node.tag ? `@${name}` : name, value ?? null);
      }
      for (const { tag } of children) if (tag !== node.tag) values.set(tag, texts.get(tag) ?? null);
      rows.set(node, tables.add(node.tag, rows.get(node.parent) ?? null, values));
    }
  }
}

function attributesOf({ attributes }: PageNode): [string, string | undefined][] {
  return Object.entries(attributes).filter(([name]) => !/^xmlns(?::|$)/.test(name));
}

function ownText({ children }: PageNode): string | null {
  const text = children.flatMap((child) => (child.tag === TEXT && child.text.trim()) || []).join(' ');
  return text === '' ? null : text;
}
