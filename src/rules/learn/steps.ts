import type { PageNode } from '../../page/tree.js';
import { isElement, lineBetween } from '../../page/xpath/order.js';
import { isXPathName, literal, nameTest } from '../../page/xpath/write.js';
import { classesOf, isStableName, rarestClassesOf, stableIdOf } from './names.js';

const NAMING_ATTRIBUTE = /^(?:itemprop|property|name|k|rel|headers|data-(?:field|name|type|key|role|label|testid))$/;
/** Tags that say what their text is without any attribute. */
const TELLING_TAGS = new Set(['h1', 'title', 'address', 'time', 'caption']);
const MAX_CLASS_STEPS = 3;

export function classStep(node: PageNode, className: string): string {
  return `${nameTest(node)}[contains(concat(' ',normalize-space(@class),' '),' ${className} ')]`;
}

/** Steps that find a node by what it is called, wherever it stands; the most telling first. */
export function anchorSteps(node: PageNode): string[] {
  if (!isElement(node)) return [];
  const names = Object.keys(node.attributes).filter((name) => NAMING_ATTRIBUTE.test(name) && isXPathName(name));
  const byAttribute = ['id', ...names].flatMap((name) => {
    const value = name === 'id' ? stableIdOf(node) : node.attributes[name];
    const quoted = isStableName(value) ? literal(value) : null;
    return quoted === null ? [] : [`${nameTest(node)}[@${name}=${quoted}]`];
  });
  const classes = classesOf(node);
  const isPlain = classes.length > 0 && classes.join(' ') === node.attributes.class;
  return [
    ...byAttribute,
    ...(isPlain && classes.length === 1
      ? []
      : rarestClassesOf(node)
          .slice(0, MAX_CLASS_STEPS)
          .map((name) => classStep(node, name))),
    ...(isPlain ? [`${nameTest(node)}[@class='${node.attributes.class}']`] : []),
    ...(TELLING_TAGS.has(node.tag) ? [node.tag] : []),
  ];
}

interface Route {
  /** Steps joined by `/`; empty from a node to itself. */
  path: string;
  /** How many of them count siblings, and so go wrong when one is added or missing. */
  positions: number;
}

/** `names` tells siblings apart by class or attribute where it can; `tags` only counts; `from-end` counts back. */
type RouteStyle = 'names' | 'tags' | 'from-end';

/** The steps down from a node to one inside it. */
export function routeDown(outer: PageNode, inner: PageNode, style: RouteStyle): Route {
  const steps = lineBetween(outer, inner).map((node) => stepTo(node, style));
  return {
    path: steps.map(({ path }) => path).join('/'),
    positions: steps.reduce((sum, { positions }) => sum + positions, 0),
  };
}

function stepTo(node: PageNode, style: RouteStyle): Route {
  const test = nameTest(node);
  const siblings = (node.parent as PageNode).children.filter((other) => isOfKind(other, node));
  const named = style === 'tags' ? undefined : tellingStep(node, siblings);
  if (named !== undefined) return { path: named, positions: 0 };
  if (siblings.length === 1) return { path: test, positions: 0 };
  const position = style === 'from-end' && node === siblings.at(-1) ? 'last()' : siblings.indexOf(node) + 1;
  // Among siblings that look the same, such as tags or breadcrumbs, the count changes from page to page.
  const { class: classes } = node.attributes;
  const isInRun = node.tag === 'a' || node.tag === 'li' || (classes !== undefined && siblings.length > 2);
  return { path: `${test}[${position}]`, positions: isInRun && position !== 1 && position !== 'last()' ? 2 : 1 };
}

/** Whether the name test of `node` takes `other` too. */
export function isOfKind(other: PageNode, node: PageNode): boolean {
  return other.tag === node.tag || (isElement(other) && nameTest(node) === '*');
}

/** The first of a node's anchor steps that takes none of these others. */
export function tellingStep(node: PageNode, others: readonly PageNode[]): string | undefined {
  return anchorSteps(node).find((step) => {
    const [, name, value] = /\[@([^=]+)=.(.*).\]$/s.exec(step) ?? [];
    const className = /' (\S+) '\)\]$/.exec(step)?.[1];
    const takes = ({ attributes }: PageNode): boolean =>
      name !== undefined
        ? attributes[name] === value
        : className === undefined || (attributes.class?.split(/\s+/).includes(className) ?? false);
    return !others.some((other) => other !== node && takes(other));
  });
}

/** From a node up to where a sibling holds the target, across, and down. Neither may lie inside the other. */
export function routeAcross(from: PageNode, to: PageNode, ancestor: PageNode, style: RouteStyle): string {
  const [own, ...below] = lineBetween(ancestor, from);
  const [other] = lineBetween(ancestor, to);
  const isAfter = other.start > own.start;
  const passed = ancestor.children.filter(({ start }) =>
    isAfter ? own.start < start && start <= other.start : other.start <= start && start < own.start,
  );
  // Counting every node keeps a missing value from being taken for the next one of its kind.
  const isAdjacent = passed.length === 1 && !isElement(other);
  const step = isAdjacent
    ? 'node()[1]'
    : `${nameTest(other)}[${passed.filter((node) => isOfKind(node, other)).length}]`;
  const across = `${isAfter ? 'following' : 'preceding'}-sibling::${step}`;
  return joinSteps(...below.map(() => '..'), across, routeDown(other, to, style).path);
}

export function joinSteps(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('/') || '.';
}
