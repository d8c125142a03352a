import { compileXPath } from '../../page/xpath/compile.js';
import { holds } from '../../page/xpath/order.js';
import { pathReader, type Scope } from '../read-field.js';
import type { FieldPath } from '../rule.js';
import { tidyValue } from '../shape.js';
import { shownText } from '../shown-text.js';
import type { Occurrence } from './occurrences.js';
import { joinSteps } from './steps.js';

export const WEIGHTS = { label: 1, looseLabel: 0.4, neighbour: 0.45, anchor: 0.9, absolute: 0.3 };
/** Factors for each counted position, for each step, and for being only the first of several results. */
export const DISCOUNTS = { position: 0.6, step: 0.95, firstOfMany: 0.6, wrapper: 0.6, sameAgain: 0.6 };
/** No path that counts siblings weighs more. */
export const COUNTED_WEIGHT = WEIGHTS.anchor * DISCOUNTS.position;
export const MAX_LEVELS = 40;
const MAX_COMPARED = 5;

/** Collects paths, keeping those that lead to the occurrence on its own page. */
export class PathSet {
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

export function searchFrom({ node }: Scope): string {
  return node.parent === null ? '//' : './/';
}

export function rootOf({ node }: Scope): string {
  return node.parent === null ? '/' : '';
}
