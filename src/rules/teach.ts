import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import type { FetchedPage } from '../domain/fetched-page.js';
import { readPage } from '../page/read.js';
import { type LearnOptions, learnRule } from './learn/learn.js';
import { fieldKeys } from './records.js';
import type { FieldMark, SiteRule } from './rule.js';
import { findRule, saveRule } from './store.js';

export interface MarkedPage {
  page: Pick<FetchedPage, 'url' | 'body' | 'contentType'>;
  marks: readonly FieldMark[];
}

interface TeachOptions extends LearnOptions {
  /** Start afresh, rather than refine the rule of that name. */
  replace?: boolean;
}

const MAX_SAMPLES = 50;

/** The rule that `teachRule` would store, as for a preview. */
export function draftRule(
  db: Database,
  name: string,
  pages: readonly MarkedPage[],
  options: TeachOptions = {},
): SiteRule {
  return learnFrom(db, name, pages, options).rule;
}

/**
 * Learns a rule and stores it. A rule of that name is refined: its earlier samples still count, and marking a field
 * again on one of them corrects it.
 * @throws ToposcoutError for a mark that is not on its page; nothing is stored then
 */
export function teachRule(
  db: Database,
  name: string,
  pages: readonly MarkedPage[],
  options: TeachOptions = {},
): SiteRule {
  const { rule, samples } = learnFrom(db, name, pages, options);
  db.write(() => {
    saveRule(db, rule);
    db.sql('DELETE FROM rule_samples WHERE rule_name = ?').run(name);
    for (const { page, marks } of samples) {
      db.sql('INSERT INTO rule_samples (rule_name, url, content_type, deflated, marks) VALUES (?, ?, ?, ?, ?)').run(
        name,
        page.url,
        page.contentType,
        deflateRawSync(page.body),
        JSON.stringify(marks),
      );
    }
  });
  return rule;
}

function learnFrom(
  db: Database,
  name: string,
  pages: readonly MarkedPage[],
  options: TeachOptions,
): { rule: SiteRule; samples: MarkedPage[] } {
  const earlier = options.replace ? null : findRule(db, name);
  const samples = pages.reduce(withMarks, earlier === null ? [] : storedSamples(db, earlier));
  if (samples.length === 0) throw new ToposcoutError('invalid', 'Give a sample page to learn from.');
  if (samples.length > MAX_SAMPLES) {
    throw new ToposcoutError(
      'limit',
      `A rule has at most ${MAX_SAMPLES} samples. Teach other layouts a rule of their own.`,
    );
  }
  const parsed = samples.map(({ page, marks }) => ({ page: readPage(page), marks }));
  return { rule: learnRule(name, parsed, options, earlier ?? undefined), samples };
}

function withMarks(samples: MarkedPage[], { page, marks }: MarkedPage): MarkedPage[] {
  const same = samples.find((sample) => Buffer.compare(sample.page.body, page.body) === 0);
  const kept = same?.marks.filter(({ key }) => !marks.some((mark) => mark.key === key)) ?? [];
  return [...samples.filter((sample) => sample !== same), { page, marks: [...kept, ...marks] }];
}

function storedSamples(db: Database, rule: SiteRule): MarkedPage[] {
  // A field that was edited out of the rule's file stays out.
  const keys = new Set(fieldKeys(rule));
  return db
    .sql<{ url: string; contentType: string | null; deflated: Buffer; marks: string }>(
      'SELECT url, content_type AS contentType, deflated, marks FROM rule_samples WHERE rule_name = ? ORDER BY id',
    )
    .all(rule.name)
    .map(({ url, contentType, deflated, marks }) => ({
      page: { url, contentType, body: inflateRawSync(deflated) },
      marks: (JSON.parse(marks) as FieldMark[]).filter(({ key }) => keys.has(key)),
    }))
    .filter(({ marks }) => marks.length > 0);
}
