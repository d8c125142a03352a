import { Parser } from 'htmlparser2';
import { PageFailure } from '../domain/fetched-page.js';

/** The parser's time grows with the square of the depth. Browsers flatten a tree at 512 levels. */
export const MAX_DEPTH = 4_000;
const MAX_NODES = 3_000_000;

export const TEXT = '#text';
export const DOCUMENT = '#document';

/** An element or a text. B lies inside A when `A.start < B.start && B.start <= A.end`. */
export interface PageNode {
  /** The element's name (lower case in HTML), `TEXT` or `DOCUMENT`. */
  readonly tag: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** Of a text node, with entities decoded; empty for an element. */
  text: string;
  readonly parent: PageNode | null;
  readonly children: PageNode[];
  /** The node's number in document order, and its index in the tree. */
  readonly start: number;
  /** The number of its last descendant, or its own. */
  end: number;
}

/** Every node in document order; the first is the document. */
export type PageTree = readonly PageNode[];

const NO_ATTRIBUTES: PageNode['attributes'] = Object.freeze({});
const NO_CHILDREN: PageNode[] = [];

class TreeBuilder {
  readonly nodes: PageNode[] = [];
  private open: PageNode = this.add(DOCUMENT, NO_ATTRIBUTES, '', null);
  private depth = 0;

  onopentag(tag: string, attributes: PageNode['attributes']): void {
    if (++this.depth > MAX_DEPTH) throw new PageFailure('too-deep', `elements are nested over ${MAX_DEPTH} deep`);
    this.open = this.add(tag, attributes, '', this.open);
  }

  onclosetag(tag: string): void {
    // A page cut off inside a tag closes an element that was never opened.
    if (this.open.parent === null || this.open.tag !== tag) return;
    this.open.end = this.nodes.length - 1;
    this.open = this.open.parent;
    this.depth--;
  }

  ontext(text: string): void {
    const last = this.nodes[this.nodes.length - 1];
    if (last.tag === TEXT && last.parent === this.open) last.text += text;
    else this.add(TEXT, NO_ATTRIBUTES, text, this.open);
  }

  finish(): PageTree {
    for (let node: PageNode | null = this.open; node; node = node.parent) node.end = this.nodes.length - 1;
    return this.nodes;
  }

  private add(tag: string, attributes: PageNode['attributes'], text: string, parent: PageNode | null): PageNode {
    const start = this.nodes.length;
    if (start >= MAX_NODES) throw new PageFailure('too-large', `the page has over ${MAX_NODES} nodes`);
    const node = { tag, attributes, text, parent, children: tag === TEXT ? NO_CHILDREN : [], start, end: start };
    this.nodes.push(node);
    parent?.children.push(node);
    return node;
  }
}

/** Comments and declarations are dropped, so no entity is ever declared or loaded. Scripts stay, as text. */
export function parseMarkup(source: string, language: 'html' | 'xml'): PageTree {
  const builder = new TreeBuilder();
  new Parser(builder, { xmlMode: language === 'xml' }).end(source);
  return builder.finish();
}

/** One paragraph a line. */
export function parsePlainText(source: string): PageTree {
  const builder = new TreeBuilder();
  for (const line of source.split(/[\r\n]+/)) {
    if (line.trim() === '') continue;
    builder.onopentag('p', NO_ATTRIBUTES);
    builder.ontext(line);
    builder.onclosetag('p');
  }
  return builder.finish();
}

/** Elements whose content no reader sees. */
export const UNSEEN_TAGS: ReadonlySet<string> = new Set(['script', 'style', 'template', 'noscript', 'svg', 'iframe']);

/** The text that a reader sees under a node, with white space collapsed. */
export function textOf(tree: PageTree, node: PageNode): string {
  let text = node.text;
  for (let at = node.start + 1; at <= node.end; at++) {
    const inner = tree[at];
    if (inner.tag === TEXT) text += inner.text;
    else if (inner.tag === 'br') text += ' ';
    else if (UNSEEN_TAGS.has(inner.tag)) at = inner.end;
  }
  return collapseSpace(text).trim();
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, ' ');
}
