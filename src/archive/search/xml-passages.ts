import { textBlocks } from '../../page/blocks.js';
import { collapseSpace, type PageNode, type PageTree, parseMarkup, TEXT } from '../../page/tree.js';
import { isElement } from '../../page/xpath/order.js';
import { htmlPassages } from './html-passages.js';
import { MAX_LABEL_LENGTH, outerNames, type Passage } from './passage.js';

/** Coordinate lists and embedded pictures are no text. */
const MAX_DATA_LENGTH = 2_000;

function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** KML's `<Data name="地址">` and OSM's `<tag k="name">` name their value in an attribute. */
function givenName({ attributes }: PageNode): string | undefined {
  const name = attributes.k ?? attributes.name ?? attributes.key;
  return name !== undefined && name.length <= MAX_LABEL_LENGTH ? name : undefined;
}

export function xmlPassages(tree: PageTree): Passage[] {
  const namesAround = outerNames((node) => [givenName(node) ?? [], localName(node.tag)].flat());
  return tree.filter(isElement).flatMap((element) => {
    const outerLabels = namesAround(element);
    const passage = (text: string, label: string, node: PageNode, inner: string[] = []): Passage => {
      const zone = /^(?:name|title)$/i.test(label) ? 'heading' : node === element ? 'markup' : 'body';
      return { element, node, text, label, outerLabels: [...inner, ...outerLabels], zone };
    };
    const values = Object.entries(element.attributes).flatMap(([name, value = '']) => {
      if (/^(?:xmlns|xsi:)/.test(name) || value.trim() === '' || value.length > MAX_DATA_LENGTH) return [];
      const label = (name === 'v' || name === 'value' ? givenName(element) : undefined) ?? localName(name);
      return [passage(collapseSpace(value).trim(), label, element)];
    });
    // In metadata standards the value's own tag only gives its type.
    const named = /^(?:value|CharacterString|Anchor|Decimal|Date)$/.test(localName(element.tag))
      ? element.parent
      : null;
    const label = namesAround(named?.parent ? named : element)[0];
    const texts = element.children.flatMap((node) => {
      const text = node.tag === TEXT ? collapseSpace(node.text).trim() : '';
      if (text === '' || (text.length > MAX_DATA_LENGTH && /^[\d\s,.eE+-]*$|^[\w+/=]*$/.test(text))) return [];
      if (!/<\/?[a-z][a-z\d]*[\s/>]/i.test(text)) return [passage(text, label, node)];
      // Feeds and KML carry HTML as text.
      const inner = parseMarkup(node.text, 'html');
      return htmlPassages(inner, textBlocks(inner)).map((found) => {
        const isTag = found.label === found.element.tag || found.label === 'body';
        return passage(found.text, isTag ? label : found.label, node, found.outerLabels);
      });
    });
    return [...values, ...texts];
  });
}
