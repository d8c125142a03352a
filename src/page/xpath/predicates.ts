import { type PageNode, type PageTree, TEXT } from '../tree.js';

export type NodeTest = (node: PageNode, tree: PageTree) => boolean;

/** XPath's white space, which leaves out the no-break and ideographic spaces. */
const SPACES = /[ \t\r\n]+/g;
const NOT_SPACE = /[^ \t\r\n]/;

export function normaliseSpace(text: string): string {
  return text.replace(SPACES, ' ').replace(/^ | $/g, '');
}

/** The start of a node's normalised string value: enough of it to compare with `literal`, and no more. */
function openingOf(node: PageNode, tree: PageTree, literal: string): string {
  let text = '';
  for (let at = node.start; at <= node.end; at++) {
    const piece = tree[at].text;
    if (piece === '') continue;
    if (text === '') {
      const first = piece[0] > ' ' ? 0 : piece.search(NOT_SPACE);
      if (first < 0) continue;
      if (piece[first] !== literal[0]) return piece[first];
    }
    text = (text + piece).replace(SPACES, ' ');
    if (text.length > literal.length + 2) break;
  }
  return normaliseSpace(text);
}

function stringValue(node: PageNode, tree: PageTree): string {
  if (node.tag === TEXT) return node.text;
  let text = '';
  for (let at = node.start + 1; at <= node.end; at++) text += tree[at].text;
  return text;
}

export function attributeOf({ attributes }: PageNode, name: string): string | undefined {
  const value = attributes[name];
  return typeof value === 'string' ? value : undefined;
}

export const NAME = String.raw`[\p{L}_][\p{L}\d_.-]*(?::[\p{L}_][\p{L}\d_.-]*)?`;
const LITERAL = `('[^']*'|"[^"]*")`;

const FORMS: readonly [string, (...parts: string[]) => NodeTest][] = [
  [`@(${NAME})`, (name) => (node) => attributeOf(node, name) !== undefined],
  [`@(${NAME})=${LITERAL}`, (name, value) => (node) => node.attributes[name] === value],
  [
    String.raw`contains\(concat\(' ',normalize-space\(@class\),' '\),' ([^\s']+) '\)`,
    (token) =>
      ({ attributes: { class: classes } }) =>
        classes === token || (classes?.includes(token) === true && classes.split(SPACES).includes(token)),
  ],
  [String.raw`normalize-space\(\)`, () => (node, tree) => openingOf(node, tree, '') !== ''],
  [String.raw`normalize-space\(\)=${LITERAL}`, (text) => (node, tree) => openingOf(node, tree, text) === text],
  [
    String.raw`starts-with\(normalize-space\(\),${LITERAL}\)`,
    (text) => (node, tree) => openingOf(node, tree, text).startsWith(text),
  ],
  [String.raw`contains\(\.,${LITERAL}\)`, (text) => (node, tree) => stringValue(node, tree).includes(text)],
];

const PATTERNS = FORMS.map(([form, make]) => ({ pattern: new RegExp(`^${form}$`, 'u'), make }));

/** The test for a predicate that does not depend on position; null for one of any other form. */
export function predicateTest(source: string): NodeTest | null {
  for (const { pattern, make } of PATTERNS) {
    const parts = pattern.exec(source)?.slice(1);
    if (parts) return make(...parts.map((part) => (/^['"]/.test(part) ? part.slice(1, -1) : part)));
  }
  return null;
}
