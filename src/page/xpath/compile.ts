import { compileFull } from './full.js';
import type { XPath } from './item.js';
import { compileSimple } from './simple.js';

/**
 * XPath 3.1, with names matched as written and no namespace to declare. Plain location paths, which are all that
 * learnt rules hold, run on the tree directly; fontoxpath takes about a hundred times as long.
 * @throws ToposcoutError that names the expression
 */
export function compileXPath(source: string): XPath {
  return compileSimple(source) ?? compileFull(source);
}
