import { DOCUMENT, type PageNode, type PageTree, TEXT } from './tree.js';
import { inferDtd, type XmlElement } from './xml-dtd.js';

const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
const NOT_IN_NAME = /[^\w.\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u4e00-\u9fa5]/g;
const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** A page as well-formed XML, with a DTD inferred from it that it is valid against. */
export function exportXml(tree: PageTree): string {
  const tops = tree[0].children.filter(({ tag, text }) => tag !== TEXT || text.trim() !== '');
  const root = tops.length === 1 && tops[0].tag !== TEXT ? tops[0] : tree[0];
  const elements: XmlElement[] = [];
  const open: { end: number; element: XmlElement; prefixes: ReadonlySet<string> }[] = [];
  let xml = '';
  for (const node of tree.slice(root.start, root.end + 1)) {
    const outer = open.at(-1);
    if (node.tag === TEXT) {
      const text = escaped(node.text, /[&<>\r]/g);
      if (outer !== undefined && /[^ \t\n]/.test(text)) outer.element.hasText = true;
      if (outer !== undefined && text !== '') outer.element.isEmpty = false;
      xml += text;
    } else {
      const prefixes = prefixesIn(node, outer?.prefixes ?? new Set());
      const name = node.tag === DOCUMENT ? 'document' : xmlName(node.tag, prefixes);
      const attributes = attributesOf(node, prefixes);
      const element: XmlElement = {
        name,
        attributes: [...attributes.keys()],
        children: [],
        hasText: false,
        isEmpty: true,
      };
      elements.push(element);
      outer?.element.children.push(name);
      if (outer !== undefined) outer.element.isEmpty = false;
      open.push({ end: node.end, element, prefixes });
      xml += `<${name}${[...attributes].map(([key, value]) => ` ${key}="${escaped(value, /[&<"\t\n\r]/g)}"`).join('')}>`;
    }
    while (open.at(-1)?.end === node.start) xml += `</${open.pop()?.element.name}>`;
  }
  return `<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE ${elements[0].name} [\n${inferDtd(elements)}]>\n${xml}\n`;
}

function escaped(text: string, special: RegExp): string {
  return text
    .replace(NOT_XML, '')
    .replace(special, (character) => ESCAPES[character] ?? `&#${character.charCodeAt(0)};`);
}

function declaredPrefix(attribute: string, value = ''): string | undefined {
  return /^[a-z][\w+.-]*:[\w/.:#?=%~-]+$/i.test(value)
    ? /^xmlns:(?!xml)([a-z][\w.-]*)$/i.exec(attribute)?.[1]
    : undefined;
}

function prefixesIn({ attributes }: PageNode, outer: ReadonlySet<string>): ReadonlySet<string> {
  const own = Object.entries(attributes).flatMap(([name, value]) => declaredPrefix(name, value) ?? []);
  return own.every((prefix) => outer.has(prefix)) ? outer : new Set([...outer, ...own]);
}

/** A colon stays only after a declared prefix; whatever else XML forbids in a name becomes `_`. */
function xmlName(name: string, prefixes: ReadonlySet<string>): string {
  const plain = (part: string): string => part.replace(NOT_IN_NAME, '_').replace(/^(?=[\d.-]|$)/, '_');
  const colon = name.indexOf(':');
  const prefix = name.slice(0, Math.max(0, colon));
  return prefixes.has(prefix) ? `${prefix}:${plain(name.slice(colon + 1))}` : plain(name);
}

function attributesOf({ attributes }: PageNode, prefixes: ReadonlySet<string>): Map<string, string> {
  const named = new Map<string, string>();
  for (const [name, value = ''] of Object.entries(attributes)) {
    const isKept = name === 'xml:lang' || declaredPrefix(name, value) !== undefined;
    let free = isKept ? name : xmlName(name, prefixes);
    while (named.has(free)) free += '_';
    named.set(free, value);
  }
  return named;
}
