import { labelKey, labelSynonyms } from '../../page/labels.js';
import { type PageNode, type PageTree, TEXT, UNSEEN_TAGS } from '../../page/tree.js';
import { commonAncestor, holds, lineBetween } from '../../page/xpath/order.js';
import { normaliseSpace } from '../../page/xpath/predicates.js';
import { literal, nameTest } from '../../page/xpath/write.js';
import { endsInColon } from '../shape.js';
import { shownText } from '../shown-text.js';

/** The text before a value, which may be the template's name for it. */
export interface Label {
  node: PageNode;
  text: string;
  /** It is marked up or worded as a label, rather than merely standing before the value. */
  isSure: boolean;
  /** The steps that find it by its exact text, and by its first word where that may stand alone. */
  step: string;
  looseStep: string | null;
  /** Its last word, which a rewording tends to keep: 电话 of 联系电话. */
  headword: string | null;
}

export interface FieldContext {
  key: string;
  /** Nodes that are wholly the value of another field, and so no label. */
  others: readonly PageNode[];
}

const MAX_LABEL_LENGTH = 40;
const MAX_NODES_BETWEEN = 30;
const MAX_LEVELS_BETWEEN = 8;
const LABEL_TAGS = new Set(['th', 'dt', 'label']);
const LABEL_CLASS = /label|(?:^|[\s_-])key$/i;

export function labelBefore(
  tree: PageTree,
  value: PageNode,
  root: PageNode,
  { key, others }: FieldContext,
): Label | null {
  let hasColon = /^\s*[:：]/.test(shownText(tree, value));
  for (let at = value.start - 1; at > Math.max(root.start, value.start - MAX_NODES_BETWEEN); at--) {
    const { tag, text, parent } = tree[at];
    if (tag !== TEXT || parent === null || UNSEEN_TAGS.has(parent.tag)) continue;
    if (others.some((other) => holds(other, tree[at]))) return null;
    if (/\p{L}/u.test(text)) return labelAt(tree, tree[at], value, root, hasColon, key);
    if (/\p{N}/u.test(text)) return null;
    hasColon ||= endsInColon(text.trim());
  }
  return null;
}

function labelAt(
  tree: PageTree,
  textNode: PageNode,
  value: PageNode,
  root: PageNode,
  hasColon: boolean,
  key: string,
): Label | null {
  const text = normaliseSpace(textNode.text);
  const quoted = literal(text);
  const ancestor = commonAncestor(textNode, value);
  const line = lineBetween(ancestor, textNode);
  if (quoted === null || text.length > MAX_LABEL_LENGTH) return null;
  if (line.length + lineBetween(ancestor, value).length > MAX_LEVELS_BETWEEN) return null;

  const parent = textNode.parent as PageNode;
  // Two links of one kind are two values.
  if (parent.tag === 'a' && value.tag === 'a' && !endsInColon(text)) return null;
  const isAlone = !holds(parent, value) && parent.children.length === 1;
  const test = isAlone || parent.parent === null ? nameTest(isAlone ? parent : textNode) : `${nameTest(parent)}/text()`;
  const stem = /^[A-Za-z][A-Za-z ]{2,}[a-rt-zA-Z](?=s?(?:\(s\))? ?:$)/.exec(text)?.[0];
  const isFilled = (cell: PageNode): boolean => shownText(tree, cell).trim() !== '';
  const isFirstCell =
    ancestor.tag === 'tr' &&
    ancestor !== root &&
    parent.tag !== 'a' &&
    ancestor.children.filter(isFilled).length === 2 &&
    (ancestor.parent?.children.filter(({ tag }) => tag === 'tr').length ?? 0) > 1;
  const isSure =
    hasColon ||
    endsInColon(text.trim()) ||
    labelKey(text) === labelKey(key) ||
    labelSynonyms().has(labelKey(text)) ||
    line.some(({ tag }) => LABEL_TAGS.has(tag)) ||
    (!/\d/.test(text) && (isFirstCell || line.some(({ attributes }) => LABEL_CLASS.test(attributes.class ?? ''))));
  return {
    node: isAlone ? parent : textNode,
    text,
    isSure,
    headword: /(\p{sc=Han}{2}|[A-Za-z]{4,})[\s:：]*$/u.exec(text)?.[1] ?? null,
    step: `${test}[normalize-space()=${quoted}]`,
    looseStep: stem === undefined ? null : `${test}[starts-with(normalize-space(),'${stem}')]`,
  };
}
