import { columnHeader } from '../../page/column-headers.js';
import { labelKey } from '../../page/labels.js';
import { type PageNode, TEXT } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import { commonAncestor, holds, lineBetween } from '../../page/xpath/order.js';
import { literal, nameTest } from '../../page/xpath/write.js';
import { cellAround } from '../columns.js';
import { pathReader, type Scope } from '../read-field.js';
import type { FieldPath } from '../rule.js';
import { tidyValue } from '../shape.js';
import { shownText } from '../shown-text.js';
import { type FieldContext, type Label, labelBefore } from './labels.js';
import type { Occurrence } from './occurrences.js';
import { anchorSteps, joinSteps, routeAcross, routeDown, tellingStep } from './steps.js';

/** The ways to one occurrence, best first, each weighted by how well its kind holds up from page to page. */
export interface Approaches {
  paths: FieldPath[];
  /** The text of the label or header that names the value, if one surely does. */
  label: string | null;
}

const WEIGHTS = { label: 1, looseLabel: 0.4, neighbour: 0.45, anchor: 0.9, absolute: 0.3 };
/** Factors for each counted position, for each step, and for being only the first of several results. */
const DISCOUNTS = { position: 0.6, step: 0.95, firstOfMany: 0.6, wrapper: 0.6, sameAgain: 0.6 };
/** No path that counts siblings weighs more. */
export const COUNTED_WEIGHT = WEIGHTS.anchor * DISCOUNTS.position;
const MAX_ANCHORS = 3;
const MAX_LEVELS = 40;
const MAX_COMPARED = 5;
const FIRST_TEXT = 'descendant::text()[normalize-space()][1]';

/** Collects paths, keeping those that lead to the occurrence on its own page. */
class PathSet {
  readonly paths: FieldPath[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly occurrence: Occurrence,
  ) {}

  /** `mustBeAlone` refuses a path with other results, one of which would stand in for a missing value. */
  add(nodePath: string, weight: number, mustBeAlone: boolean, column?: string): boolean {
    const { node, attribute, text, cut } = this.occurrence;
    const xpath = attribute === null ? nodePath : joinSteps(nodePath === '.' ? '' : nodePath, `@${attribute}`);
    if (this.paths.some((path) => path.xpath === xpath && path.column === column)) return true;
    const path = { xpath, ...(column === undefined ? {} : { column }), ...cut?.bounds };
    const reading = pathReader(path)(this.scope);
    if (reading?.text !== text || !(holds(reading.node, node) || holds(node, reading.node))) return false;
    const { tree } = this.scope;
    const results = column === undefined ? compileXPath(xpath)(tree, this.scope.node) : [];
    const texts = results.slice(0, MAX_COMPARED).map((item) => ('owner' in item ? item.text : shownText(tree, item)));
    const isAlone = texts.every((other) => tidyValue(other) === tidyValue(texts[0]));
    if (mustBeAlone && !isAlone) return false;
    this.paths.push({ ...path, weight: weight * (isAlone ? 1 : DISCOUNTS.firstOfMany) });
    return true;
  }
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

function addByInlineLabel(found: PathSet, scope: Scope, { node, cut }: Occurrence): boolean {
  // The page's own white space may differ from the collapsed label's.
  const word = literal((cut?.bounds.after ?? '').split(' ').reduce((a, b) => (b.length > a.length ? b : a)));
  if (word === null) return false;
  const holder = node.tag === TEXT ? (node.parent as PageNode) : node;
  const tail = node.tag === TEXT ? `/text()[contains(.,${word})]` : `[contains(.,${word})]`;
  if (holder === scope.node) return found.add(node === holder ? '.' : tail.slice(1), WEIGHTS.label, false);
  return addScoped(found, scope, holder, `${nameTest(holder)}${tail}`, WEIGHTS.label);
}

function addByLabel(found: PathSet, scope: Scope, occurrence: Occurrence, label: Label): boolean {
  const ancestor = commonAncestor(label.node, occurrence.node);
  const weight = label.isSure ? WEIGHTS.label : WEIGHTS.neighbour;
  const holder = label.node.tag === TEXT ? (label.node.parent as PageNode) : label.node;
  const addRoute = (step: string, target: PageNode, routeWeight: number, tail = ''): boolean => {
    const route = joinSteps(routeAcross(label.node, target, ancestor, 'tags'), tail);
    return holder === scope.node
      ? found.add(`${step.replace(/^[^/[]+\//, '')}/${route}`, routeWeight, false)
      : addScoped(found, scope, holder, `${step}/${route}`, routeWeight);
  };
  if (!addRoute(label.step, occurrence.node, weight)) return false;
  // Other pages may put the value in a link, or leave one out.
  const [beside] = lineBetween(ancestor, occurrence.node);
  if (label.isSure && beside !== occurrence.node) addRoute(label.step, beside, weight * DISCOUNTS.wrapper, FIRST_TEXT);
  if (label.isSure && label.looseStep !== null) addRoute(label.looseStep, occurrence.node, WEIGHTS.looseLabel);
  if (label.isSure && label.headword !== null) {
    // A reworded label counts only in the same place.
    const outers = lineBetween(scope.node, holder).slice(-MAX_LEVELS).reverse();
    const tail = `[contains(.,'${label.headword}')]/${routeAcross(label.node, occurrence.node, ancestor, 'tags')}`;
    outers.some((outer) =>
      anchorSteps(outer).some((step) => {
        const toLabel = joinSteps(`${searchFrom(scope)}${step}`, routeDown(outer, label.node, 'tags').path);
        return found.add(`${toLabel}${tail}`, WEIGHTS.looseLabel, true);
      }),
    );
  }
  return true;
}

/** Adds a path that starts at `start`: searched for anywhere, and under the nearest anchor that leaves it alone. */
function addScoped(found: PathSet, scope: Scope, start: PageNode, path: string, weight: number): boolean {
  const search = searchFrom(scope);
  if (found.add(`${search}${path}`, weight, true)) return true;
  const outers = lineBetween(scope.node, start).slice(0, -1).reverse().slice(0, MAX_LEVELS);
  const scoped = outers.flatMap((outer) => anchorSteps(outer).map((step) => `${search}${step}//${path}`));
  if (scoped.some((xpath) => found.add(xpath, weight, true))) return true;
  const exact = outers.length > 0 ? [`${rootOf(scope)}${routeDown(scope.node, outers[0], 'names').path}/${path}`] : [];
  return [...exact, ...scoped, `${search}${path}`].some((xpath) => found.add(xpath, weight * DISCOUNTS.wrapper, false));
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

function searchFrom({ node }: Scope): string {
  return node.parent === null ? '//' : './/';
}

function rootOf({ node }: Scope): string {
  return node.parent === null ? '/' : '';
}
