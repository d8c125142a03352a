import { columnHeader } from '../../page/column-headers.js';
import { labelKey } from '../../page/labels.js';
import type { PageNode } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import { commonAncestor, holds, lineBetween } from '../../page/xpath/order.js';
import { cellAround } from '../columns.js';
import type { Scope } from '../read-field.js';
import type { FieldPath } from '../rule.js';
import { tidyValue } from '../shape.js';
import { shownText } from '../shown-text.js';
import { addByInlineLabel, addByLabel } from './label-paths.js';
import { type FieldContext, labelBefore } from './labels.js';
import type { Occurrence } from './occurrences.js';
import { COUNTED_WEIGHT, DISCOUNTS, MAX_LEVELS, PathSet, rootOf, searchFrom, WEIGHTS } from './path-set.js';
import { anchorSteps, joinSteps, routeAcross, routeDown, tellingStep } from './steps.js';

const MAX_ANCHORS = 3;

/** The ways to one occurrence, best first, each weighted by how well its kind holds up from page to page. */
export interface Approaches {
  paths: FieldPath[];
  /** The text of the label or header that names the value, if one surely does. */
  label: string | null;
}

export function approachesTo(scope: Scope, occurrence: Occurrence, field: FieldContext): Approaches {
  const found = new PathSet(scope, occurrence);
  const label = holds(scope.node, occurrence.node)
    ? addInside(found, scope, occurrence, field)
    : addOutside(found, scope, occurrence, field);
  return { paths: found.paths.sort((a, b) => b.weight - a.weight), label };
}

function addInside(found: PathSet, scope: Scope, occurrence: Occurrence, field: FieldContext): string | null {
  const { node, attribute, cut } = occurrence;
  const cell = cellAround(node);
  const column = cell !== null && holds(scope.node, cell) ? columnHeader(scope.tree, cell) : null;
  if (
    cell !== null &&
    column !== null &&
    labelKey(column) !== '' &&
    addByColumn(found, scope, occurrence, cell, column)
  )
    return column;

  if (cut?.isLabelled && attribute === null && addByInlineLabel(found, scope, occurrence)) {
    return cut.bounds.after ?? null;
  }
  const label = attribute === null ? labelBefore(scope.tree, node, scope.node, field) : null;
  const isLabelled = label !== null && addByLabel(found, scope, occurrence, label) && label.isSure;
  // Counting to a labelled value would find its neighbour on a page that lacks it.
  addByAnchors(found, scope, occurrence, isLabelled);
  return isLabelled ? label.text : null;
}

/** A value beside a record's node: in a later sibling, or in a heading over the record's group or the whole page. */
function addOutside(found: PathSet, scope: Scope, occurrence: Occurrence, field: FieldContext): string | null {
  const { tree, node: record } = scope;
  const ancestor = commonAncestor(record, occurrence.node);
  if (ancestor === occurrence.node) {
    found.add(joinSteps(...lineBetween(ancestor, record).map(() => '..')), WEIGHTS.anchor, false);
    return null;
  }
  const isNear = found.add(routeAcross(record, occurrence.node, ancestor, 'tags'), WEIGHTS.anchor, false);
  const page = { tree, node: tree[0], end: tree.length };
  const { paths, label } = approachesTo(page, occurrence, field);
  const isOnlyOne = (path: FieldPath): boolean => path.weight > COUNTED_WEIGHT;
  const isOwn = occurrence.node.start > record.start && occurrence.node.start <= scope.end;
  if (!isOwn) found.paths.push(...(isNear ? paths.filter(isOnlyOne) : paths));
  return label;
}

function addByColumn(found: PathSet, scope: Scope, occurrence: Occurrence, cell: PageNode, column: string): boolean {
  const toCell = scope.node === cell.parent ? '*' : `${searchFrom(scope)}${cell.tag}`;
  // The whole cell is the value whether or not it holds a link.
  if (found.add(toCell, WEIGHTS.label, false, column)) return true;
  return found.add(joinSteps(toCell, routeDown(cell, occurrence.node, 'names').path), WEIGHTS.label, false, column);
}

function addByAnchors(found: PathSet, scope: Scope, occurrence: Occurrence, isLabelled: boolean): void {
  const { node } = occurrence;
  const search = searchFrom(scope);
  const addRoutes = (prefix: string, anchor: PageNode, weight: number): boolean => {
    const before = found.paths.length;
    const targets = new Set([node, wrapperOf(scope, occurrence, anchor)]);
    for (const target of targets) {
      for (const style of target === node ? (['names', 'from-end'] as const) : (['names'] as const)) {
        const { path, positions } = routeDown(anchor, target, style);
        if (isLabelled && positions > 0) continue;
        const discount =
          DISCOUNTS.position ** positions *
          DISCOUNTS.step ** lineBetween(anchor, target).length *
          (style === 'names' && target === node ? 1 : DISCOUNTS.wrapper);
        const xpath = prefix === '/' ? `/${path}` : joinSteps(prefix, path);
        found.add(xpath, weight * discount, isLabelled);
      }
    }
    // A named node may move about inside its anchor.
    const own = anchor === node || anchor === scope.node ? undefined : tellingStep(node, []);
    if (own !== undefined && found.paths.length === before) found.add(`${prefix}//${own}`, weight * 0.8, isLabelled);
    return found.paths.length > before;
  };

  let weight = WEIGHTS.anchor;
  let anchors = 0;
  for (const anchor of lineBetween(scope.node, node).reverse().slice(0, MAX_LEVELS)) {
    const steps = anchorSteps(anchor);
    const isUnique = (step: string): boolean => compileXPath(`${search}${step}`)(scope.tree, scope.node).length === 1;
    const ranked = [...steps.filter(isUnique), ...steps];
    if (!ranked.some((step) => addRoutes(`${search}${step}`, anchor, weight))) continue;
    weight *= DISCOUNTS.sameAgain;
    if (++anchors === MAX_ANCHORS) break;
  }
  const isPage = scope.node.parent === null;
  // Within a record, a name that is missing means that the field is.
  if (!isPage && anchors > 0) return;
  addRoutes(rootOf(scope), scope.node, anchors > 0 ? WEIGHTS.absolute : WEIGHTS.anchor);
  if (isPage && !isLabelled) found.add(`/${routeDown(scope.node, node, 'tags').path}`, WEIGHTS.absolute / 2, false);
}

/** The outermost element below `limit` with no other text: it holds the value even where a link or style is absent. */
function wrapperOf({ tree }: Scope, { node, attribute }: Occurrence, limit: PageNode): PageNode {
  if (attribute !== null || node === limit) return node;
  const text = tidyValue(shownText(tree, node));
  const line = lineBetween(limit, node).slice(-MAX_ANCHORS - 1);
  return line.find((outer) => tidyValue(shownText(tree, outer)) === text) ?? node;
}
