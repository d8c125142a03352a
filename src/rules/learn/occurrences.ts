import { ToposcoutError } from '../../domain/errors.js';
import { collapseSpace, type PageNode, type PageTree, TEXT, UNSEEN_TAGS } from '../../page/tree.js';
import { holds } from '../../page/xpath/order.js';
import { attributeOf } from '../../page/xpath/predicates.js';
import { isXPathName } from '../../page/xpath/write.js';
import { foldText } from '../../text/fold.js';
import type { FieldMark } from '../rule.js';
import { tidyValue } from '../shape.js';
import { shownText } from '../shown-text.js';
import { type Cut, cutAround } from './cuts.js';

/** One place on a page that holds a marked value. */
export interface Occurrence {
  /** The innermost element whose text it is, or a text node that shares its element with others. */
  node: PageNode;
  attribute: string | null;
  /** As the page writes it. */
  text: string;
  /** Set where the value is only part of the node's text. */
  cut: Cut | null;
}

/** Longer than any field's value, and than the text around one that is worth searching as a whole. */
const MAX_VALUE_LENGTH = 20_000;
const MAX_SPANNING_LENGTH = 500;
const MAX_PARTIAL = 200;

/**
 * Where a mark stands on its page, in document order. None for a mark of a missing field.
 * @throws ToposcoutError that names a value or node that is not there
 */
export function occurrencesOf(tree: PageTree, mark: FieldMark): Occurrence[] {
  if (mark.value === null) return [];
  const root = tree[mark.node ?? 0];
  if (root === undefined || (mark.node === undefined && mark.value === undefined)) {
    throw new ToposcoutError(
      'invalid',
      `The mark of "${mark.key}" needs a value, or the number of a node on the page.`,
    );
  }
  const whole = mark.attribute === undefined ? null : (attributeOf(root, mark.attribute) ?? '');
  const value = tidyValue(mark.value ?? whole ?? shownText(tree, root)).replace(/ ?[:：]$/, '');
  if (value === '' || value.length > MAX_VALUE_LENGTH) {
    const fault = value === '' ? 'holds no text' : `is over ${MAX_VALUE_LENGTH} characters long`;
    throw new ToposcoutError('invalid', `What is marked as "${mark.key}" ${fault}. Mark the value itself.`);
  }
  const shown = mark.attribute === undefined ? inShownText(tree, root, value) : [];
  const found = shown.length > 0 ? shown : inMarkup(tree, root, value, mark.attribute);
  if (found.length === 0) {
    const advice = 'Copy it exactly as the page shows it; text that a script adds is not in the saved page.';
    throw new ToposcoutError('not-found', `"${value}" (field "${mark.key}") is not on the sample page. ${advice}`);
  }
  return found.sort((a, b) => a.node.start - b.node.start);
}

function inShownText(tree: PageTree, root: PageNode, value: string): Occurrence[] {
  const wanted = squeeze(value);
  const lengthBefore = new Uint32Array(tree.length + 1);
  const texts = new Array<string>(tree.length).fill('');
  let hiddenTo = -1;
  for (const node of tree) {
    if (node.start > hiddenTo && UNSEEN_TAGS.has(node.tag)) hiddenTo = node.end;
    if (node.tag === TEXT && node.start > hiddenTo) texts[node.start] = squeeze(node.text);
    lengthBefore[node.start + 1] = lengthBefore[node.start] + texts[node.start].length;
  }
  const lengthOf = (node: PageNode): number => lengthBefore[node.end + 1] - lengthBefore[node.start];
  const found: Occurrence[] = [];
  // Backwards, so that inner nodes come before those around them.
  let innermost: PageNode | null = null;
  for (let at = root.end; at >= Math.max(1, root.start); at--) {
    const node = tree[at];
    const length = lengthOf(node);
    if (length < wanted.length || (innermost !== null && holds(node, innermost))) continue;
    if (node.tag !== TEXT && length > wanted.length + MAX_SPANNING_LENGTH) continue;
    if (
      !texts
        .slice(at, node.end + 1)
        .join('')
        .includes(wanted)
    )
      continue;
    innermost = node;
    const parent = node.parent as PageNode;
    const holder = node.tag === TEXT && parent.parent !== null && lengthOf(parent) === length ? parent : node;
    const occurrence = within(holder, null, shownText(tree, holder), value);
    if (occurrence !== null) found.push(occurrence);
  }
  const hasWhole = found.some(({ cut }) => cut === null);
  return found.filter(({ cut }, at) => cut === null || (hasWhole ? cut.isLabelled : at >= found.length - MAX_PARTIAL));
}

/** Coordinates and links stand in attributes and scripts. Text that is hidden, or part of a word, is taken last too. */
function inMarkup(tree: PageTree, root: PageNode, value: string, only: string | undefined): Occurrence[] {
  const found: (Occurrence | null)[] = [];
  for (const node of only === undefined ? tree.slice(root.start, root.end + 1) : [root]) {
    const holder = node.parent?.tag === 'script' ? node.parent : node;
    if (node.tag === TEXT) found.push(within(holder, null, node.text, value, true));
    for (const [name, text] of Object.entries(node.attributes)) {
      if ((only ?? name) === name && isXPathName(name)) found.push(within(node, name, text ?? '', value));
    }
  }
  return found.filter((occurrence) => occurrence !== null).slice(0, MAX_PARTIAL);
}

/** Script, width, case and spaces are not held against a typed value. */
function squeeze(text: string): string {
  return lowerCase(foldText(text)).replace(/\s+/g, '');
}

/** Keeps offsets, which `toLowerCase` does not for İ. */
function lowerCase(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

function within(
  node: PageNode,
  attribute: string | null,
  raw: string,
  value: string,
  maySplit = false,
): Occurrence | null {
  if (squeeze(tidyValue(raw)) === squeeze(value)) return { node, attribute, text: tidyValue(raw), cut: null };
  const text = collapseSpace(raw).trim();
  const folded = lowerCase(foldText(text));
  const wanted = lowerCase(foldText(value));
  const splitsWord = (at: number): boolean => at > 0 && /^(?:[a-z]{2}|\d\d)$/.test(folded.slice(at - 1, at + 1));
  for (let start = folded.indexOf(wanted); start >= 0; start = folded.indexOf(wanted, start + 1)) {
    const end = start + wanted.length;
    if ((splitsWord(start) || splitsWord(end)) && (!maySplit || /^[\d.]+$/.test(wanted))) continue;
    return { node, attribute, text: text.slice(start, end), cut: cutAround(text, start, end) };
  }
  return null;
}
