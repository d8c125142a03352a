import { type PageNode, type PageTree, TEXT } from '../tree.js';
import { childrenNamed, indexOf, MIN_INDEXED_NODES } from './indexes.js';
import type { XPath, XPathValue } from './item.js';
import { indexFrom, isElement } from './order.js';
import { attributeOf, NAME, type NodeTest, predicateTest } from './predicates.js';

type Axis = 'child' | 'descendant' | 'following-sibling' | 'preceding-sibling' | 'parent' | 'self';

interface Step {
  source: string;
  axis: Axis;
  /** Null where the step takes nodes of any name. */
  tag: string | null;
  tests: NodeTest[];
  /** From 1 along the axis; -1 for the last; 0 for all. */
  position: number;
}

const PREDICATE = String.raw`\[((?:[^\[\]'"]|'[^']*'|"[^"]*")*)\]`;
const STEP = new RegExp(
  String.raw`(//?)(?:(\.\.?)|(?:(descendant|following-sibling|preceding-sibling)::)?(text\(\)|node\(\)|\*|${NAME})((?:${PREDICATE})*))`,
  'uy',
);
const LAST_ATTRIBUTE = new RegExp(`/@(${NAME})$`, 'u');
const MAX_LENGTH = 10_000;

/** A location path of the few forms that rules are learnt in; null for any other expression. */
export function compileSimple(source: string): XPath | null {
  if (source.length > MAX_LENGTH) return null;
  const isAbsolute = source.startsWith('/');
  const rooted = isAbsolute ? source : `/${source}`;
  const attribute = LAST_ATTRIBUTE.exec(rooted)?.[1] ?? null;
  const steps = parseSteps(attribute === null ? rooted : rooted.slice(0, -attribute.length - 2));
  if (steps === null) return null;
  return (tree, context = tree[0]) => {
    let nodes: readonly PageNode[] = [isAbsolute ? tree[0] : context];
    for (let at = 0; at < steps.length && nodes.length > 0; at++) nodes = takeStep(steps[at], nodes, tree);
    return attribute === null ? nodes : attributesOf(nodes, attribute);
  };
}

function parseSteps(path: string): Step[] | null {
  const steps: Step[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < path.length; ) {
    const match = STEP.exec(path);
    if (match === null) return null;
    const [source, slashes, dots, namedAxis, name, predicates] = match;
    if (slashes === '//' && (dots ?? namedAxis) !== undefined) return null;
    const axis = dots ? (dots === '.' ? 'self' : 'parent') : slashes === '//' ? 'descendant' : (namedAxis ?? 'child');
    const tag = dots || name === '*' || name === 'node()' ? null : name === 'text()' ? TEXT : name;
    let step: Step = { source, axis: axis as Axis, tag, tests: name === '*' ? [isElement] : [], position: 0 };
    for (const [, predicate] of (predicates ?? '').matchAll(new RegExp(PREDICATE, 'g'))) {
      if (step.position !== 0) {
        // What follows a position tests the one node that it chose.
        steps.push(step);
        step = { source, axis: 'self', tag: null, tests: [], position: 0 };
      }
      const test = predicateTest(predicate);
      if (test !== null) step.tests.push(test);
      // After `//`, a position counts among each parent's children rather than along the axis.
      else if (slashes === '//') return null;
      else if (predicate === 'last()') step.position = -1;
      else if (/^[1-9]\d{0,8}$/.test(predicate)) step.position = Number(predicate);
      else return null;
    }
    steps.push(step);
  }
  return steps;
}

function takeStep(step: Step, contexts: readonly PageNode[], tree: PageTree): readonly PageNode[] {
  if (contexts.length === 1) {
    if (step.axis !== 'descendant' || contexts[0] !== tree[0]) return stepFrom(step, contexts[0], tree);
    // The fields and landmarks of a rule start from the same few anchors.
    const { anchors } = indexOf(tree);
    const found = anchors.get(step.source) ?? stepFrom(step, tree[0], tree);
    anchors.set(step.source, found);
    return found;
  }
  const found: PageNode[] = [];
  let isInOrder = true;
  let searchedTo = -1;
  const parentsDone = step.axis === 'following-sibling' && step.position === 0 ? new Set<PageNode | null>() : null;
  for (const context of contexts) {
    if (step.axis === 'descendant' && step.position === 0 && context.end <= searchedTo) continue;
    // An earlier sibling has found all that this one would.
    if (parentsDone?.has(context.parent)) continue;
    parentsDone?.add(context.parent);
    searchedTo = context.end;
    for (const node of stepFrom(step, context, tree)) {
      isInOrder &&= found.length === 0 || found[found.length - 1].start < node.start;
      found.push(node);
    }
  }
  return isInOrder ? found : [...new Set(found)].sort((a, b) => a.start - b.start);
}

function stepFrom(step: Step, context: PageNode, tree: PageTree): PageNode[] {
  const { axis, tag } = step;
  if (axis === 'child') {
    const children = childrenNamed(tree, context, tag);
    return scan(step, children, 0, children.length, 1, tree);
  }
  if (axis === 'self') return scan(step, [context], 0, 1, 1, tree);
  if (axis === 'descendant') {
    if (tag === null || tag === TEXT || context.end - context.start < MIN_INDEXED_NODES) {
      return scan(step, tree, context.start + 1, context.end + 1, 1, tree);
    }
    const named = indexOf(tree).byTag.get(tag) ?? [];
    return scan(step, named, indexFrom(named, context.start + 1), indexFrom(named, context.end + 1), 1, tree);
  }
  if (context.parent === null) return [];
  if (axis === 'parent') return [context.parent];
  const siblings = childrenNamed(tree, context.parent, tag);
  if (axis === 'preceding-sibling')
    return scan(step, siblings, indexFrom(siblings, context.start) - 1, -1, -1, tree).reverse();
  return scan(step, siblings, indexFrom(siblings, context.start + 1), siblings.length, 1, tree);
}

function scan(step: Step, nodes: PageTree, from: number, to: number, by: 1 | -1, tree: PageTree): PageNode[] {
  const { tag, tests, position } = step;
  const found: PageNode[] = [];
  let count = 0;
  next: for (let at = from; at !== to; at += by) {
    const node = nodes[at];
    if (tag !== null && node.tag !== tag) continue;
    for (const test of tests) if (!test(node, tree)) continue next;
    if (position === 0) found.push(node);
    else if (position === -1) found[0] = node;
    else if (++count === position) return [node];
  }
  return found;
}

function attributesOf(nodes: readonly PageNode[], attribute: string): XPathValue[] {
  const values: XPathValue[] = [];
  for (const owner of nodes) {
    const text = attributeOf(owner, attribute);
    if (text !== undefined) values.push({ owner, attribute, text });
  }
  return values;
}
