import { labelKey, labelSynonyms } from '../../page/labels.js';
import type { PageNode } from '../../page/tree.js';
import { lineBetween } from '../../page/xpath/order.js';
import { zoneInside } from '../../page/zones.js';
import { fieldReader, MIN_VOTES, pathReader, type Scope } from '../read-field.js';
import { roleOfKey } from '../roles.js';
import type { FieldPath, FieldRule } from '../rule.js';
import { hasShape, shapeOf, tidyValue } from '../shape.js';
import { shownText } from '../shown-text.js';
import { type Approaches, approachesTo } from './candidates.js';
import type { Occurrence } from './occurrences.js';
import { COUNTED_WEIGHT } from './path-set.js';

/** What one record of one sample says of a field. No occurrences: the record lacks it. */
export interface Example {
  scope: Scope;
  occurrences: readonly Occurrence[];
  /** Where the record's other fields occur. A template keeps its fields together. */
  others: readonly (readonly Occurrence[])[];
}

interface LearntField {
  rule: FieldRule;
  /** For each example, the occurrence that most likely is the field. */
  favourites: (Occurrence | null)[];
}

const MAX_OCCURRENCES_TRIED = 40;
const MAX_OCCURRENCES_KEPT = 6;
const MAX_PATHS_PER_OCCURRENCE = 5;
const MAX_PATHS = 16;
const MIN_WEIGHT = 0.03;
/** A path that gave a wrong value on one sample keeps this much of its weight. */
const WRONG_DISCOUNT = 0.1;
/** The paths to one occurrence mostly agree, so each further one adds less. */
const FURTHER_PATH_DISCOUNT = 0.8;
const FURTHER_OCCURRENCE_DISCOUNT = 0.85;
const MAX_BOOSTS = 6;
const MAX_LINE_LENGTH = 200;
const NEAR_NODES = 150;

/** Ranks the ways to every occurrence of a field by how they fare on all the samples. */
export function learnField(key: string, examples: readonly Example[], earlier: FieldRule | undefined): LearntField {
  const ranked = examples.map((example) => rankOccurrences(key, example));
  const candidates = new Map<string, FieldPath>();
  const learnt = ranked.flatMap(weighPaths).sort((a, b) => b.weight - a.weight);
  const isEverMissing = examples.some(({ occurrences }) => occurrences.length === 0);
  const guarded = isEverMissing ? learnt.flatMap(withSuccessor) : [];
  for (const path of [...learnt, ...guarded, ...(earlier?.paths ?? [])]) {
    const identity = JSON.stringify([path.xpath, path.column, path.after, path.nth, path.before]);
    if (!candidates.has(identity)) candidates.set(identity, path);
  }
  const values = examples.flatMap(({ occurrences }) => occurrences[0]?.text ?? []);
  const shape = earlier && values.every((value) => hasShape(value, earlier.shape)) ? earlier.shape : shapeOf(values);
  const role = earlier ? earlier.role : roleOfKey(key);
  const isOneShortLine = ({ scope, occurrences }: Example): boolean =>
    occurrences.every(
      ({ node, text, cut }) =>
        cut !== null ||
        (text.length <= MAX_LINE_LENGTH &&
          !text.includes('。') &&
          tidyValue(shownText(scope.tree, node, true)) === text),
    );
  const dropNotes = (earlier?.dropNotes ?? (role !== 'address' && role !== 'alias')) && examples.every(isOneShortLine);
  const tried = [...candidates.values()].map((path) => {
    const read = pathReader(path, dropNotes);
    const texts = examples.map(({ scope }) => read(scope)?.text ?? null);
    const hits = examples.map((example, at) => isExpected(example, texts[at]));
    const wrong = texts.filter((text, at) => text !== null && hasShape(text, shape) && !hits[at]).length;
    const hitShare = hits.filter((hit, at) => hit && texts[at] !== null).length / Math.max(1, values.length);
    const weight = path.weight * (hitShare === 0 ? 1 : 0.4 + 0.6 * hitShare) * WRONG_DISCOUNT ** wrong;
    return {
      path: { ...path, weight },
      hits: hits.map((hit, at) => hit && texts[at] !== null),
      misses: hits.map((hit, at) => !hit && texts[at] !== null),
      wrong,
    };
  });

  const ruleNow = (): FieldRule => ({
    key,
    role,
    shape,
    dropNotes,
    paths: tried
      .map(({ path: { xpath, weight, ...rest } }) => ({ xpath, weight: Number(weight.toFixed(2)), ...rest }))
      .filter(({ weight }) => weight >= MIN_WEIGHT)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MAX_PATHS * Math.max(1, values.length)),
  });
  // On a sample that still reads wrong, weight moves to the paths that are right, until every sample reads as marked.
  for (let round = 0; round < MAX_BOOSTS; round++) {
    const read = fieldReader(ruleNow());
    const failed = examples.findIndex((example) => !isExpected(example, read(example.scope)?.text ?? null));
    if (failed < 0) break;
    for (const { path, misses } of tried) if (misses[failed]) path.weight /= 2;
    const helpers = tried.filter(({ hits }) => hits[failed]);
    const fewestWrong = Math.min(...helpers.map(({ wrong }) => wrong));
    for (const { path, wrong } of helpers)
      if (wrong === fewestWrong) path.weight = Math.max(MIN_VOTES, path.weight * 2);
  }
  return { rule: ruleNow(), favourites: ranked.map(([first]) => first?.occurrence ?? null) };
}

