import { ToposcoutError } from '../../domain/errors.js';
import type { PageNode, PageTree } from '../../page/tree.js';
import { lineBetween } from '../../page/xpath/order.js';
import { recordReader } from '../apply.js';
import type { Scope } from '../read-field.js';
import { roleOfKey } from '../roles.js';
import type { FieldMark, RecordRule } from '../rule.js';
import { shownText } from '../shown-text.js';
import { type Example, learnField } from './field.js';
import { type FoundList, findList, isInScope } from './list.js';
import { type Occurrence, occurrencesOf } from './occurrences.js';

interface MarkedTree {
  tree: PageTree;
  marks: readonly FieldMark[];
}

interface LearntRecords {
  rule: RecordRule;
  /** For each sample, the nodes that the rule leans on. */
  nodes: PageNode[][];
}

/** A page whose title names the marked value is likely about it alone. */
const MIN_ENTRIES_IF_TITLED = 5;

/** For each key, the occurrences of each of its marks. */
type Marked = ReadonlyMap<string, readonly (readonly Occurrence[])[]>;

/**
 * Learns one level of records, and the lists nested in it.
 * @param isList null leaves it to the marks and the page
 */
export function learnRecords(
  samples: readonly MarkedTree[],
  isList: boolean | null,
  earlier: RecordRule | undefined,
  prefix = '',
): LearntRecords {
  const marked = samples.map((sample) => markedFields(sample, prefix));
  const isRepeatedKey = marked.some((fields) => [...fields.values()].some((marks) => marks.length > 1));
  const mustBeList = isList ?? (earlier ? earlier.each.length > 0 : isRepeatedKey || null);
  const lists = samples.map(({ tree }, at) => (mustBeList === false ? null : listOf(tree, marked[at])));
  if (mustBeList && lists.some((list, at) => list === null && leadingKey(marked[at]) !== undefined)) {
    const keys = [...new Set(marked.flatMap((fields) => [...fields.keys()]))].map((key) => prefix + key).join(', ');
    throw new ToposcoutError('invalid', `The marks of ${keys} are not entries of one list. Mark entries of one kind.`);
  }
  let learnt = learnLevel(samples, marked, lists, earlier);
  if (mustBeList === null && !isPlainlyList(samples[0].tree, marked[0], lists[0], learnt.rule)) {
    learnt = learnLevel(samples, marked, [], earlier);
  }

  const nestedKeys = samples.flatMap(({ marks }) =>
    marks.flatMap(
      ({ key }) => (key.startsWith(prefix) ? key.slice(prefix.length).split('.').slice(0, -1)[0] : null) ?? [],
    ),
  );
  for (const key of new Set([...(earlier?.lists ?? []).map((list) => list.key), ...nestedKeys])) {
    const known = earlier?.lists.find((list) => list.key === key);
    const { rule, nodes } = learnRecords(samples, true, known, `${prefix}${key}.`);
    learnt.rule.lists.push({ key, ...rule });
    for (const [at, more] of nodes.entries()) learnt.nodes[at].push(...more);
  }
  return learnt;
}

function markedFields({ tree, marks }: MarkedTree, prefix: string): Marked {
  const fields = new Map<string, Occurrence[][]>();
  for (const mark of marks) {
    const key = mark.key.slice(prefix.length);
    if (!mark.key.startsWith(prefix) || key.includes('.')) continue;
    fields.set(key, [...(fields.get(key) ?? []), occurrencesOf(tree, mark)]);
  }
  return fields;
}

/** The field that best pins down the marked entries: marked most often, found least often, and no heading. */
function leadingKey(fields: Marked): string | undefined {
  const rankOf = (key: string): number => {
    const marks = fields.get(key)?.filter((occurrences) => occurrences.length > 0) ?? [];
    const role = roleOfKey(key);
    return marks.length === 0
      ? 0
      : marks.length * 4 + (role === 'name' ? 2 : role === 'parent' ? -2 : 1 / marks[0].length);
  };
  return [...fields.keys()].filter((key) => rankOf(key) > 0).sort((a, b) => rankOf(b) - rankOf(a))[0];
}

