import { createRequire } from 'node:module';
import type { IDomFacade } from 'fontoxpath';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import { DOCUMENT, type PageNode, type PageTree, parseMarkup, TEXT } from '../tree.js';
import type { XPath, XPathItem } from './item.js';
import { siblingOf } from './order.js';
import { attributeOf } from './predicates.js';

const NODE_TYPES = { element: 1, attribute: 2, text: 3, document: 9 };
const MAX_QUOTED_LENGTH = 200;

/** A node or attribute as fontoxpath expects it. A prefix serves as its own namespace. */
class DomNode {
  readonly prefix: string | null;
  readonly namespaceURI: string | null;
  readonly localName: string;
  readonly name: string;
  attributes: DomNode[] | undefined;

  constructor(
    readonly nodeType: number,
    readonly nodeName: string,
    readonly node: PageNode,
    readonly value: string,
  ) {
    const colon = nodeName.indexOf(':');
    this.name = nodeName;
    this.prefix = colon > 0 ? nodeName.slice(0, colon) : null;
    this.namespaceURI = this.prefix === 'xml' ? 'http://www.w3.org/XML/1998/namespace' : this.prefix;
    this.localName = nodeName.slice(colon + 1);
  }
}

const DOM_NODES = new WeakMap<PageNode, DomNode>();

function domNode(node: PageNode | null | undefined): DomNode | null {
  if (!node) return null;
  let wrapped = DOM_NODES.get(node);
  if (wrapped === undefined) {
    const type = node.tag === TEXT ? 'text' : node.tag === DOCUMENT ? 'document' : 'element';
    wrapped = new DomNode(NODE_TYPES[type], node.tag, node, node.text);
    DOM_NODES.set(node, wrapped);
  }
  return wrapped;
}

const isAttribute = ({ nodeType }: DomNode): boolean => nodeType === NODE_TYPES.attribute;

const FACADE = {
  getAllAttributes: (element: DomNode) =>
    (element.attributes ??= Object.entries(element.node.attributes).map(
      ([name, value]) => new DomNode(NODE_TYPES.attribute, name, element.node, value ?? ''),
    )),
  getAttribute: ({ node }: DomNode, name: string) => attributeOf(node, name) ?? null,
  getChildNodes: ({ node }: DomNode) => node.children.map(domNode),
  getData: ({ value }: DomNode) => value,
  getFirstChild: ({ node }: DomNode) => domNode(node.children[0]),
  getLastChild: ({ node }: DomNode) => domNode(node.children.at(-1)),
  getNextSibling: (own: DomNode) => (isAttribute(own) ? null : domNode(siblingOf(own.node, 1))),
  getPreviousSibling: (own: DomNode) => (isAttribute(own) ? null : domNode(siblingOf(own.node, -1))),
  getParentNode: (own: DomNode) => domNode(isAttribute(own) ? own.node : own.node.parent),
} as unknown as IDomFacade;

/** Any XPath 3.1 expression, run by fontoxpath, which can read nothing but the tree. */
export function compileFull(source: string): XPath {
  // Loaded on first use: it costs a tenth of a second, and learnt rules never need it.
  const { evaluateXPath } = createRequire(import.meta.url)('fontoxpath') as typeof import('fontoxpath');
  const xpath: XPath = (tree: PageTree, context: PageNode = tree[0]): XPathItem[] => {
    let results: unknown[];
    try {
      results = evaluateXPath(source, domNode(context), FACADE, null, evaluateXPath.ALL_RESULTS_TYPE, {
        namespaceResolver: (prefix) => prefix || null,
        logger: { trace: () => {} },
      });
    } catch (error) {
      throw badXPath(source, error);
    }
    return results.map((result) => {
      if (!(result instanceof DomNode)) return { owner: context, attribute: null, text: String(result) };
      return isAttribute(result) ? { owner: result.node, attribute: result.name, text: result.value } : result.node;
    });
  };
  try {
    xpath(parseMarkup('', 'xml'));
  } catch (error) {
    // Only faults of the expression itself count: an empty page may well give a function too little.
    if (!/\b(?:XPTY|FO[A-Z]{2})\d{4}/.test(messageOf(error))) throw error;
  }
  return xpath;
}

function badXPath(source: string, error: unknown): ToposcoutError {
  const message = messageOf(error);
  const column = /at <>:\d+:(\d+)/.exec(message)?.[1];
  const cause = message.includes('XPST0003')
    ? `it cannot be parsed${column === undefined ? '' : ` at character ${column}`}`
    : (/[A-Z]{4}\d{4}.*/.exec(message)?.[0] ?? message).slice(0, MAX_QUOTED_LENGTH).replace(/\.$/, '');
  const shown = source.slice(0, MAX_QUOTED_LENGTH);
  return new ToposcoutError('invalid', `Bad XPath "${shown}": ${cause}. A path looks like //table[@id='list']/tr.`, {
    cause: error,
  });
}
