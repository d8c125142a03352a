import { type PageNode, TEXT } from '../../page/tree.js';
import { commonAncestor, lineBetween } from '../../page/xpath/order.js';
import { literal, nameTest } from '../../page/xpath/write.js';
import type { Scope } from '../read-field.js';
import type { Label } from './labels.js';
import type { Occurrence } from './occurrences.js';
import { DISCOUNTS, MAX_LEVELS, type PathSet, rootOf, searchFrom, WEIGHTS } from './path-set.js';
import { anchorSteps, joinSteps, routeAcross, routeDown } from './steps.js';

const FIRST_TEXT = 'descendant::text()[normalize-space()][1]';

export function addByInlineLabel(found: PathSet, scope: Scope, { node, cut }: Occurrence): boolean {
  // The page's own white space may differ from the collapsed label's.
  const word = literal((cut?.bounds.after ?? '').split(' ').reduce((a, b) => (b.length > a.length ? b : a)));
  if (word === null) return false;
  const holder = node.tag === TEXT ? (node.parent as PageNode) : node;
  const tail = node.tag === TEXT ? `/text()[contains(.,${word})]` : `[contains(.,${word})]`;
  if (holder === scope.node) return found.add(node === holder ? '.' : tail.slice(1), WEIGHTS.label, false);
  return addScoped(found, scope, holder, `${nameTest(holder)}${tail}`, WEIGHTS.label);
}

export function addByLabel(found: PathSet, scope: Scope, occurrence: Occurrence, label: Label): boolean {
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