function listOf(tree: PageTree, fields: Marked): FoundList | null {
  const key = leadingKey(fields);
  if (key === undefined) return null;
  const leading = (fields.get(key) ?? []).filter((occurrences) => occurrences.length > 0);
  // A parent is as often a heading over many entries as a part of each.
  const others = [...fields].flatMap(([other, marks]) =>
    other === key || roleOfKey(other) === 'parent' ? [] : [marks.flat()],
  );
  // A third mark may well be an odd entry that the first two did not reach.
  return findList(tree, leading, others) ?? (leading.length > 2 ? findList(tree, leading.slice(0, 2), others) : null);
}

function learnLevel(
  samples: readonly MarkedTree[],
  marked: readonly Marked[],
  lists: readonly (FoundList | null)[],
  earlier: RecordRule | undefined,
): LearntRecords {
  const nodes = samples.map((_, at): PageNode[] => lists[at]?.marked.map(({ node }) => node) ?? []);
  const keys = new Set([...(earlier?.fields ?? []).map(({ key }) => key), ...marked.flatMap((all) => [...all.keys()])]);
  const fields = [...keys].map((key) => {
    const bySample = samples.map(({ tree }, at) => examplesOf(key, tree, marked[at], lists[at] ?? null));
    const known = earlier?.fields.find((field) => field.key === key);
    if (known !== undefined && bySample.flat().length === 0) return known;
    const { rule, favourites } = learnField(key, bySample.flat(), known);
    for (const [at, examples] of bySample.entries()) {
      nodes[at].push(...favourites.splice(0, examples.length).flatMap((favourite) => favourite?.node ?? []));
    }
    return rule;
  });
  const found = lists.toReversed().flatMap((list) => list?.each ?? []);
  return { rule: { each: [...new Set([...found, ...(earlier?.each ?? [])])], fields, lists: [] }, nodes };
}

function examplesOf(key: string, tree: PageTree, fields: Marked, list: FoundList | null): Example[] {
  const others = [...fields].flatMap(([other, marks]) => (other === key ? [] : [marks.flat()]));
  return (fields.get(key) ?? []).map((occurrences, at) => {
    if (list === null) return { scope: { tree, node: tree[0], end: tree.length }, occurrences, others };
    const own = list.marked[at] ?? list.marked[0];
    const holdsOne = (scope: Scope): boolean => occurrences.some(({ node }) => isInScope(scope, node));
    const scope = [own, ...list.marked].find(holdsOne) ?? list.entries.find(holdsOne) ?? own;
    const inside = occurrences.filter(({ node }) => isInScope(scope, node));
    return { scope, occurrences: inside.length > 0 ? inside : occurrences, others };
  });
}

/** One marked entry is taken for a list only where the page leaves no doubt: detail pages have lists at their side. */
function isPlainlyList(tree: PageTree, fields: Marked, list: FoundList | null, rule: RecordRule): boolean {
  if (list === null || !list.isRepeated) return false;
  const inEntry = ({ node }: Occurrence): boolean => isInScope(list.marked[0], node);
  const inList = ({ node }: Occurrence): boolean => list.entries.some((scope) => isInScope(scope, node));
  const isHeading = ({ node }: Occurrence): boolean =>
    lineBetween(tree[0], node).some(({ tag }) => tag === 'h1' || (tag === 'title' && node.parent?.tag === 'head'));
  const own = [...fields].flatMap(([key, [all]]) =>
    all.length === 0 || (roleOfKey(key) === 'parent' && !all.some(inEntry)) ? [] : [all],
  );
  if (!own.every((all) => all.some(inEntry)) || !own.some((all) => all.every(inList))) return false;
  if (
    own.some((all) => all.some(isHeading)) ||
    (own.length === 1 && own[0].filter(inList).length > own[0].filter(inEntry).length)
  )
    return false;
  const records = recordReader(rule)({ tree, node: tree[0], end: tree.length });
  const whole = records.filter((record) => record.fields.filter(Boolean).length >= Math.min(2, fields.size));
  const hasHeader = rule.fields.some(({ paths }) => paths[0]?.column !== undefined);
  if (hasHeader) return whole.length > 0 && whole.length * 2 >= records.length;
  const title = tree.find(({ tag }) => tag === 'title');
  const isInTitle = title !== undefined && own.some(([{ text }]) => shownText(tree, title).includes(text));
  const complete = records.filter((record) => record.fields.every(Boolean));
  return (
    (isInTitle ? complete.length >= MIN_ENTRIES_IF_TITLED : whole.length > 1) && whole.length * 2 >= records.length
  );
}
