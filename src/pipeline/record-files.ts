import { csvChunks } from '../gazetteer/tables/write-table.js';
import { fieldKeys, flatRows, plainRecords } from '../rules/records.js';
import type { SiteRule } from '../rules/rule.js';
import { addRecordRows } from '../rules/tables/rows.js';
import { TableSet } from '../rules/tables/table-set.js';
import { checkTablesFile, writeTables } from '../rules/tables/write-sqlite.js';
import type { SourceRecords } from './apply-rule.js';

type Pages = AsyncIterable<SourceRecords>;

/** JSON Lines, one line a page. */
export async function* recordLines(rule: SiteRule, pages: Pages): AsyncGenerator<string> {
  for await (const { source, records, nextUrls, problem } of pages) {
    yield `${JSON.stringify({ source, records: plainRecords(rule, records), next: nextUrls[0] ?? null, problem })}\n`;
  }
}

/** One row for each innermost record, with its source last. */
export async function recordTable(rule: SiteRule, pages: Pages): Promise<[string[], (string | null)[][]]> {
  const rows: (string | null)[][] = [];
  for await (const { source, records } of pages) for (const row of flatRows(rule, records)) rows.push([...row, source]);
  const keys = fieldKeys(rule);
  return [[...keys, keys.includes('source') ? 'source page' : 'source'], rows];
}

export async function recordCsv(rule: SiteRule, pages: Pages): Promise<Iterable<string>> {
  return csvChunks(...(await recordTable(rule, pages)));
}

/** An SQLite file of tables joined by `id` and `parent_id`. */
export async function writeRecordTables(path: string, rule: SiteRule, pages: Pages): Promise<void> {
  checkTablesFile(path);
  const tables = new TableSet();
  for await (const { source, records, problem } of pages)
    if (problem === null) addRecordRows(tables, rule, source, records);
  writeTables(path, tables.tables);
}
