import type { Page } from '../page/page.js';
import { forgetTrees, perTree } from '../page/per-tree.js';
import type { PageNode, PageTree } from '../page/tree.js';
import { compileXPath } from '../page/xpath/compile.js';
import { nodeOf, type XPath } from '../page/xpath/item.js';
import { indexFrom } from '../page/xpath/order.js';
import { attributeOf } from '../page/xpath/predicates.js';
import { fieldReader, type Scope, type Vote } from './read-field.js';
import type { RecordRule, SiteRule } from './rule.js';

/** A record with the numbers of the nodes that it was read from. Fields and lists are in the rule's order. */
export interface ReadRecord {
  node: number;
  fields: ({ text: string; node: number } | null)[];
  lists: ReadRecord[][];
}

export interface RuleReading {
  records: ReadRecord[];
  nextUrls: string[];
  /** The share of the rule's landmarks that the page has. */
  fit: number;
  /** The share of fields that have a value. */
  filled: number;
  /** Why nothing was read: the page is of another template, or the site was redesigned. */
  problem: string | null;
}

const MIN_FIT = 1 / 3;
/** Below this fit, most fields must be found for the page to count as the same template. */
const SURE_FIT = 0.6;
/** Of two fields that find one node, the first keeps it with this many times the other's votes; else neither does. */
const CLEAR_LEAD = 1.5;

/** Prepares a rule for reading many pages. @throws ToposcoutError for a bad XPath */
export function compileRule(rule: SiteRule): (page: Page) => RuleReading {
  const layouts = rule.layouts.map((landmarks) => landmarks.map(compileXPath));
  const readRecords = recordReader(rule);
  const next = rule.next.map(compileXPath);
  const read = (page: Page): RuleReading => {
    const { tree } = page;
    const fit = layouts.length === 0 ? 1 : Math.max(...layouts.map((landmarks) => shareFound(landmarks, tree)));
    const records = fit < MIN_FIT ? [] : readRecords({ tree, node: tree[0], end: tree.length });
    const filled = shareFilled(records);
    if (records.length > 0 && (fit >= SURE_FIT || filled > 0.5)) {
      return { records, nextUrls: nextUrlsOf(page, next), fit, filled, problem: null };
    }
    const cause = fit < SURE_FIT ? `has only ${Math.round(fit * 100)}% of the landmarks` : 'has none of the fields';
    const problem = `The page ${cause} of rule "${rule.name}". If the site was redesigned, refine the rule on it.`;
    return { records: [], nextUrls: [], fit, filled: 0, problem };
  };
  return (page) => {
    const reading = read(page);
    forgetTrees();
    return reading;
  };
}

export function shareFound(landmarks: readonly XPath[], tree: PageTree): number {
  return landmarks.length === 0 ? 1 : landmarks.filter((find) => find(tree).length > 0).length / landmarks.length;
}

function shareFilled(records: readonly ReadRecord[]): number {
  let filled = 0;
  let all = 0;
  for (const { fields, lists } of records) {
    all += fields.length + lists.length;
    for (const field of fields) if (field !== null) filled++;
    for (const list of lists) filled += shareFilled(list);
  }
  return all === 0 ? 0 : filled / all;
}

export function recordReader(rule: RecordRule): (scope: Scope) => ReadRecord[] {
  const scopesIn = scopeFinder(rule.each);
  const readFields = rule.fields.map(fieldReader);
  const readLists = rule.lists.map(recordReader);
  const xpaths = rule.fields.map(({ paths }) => new Set(paths.map(({ xpath, column }) => `${xpath} ${column}`)));
  const mayShare = xpaths.map((own) => xpaths.map((other) => [...own].some((xpath) => other.has(xpath))));
  const isRival = (votes: readonly (Vote | null)[], own: number, other: number): boolean => {
    const mine = votes[own];
    const theirs = votes[other];
    if (mine === null || theirs === null || mine.node !== theirs.node || mine.text !== theirs.text) return false;
    return !mayShare[own][other] && mine.weight < theirs.weight * CLEAR_LEAD;
  };
  return (outer) => {
    const records: ReadRecord[] = [];
    for (const scope of scopesIn(outer)) {
      const votes = readFields.map((read) => read(scope));
      let hasOwnValue = false;
      const fields = votes.map((vote, own) => {
        if (vote === null) return null;
        for (let other = 0; other < votes.length; other++) if (other !== own && isRival(votes, own, other)) return null;
        // A heading shared by all entries does not make a record of an empty row.
        hasOwnValue ||= scope === outer || (vote.node.start >= scope.node.start && vote.node.start <= scope.end);
        return { text: vote.text, node: vote.node.start };
      });
      const lists = readLists.map((read) => read(scope));
      const hasNested = lists.some((list) => list.length > 0);
      const last = hasNested ? records.at(-1) : undefined;
      // In a table, the rows beside a spanning or blank cell go on with the record that it began.
      if (!hasOwnValue && last !== undefined && scope.node.tag === 'tr' && fields.length > 0) {
        for (const [at, list] of lists.entries()) for (const record of list) last.lists[at].push(record);
      } else if (hasOwnValue || hasNested) records.push({ node: scope.node.start, fields, lists });
    }
    return records;
  };
}

/**
 * A class, not a literal: having seen a literal's objects outlive a collection, as these do in learning, V8 allocates
 * them in the old generation, where they would keep each page's tree alive and double the cost of reading it.
 */
class EntryScope implements Scope {
  constructor(
    readonly tree: PageTree,
    readonly node: PageNode,
    readonly end: number,
  ) {}
}

/** A record reaches to the next one, so that it can hold its later siblings, as a `dt` does its `dd`. */
export function scopesOf(tree: PageTree, nodes: readonly PageNode[]): Scope[] {
  return nodes.map((node, at) => {
    const nextStart = nodes[at + 1]?.start ?? tree.length;
    return new EntryScope(tree, node, Math.max(node.end, Math.min(nextStart - 1, (node.parent ?? node).end)));
  });
}

function scopeFinder(each: readonly string[]): (outer: Scope) => Scope[] {
  const finders = each.map((xpath) => {
    const select = compileXPath(xpath);
    const find = (tree: PageTree, node?: PageNode): PageNode[] => select(tree, node).map(nodeOf);
    // An absolute path is run once, however many outer records share out its nodes.
    return xpath.startsWith('/') ? perTree(find) : find;
  });
  return (outer) => {
    const { tree, node, end } = outer;
    for (const find of finders) {
      const all = find(tree, node);
      const nodes = all.slice(indexFrom(all, node.start), indexFrom(all, end + 1));
      if (nodes.length > 0) return scopesOf(tree, nodes);
    }
    return finders.length === 0 ? [outer] : [];
  };
}

function nextUrlsOf({ tree, url }: Page, paths: readonly XPath[]): string[] {
  for (const select of paths) {
    for (const item of select(tree)) {
      const href = 'owner' in item ? item.text : attributeOf(item, 'href');
      if (href === undefined) continue;
      const baseHref = tree.find(({ tag }) => tag === 'base')?.attributes.href;
      const next = URL.parse(href, URL.parse(baseHref ?? url, url)?.href ?? url);
      if (next === null) continue;
      next.hash = '';
      // Only a saved page may lead to another file.
      const isAllowed =
        /^https?:$/.test(next.protocol) || (next.href.startsWith('file:///') && url.startsWith('file:'));
      if (isAllowed && next.href !== url) return [next.href];
    }
  }
  return [];
}
