import { type PagePreview, previewRule } from '../archive/preview.js';
import type { Database } from '../db/database.js';
import { readPage } from '../page/read.js';
import { compileRule, type ReadRecord } from '../rules/apply.js';
import { fieldKeys, flatRows } from '../rules/records.js';
import { formatRule, type RecordRule, type SiteRule } from '../rules/rule.js';
import type { PageReading, RulePreview } from './schemas/rule.js';
import { storedPage } from './stored-page.js';

const SIBLINGS = 4;
const SAMPLE_ROWS = 50;
const SIBLING_ROWS = 3;
const MAX_NODES_A_KEY = 1_000;

/** What a rule reads on one archived page and on its siblings. */
export function rulePreview(db: Database, rule: SiteRule, contentId: number): RulePreview {
  const page = readPage(storedPage(db, contentId));
  const own: PagePreview = { contentId, url: page.url, title: page.title, ...compileRule(rule)(page) };
  return {
    fields: fieldKeys(rule),
    sample: readingOf(rule, own, SAMPLE_ROWS),
    nodes: Object.fromEntries(nodesByKey(rule, own.records, '')),
    siblings: previewRule(db, rule, contentId, SIBLINGS).map((sibling) => readingOf(rule, sibling, SIBLING_ROWS)),
    file: formatRule(rule),
  };
}

function readingOf(rule: SiteRule, preview: PagePreview, rowLimit: number): PageReading {
  const { contentId, url, title, problem, nextUrls, records } = preview;
  const rows = flatRows(rule, records);
  return { contentId, url, title, problem, nextUrls, total: rows.length, rows: rows.slice(0, rowLimit) };
}

function nodesByKey(
  { fields, lists }: RecordRule,
  records: readonly ReadRecord[],
  prefix: string,
): [string, number[]][] {
  return [
    ...fields.map(({ key }, at): [string, number[]] => [
      prefix + key,
      records.flatMap((record) => record.fields[at]?.node ?? []).slice(0, MAX_NODES_A_KEY),
    ]),
    ...lists.flatMap((list, at) =>
      nodesByKey(
        list,
        records.flatMap((record) => record.lists[at]),
        `${prefix}${list.key}.`,
      ),
    ),
  ];
}
