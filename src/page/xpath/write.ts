import { type PageNode, type PageTree, TEXT } from '../tree.js';
import { isElement } from './order.js';
import { NAME } from './predicates.js';

const WHOLE_NAME = new RegExp(`^${NAME}$`, 'u');
/** Below this depth a node is given by its number, so that all the paths of a page stay linear in size. */
const MAX_STEPS = 64;

export function isXPathName(name: string): boolean {
  return WHOLE_NAME.test(name);
}

/** The node test that takes nodes of this kind. Broken markup has tags that XPath cannot name. */
export function nameTest({ tag }: PageNode): string {
  return tag === TEXT ? 'text()' : isXPathName(tag) ? tag : '*';
}

/** A text as an XPath 1.0 literal; null if it holds both kinds of quote. */
export function literal(text: string): string | null {
  return !text.includes("'") ? `'${text}'` : text.includes('"') ? null : `"${text}"`;
}

/** Gives the absolute path of any node of a tree, such as `/html/body/table[2]/tr[3]/td[1]`. */
export function absolutePaths(tree: PageTree): (node: PageNode) => string {
  const paths = new Array<string>(tree.length).fill('');
  const depths = new Uint16Array(tree.length);
  for (const parent of tree) {
    if (parent.children.length === 0) continue;
    const totals = new Map<string, number>();
    for (const { tag } of parent.children) totals.set(tag, (totals.get(tag) ?? 0) + 1);
    const seen = new Map<string, number>();
    let elements = 0;
    for (const child of parent.children) {
      const position = (seen.get(child.tag) ?? 0) + 1;
      seen.set(child.tag, position);
      if (isElement(child)) elements++;
      const test = nameTest(child);
      const step = test === '*' ? `*[${elements}]` : totals.get(child.tag) === 1 ? test : `${test}[${position}]`;
      depths[child.start] = depths[parent.start] + 1;
      paths[child.start] =
        depths[child.start] > MAX_STEPS ? `/descendant::node()[${child.start}]` : `${paths[parent.start]}/${step}`;
    }
  }
  return (node) => paths[node.start] || '/';
}