/** A counted path that also asks for the next sibling, which is gone when the others have moved up. */
function withSuccessor(path: FieldPath): FieldPath[] {
  const [, test, position] = /([\w-]+)\[(\d+)\]$/.exec(path.xpath) ?? [];
  if (test === undefined) return [];
  const xpath = `${path.xpath.slice(0, -position.length - 2)}[${Number(position) + 1}]/preceding-sibling::${test}[1]`;
  return [{ ...path, xpath }];
}

function isExpected({ occurrences }: Example, text: string | null): boolean {
  return text === null ? occurrences.length === 0 : occurrences.some((occurrence) => occurrence.text === text);
}

interface Ranked extends Approaches {
  occurrence: Occurrence;
  /** How likely it is the template's place for the field, rather than a chance repeat of the value. */
  score: number;
}

function rankOccurrences(key: string, { scope, occurrences, others }: Example): Ranked[] {
  const landmarks = others.map((field) => field.map(({ node }) => node));
  const values = others.flat().flatMap(({ node, cut, attribute }) => (cut === null && attribute === null ? node : []));
  const words = labelSynonyms().get(labelKey(key)) ?? [labelKey(key)];
  const namesKey = (text: string): boolean => words.some((word) => word.length > 1 && labelKey(text).includes(word));
  const headings = scope.node.parent === null ? scope.tree.filter(({ tag }) => tag === 'h1') : [];
  const centres = headings.length === 0 ? landmarks : [...landmarks, headings, headings];
  return occurrences
    .map((occurrence) => ({ occurrence, prominence: prominenceOf(occurrence, scope, centres) }))
    .sort((a, b) => b.prominence - a.prominence)
    .slice(0, MAX_OCCURRENCES_TRIED)
    .flatMap(({ occurrence, prominence }) => {
      const { paths, label } = approachesTo(scope, occurrence, { key, others: values });
      if (paths.length === 0) return [];
      const isNamed = namesKey(label ?? '') || paths.slice(0, 2).some(({ xpath }) => namesKey(quotedParts(xpath)));
      const bonus = words.includes(labelKey(label ?? '')) ? 1.7 : isNamed ? 1.5 : 1;
      return [{ occurrence, paths, label, score: prominence * paths[0].weight * bonus }];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_OCCURRENCES_KEPT);
}

function quotedParts(xpath: string): string {
  return xpath.match(/'[^']*'/g)?.join(' ') ?? '';
}

function prominenceOf(
  { node, text, cut }: Occurrence,
  { tree }: Scope,
  others: readonly (readonly PageNode[])[],
): number {
  const line = lineBetween(tree[0], node);
  const isChrome = line.some((outer) => zoneInside(outer, 'body', tree.length) === 'chrome');
  const isHeading = line.some(({ tag }) => tag === 'h1');
  const isChoice = line.some(({ tag }) => tag === 'option');
  const closeness = others.map((nodes) => {
    const distance = nodes.reduce((least, { start }) => Math.min(least, Math.abs(start - node.start)), tree.length);
    return 1 / (1 + distance / NEAR_NODES);
  });
  const nearness = closeness.length === 0 ? 1 : closeness.reduce((sum, share) => sum + share) / closeness.length;
  return (
    (isChrome ? 0.6 : 1) *
    (isChoice ? 0.3 : 1) *
    (isHeading ? 2 : 1) *
    (cut !== null && !cut.isLabelled && text.length < 4 ? 0.5 : 1) *
    (0.25 + 0.75 * nearness) *
    (1 - (0.3 * node.start) / tree.length)
  );
}

function weighPaths(ranked: readonly Ranked[]): FieldPath[] {
  return ranked.flatMap(({ paths, score }, rank) => {
    const share = (score / ranked[0].score) ** 1.5 * FURTHER_OCCURRENCE_DISCOUNT ** rank;
    // Where a label names the field, a repeat of its value elsewhere must not stand in for it on a page that lacks it.
    const isEcho = rank > 0 && ranked[0].label !== null && ranked[rank].label === null;
    const kept = paths.slice(0, MAX_PATHS_PER_OCCURRENCE).filter(({ weight }) => !isEcho || weight > COUNTED_WEIGHT);
    const scale = (share / paths[0].weight) * (isEcho ? 0.5 : 1);
    return kept.map((path, at) => ({ ...path, weight: path.weight * scale * FURTHER_PATH_DISCOUNT ** at }));
  });
}
