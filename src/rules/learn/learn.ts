import { ToposcoutError } from '../../domain/errors.js';
import type { Datum } from '../../domain/location.js';
import type { Page } from '../../page/page.js';
import { forgetTrees } from '../../page/per-tree.js';
import { pagePatternOf } from '../page-patterns.js';
import { FIELD_ROLES, type FieldRole } from '../roles.js';
import { type FieldMark, MAX_FIELDS, MAX_NESTING, type RecordRule, type SiteRule } from '../rule.js';
import { landmarksOf, withSample } from './landmarks.js';
import { type NextMark, nextPagePaths } from './next-page.js';
import { learnRecords } from './records.js';

interface Sample {
  page: Page;
  marks: readonly FieldMark[];
}

export interface LearnOptions {
  /** Whether the page holds many records. By default: if a key is marked twice, or the marks plainly are one entry. */
  list?: boolean;
  /** By key. Keys such as `name`, `地址` or `lng` have their role without it; null takes one away. */
  roles?: Readonly<Record<string, FieldRole | null>>;
  datum?: Datum;
  /** The link to the next page, on the last sample, where its text is not a usual one. */
  next?: NextMark;
}

/**
 * Learns a rule from marked pages. The paths of an `earlier` rule stay unless a sample proves them wrong.
 * @throws ToposcoutError for a mark that is not on its page
 */
export function learnRule(
  name: string,
  samples: readonly Sample[],
  options: LearnOptions = {},
  earlier?: SiteRule,
): SiteRule {
  checkMarks(
    samples.flatMap(({ marks }) => marks),
    earlier,
  );
  const trees = samples.map(({ page, marks }) => ({ tree: page.tree, marks }));
  const kept = earlier && options.list === false ? { ...earlier, each: [] } : earlier;
  const { rule, nodes } = learnRecords(trees, options.list ?? null, kept);
  for (const [key, role] of Object.entries(options.roles ?? {})) setRole(rule, key, role);
  checkPaths(rule);

  const layouts = trees.reduce<string[][]>(
    (known, { tree }, at) => withSample(known, tree, landmarksOf(tree, nodes[at], rule)),
    earlier?.layouts ?? [],
  );
  const hasList = rule.each.length > 0 || rule.lists.length > 0 || options.next !== undefined;
  const next = hasList ? nextPagePaths(trees[trees.length - 1].tree, options.next) : [];
  forgetTrees();
  const patterns = samples.flatMap(({ page }) => pagePatternOf(page.url) ?? []);
  return {
    name,
    pages: [...new Set([...(earlier?.pages ?? []), ...patterns])],
    layouts,
    datum: options.datum ?? earlier?.datum ?? null,
    ...rule,
    next: [...new Set(options.next ? next : [...(earlier?.next ?? []), ...next])],
  };
}

function checkMarks(marks: readonly FieldMark[], earlier: SiteRule | undefined): void {
  if (marks.length === 0 && earlier === undefined) {
    throw new ToposcoutError('invalid', 'Mark at least one field, such as name=仙林社区.');
  }
  const keys = new Set(marks.map(({ key }) => key));
  if (keys.size > MAX_FIELDS) throw new ToposcoutError('limit', `A rule has at most ${MAX_FIELDS} fields. Mark fewer.`);
  for (const key of keys) {
    const parts = key.split('.');
    if (parts.some((part) => part.trim() === '') || parts.length > MAX_NESTING) {
      const form = `Give a word, or LIST.FIELD for a nested list, at most ${MAX_NESTING} levels deep.`;
      throw new ToposcoutError('invalid', `"${key}" cannot be a field's key. ${form}`);
    }
    if ([...keys].some((other) => other.startsWith(`${key}.`))) {
      throw new ToposcoutError('invalid', `"${key}" is the key of both a field and a nested list. Rename one.`);
    }
  }
}

function checkPaths({ fields, lists }: RecordRule): void {
  const lost = fields.find(({ paths }) => paths.length === 0);
  if (lost !== undefined) {
    throw new ToposcoutError('invalid', `No path leads to "${lost.key}". Mark its value on a page that has it.`);
  }
  lists.forEach(checkPaths);
}

function setRole(rule: RecordRule, key: string, role: FieldRole | null): void {
  if (role !== null && !FIELD_ROLES.includes(role)) {
    throw new ToposcoutError('invalid', `"${role}" is no role. Give one of ${FIELD_ROLES.join(', ')}.`);
  }
  const parts = key.split('.');
  const level = parts
    .slice(0, -1)
    .reduce<RecordRule | undefined>((outer, part) => outer?.lists.find((list) => list.key === part), rule);
  const at = level?.fields.findIndex((field) => field.key === parts.at(-1)) ?? -1;
  if (level === undefined || at < 0) {
    throw new ToposcoutError('invalid', `The rule has no field "${key}" to give a role. Check the key's spelling.`);
  }
  level.fields = level.fields.map((field, other) => {
    if (other === at) return { ...field, role };
    return role !== null && field.role === role && role !== 'alias' ? { ...field, role: null } : field;
  });
}
