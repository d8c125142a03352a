import { archivedPage } from '../archive/store.js';
import type { Database } from '../db/database.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import type { Progress } from '../domain/progress.js';
import type { FilterExample, ReaderExample } from '../graph/examples.js';
import { leavesOf } from '../graph/reader/leaves.js';
import { MIN_PAGES_PER_FIELD } from '../graph/reader/study.js';
import { findValues } from '../graph/reader/values.js';
import type { Page } from '../page/page.js';
import { readPage } from '../page/read.js';
import { compileRule, type RuleReading } from '../rules/apply.js';
import type { SiteRule } from '../rules/rule.js';
import { listRules } from '../rules/store.js';
import { BY_A_PERSON } from './decisions.js';

/** Pages without a record teach a reader to find none. They make up at most this share of its examples. */
const EMPTY_SHARE = 0.25;

function archivedExample(db: Database, contentId: number, url: string): { source: string; load(): Page } {
  return { source: url, load: () => readPage(archivedPage(db, contentId) as FetchedPage) };
}

/**
 * The archived pages behind people's decisions, newest first: `relevant` if any candidate of theirs was accepted or merged,
 * else `irrelevant`. A rejection for a misread name or position, or as a duplicate, is no fault of the page.
 */
export function filterExamplesFromDecisions(db: Database, limit: number): FilterExample[] {
  const rows = db
    .sql<{ contentId: number; url: string; isRelevant: number }>(
      `SELECT content_id AS contentId, min(url) AS url, max(action != 'reject') AS isRelevant
       FROM decisions JOIN decision_evidence ON decision_id = id JOIN bodies USING (content_id)
       WHERE NOT undone AND (SELECT ${BY_A_PERSON} FROM batches WHERE id = batch_id) AND (action IN ('accept', 'merge')
         OR action = 'reject' AND coalesce(reason, '') NOT IN ('wrong-name', 'wrong-position', 'duplicate'))
       GROUP BY content_id ORDER BY content_id DESC LIMIT ?`,
    )
    .all(limit);
  return rows.map(({ contentId, url, isRelevant }) => ({
    ...archivedExample(db, contentId, url),
    label: isRelevant ? 'relevant' : 'irrelevant',
  }));
}

/**
 * The archived pages from which a site rule read one place, with the fields that make claims, keyed by their roles.
 * The rules share `limit` evenly, as a reader learns more from another site than from more pages of one.
 */
export function readerExamplesFromRules(db: Database, limit: number, progress?: Progress): ReaderExample[] {
  const rules = listRules(db)
    .map(({ rule }) => rule)
    .filter(({ each, fields }) => each.length === 0 && fields.some(({ role }) => role === 'name'));
  const perRule = Math.floor((limit * (1 - EMPTY_SHARE)) / Math.max(1, rules.length));
  const examples = rules.flatMap((rule) => {
    const read = compileRule(rule);
    const pages = pagesReadBy(db, rule, perRule);
    return pages.flatMap(({ contentId, url }, at) => {
      progress?.(`Applying rule ${rule.name}`, at + 1, pages.length);
      const example = archivedExample(db, contentId, url);
      const page = example.load();
      const fields = shownFields(page, rule, read(page));
      return 'name' in fields ? { ...example, fields } : [];
    });
  });
  for (const key of new Set(examples.flatMap(({ fields }) => Object.keys(fields)))) {
    const having = examples.filter(({ fields }) => key in fields);
    if (key !== 'name' && having.length < MIN_PAGES_PER_FIELD) for (const { fields } of having) delete fields[key];
  }
  const used = new Set(examples.map(({ source }) => source));
  const empty = filterExamplesFromDecisions(db, limit)
    .filter(({ label, source }) => label === 'irrelevant' && !used.has(source))
    .slice(0, Math.floor(examples.length * EMPTY_SHARE));
  return [...examples, ...empty.map(({ source, load }) => ({ source, load, fields: {} }))];
}

function pagesReadBy(db: Database, { name }: SiteRule, limit: number): { contentId: number; url: string }[] {
  return db
    .sql<{ contentId: number; url: string }>(
      `SELECT content_id AS contentId, min(url) AS url FROM captures JOIN bodies USING (content_id)
       WHERE gone_at IS NULL AND content_id IN (SELECT content_id FROM claims WHERE body ->> 'method' = ?)
       GROUP BY content_id ORDER BY content_id DESC LIMIT ?`,
    )
    .all(`rule:${name}`, limit);
}

/** A rule can also read attributes and scripts, which a reader does not see. */
function shownFields(page: Page, rule: SiteRule, { records }: RuleReading): Record<string, string[]> {
  const leaves = leavesOf(page);
  return Object.fromEntries(
    rule.fields.flatMap(({ role }, at) => {
      const text = records[0]?.fields[at]?.text;
      return role !== null && text && findValues(leaves, [text]) !== null ? [[role, [text]]] : [];
    }),
  );
}
