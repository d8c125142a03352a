import type { PageNode, PageTree } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import { isElement, lineBetween } from '../../page/xpath/order.js';
import { nameTest } from '../../page/xpath/write.js';
import { shareFound } from '../apply.js';
import type { RecordRule } from '../rule.js';
import { anchorSteps } from './steps.js';

const MIN_LANDMARKS = 10;
const MAX_LANDMARKS = 24;
const MAX_ANCHORS_PER_FIELD = 4;
const MAX_OUTLINE_STEPS = 40;
/** A sample with this share of a layout's landmarks is of that layout. */
const SAME_LAYOUT = 0.6;

/** What tells the sample's template from others: the labels, names and nesting around its fields, nearest first. */
export function landmarksOf(tree: PageTree, nodes: readonly PageNode[], rule: RecordRule): string[] {
  const lines = nodes.map((node) => lineBetween(tree[0], node).filter(isElement));
  const named = (node: PageNode): string[] =>
    anchorSteps(node)
      .slice(0, 1)
      .map((step) => `//${step}`);
  const outlines = lines
    .filter((line) => line.length > 0 && line.length <= MAX_OUTLINE_STEPS)
    .map((line) => `/${line.map(nameTest).join('/')}`);
  const around = lines.flatMap((line) => line.flatMap(named).slice(-MAX_ANCHORS_PER_FIELD));
  const landmarks = new Set([
    ...labelsOf(rule),
    ...around,
    ...[...new Set(outlines)].slice(0, rule.each.length > 0 ? 1 : 2),
  ]);
  const centre = nodes[0]?.start ?? 0;
  for (let distance = 1; distance < tree.length && landmarks.size < MIN_LANDMARKS; distance++) {
    for (const node of [tree[centre - distance], tree[centre + distance]]) {
      // Every page has a title and meta tags.
      if (node !== undefined && node.parent?.tag !== 'head') for (const path of named(node)) landmarks.add(path);
    }
  }
  return [...landmarks].filter((xpath) => compileXPath(xpath)(tree).length > 0).slice(0, MAX_LANDMARKS);
}

function labelsOf({ fields, lists }: RecordRule): string[] {
  const own = fields.flatMap(({ paths: [best] }) => {
    const label = /(?:[\w:-]+\/)?(?:[\w:-]+|text\(\))\[(?:normalize-space\(\)='[^']*'|contains\(\.,'[^']*'\))\]/.exec(
      best?.xpath ?? '',
    );
    return label === null || best.weight < 1 ? [] : [`//${label[0]}`];
  });
  return [...own, ...lists.flatMap(labelsOf)];
}

/** Narrows the layout that a sample is of to what the two share, or adds the sample's own. */
export function withSample(layouts: readonly string[][], tree: PageTree, landmarks: string[]): string[][] {
  const same = layouts.find((layout) => shareFound(layout.map(compileXPath), tree) >= SAME_LAYOUT);
  if (same === undefined) return [...layouts, landmarks];
  return layouts.map((layout) =>
    layout === same ? layout.filter((xpath) => compileXPath(xpath)(tree).length > 0) : layout,
  );
}
