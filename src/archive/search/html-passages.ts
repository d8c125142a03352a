import { nodeAt, type TextBlock } from '../../page/blocks.js';
import { columnHeader, isCell } from '../../page/column-headers.js';
import { labelKey, labelSynonyms } from '../../page/labels.js';
import { collapseSpace, type PageNode, type PageTree } from '../../page/tree.js';
import { holds, isElement, siblingOf } from '../../page/xpath/order.js';
import { MAX_LABEL_LENGTH, outerNames, type Passage } from './passage.js';

const INLINE_LABEL =
  /(?<=^|[\s,;。|])(\p{sc=Han} {1,2}\p{sc=Han}|\p{sc=Han}{2,8}|[A-Za-z][A-Za-z_-]{1,19}) ?:(?!\/\/)/gu;

export function metaPassages(tree: PageTree): Passage[] {
  return tree.flatMap((node): Passage[] => {
    const { name, property, content } = node.attributes;
    const label = (name ?? property)?.replace(/^.*[:.]/, '');
    if (node.tag !== 'meta' || !content || !label || !labelSynonyms().has(labelKey(label))) return [];
    return [{ element: node, node, text: collapseSpace(content).trim(), label, outerLabels: ['meta'], zone: 'markup' }];
  });
}

export function htmlPassages(tree: PageTree, blocks: readonly TextBlock[]): Passage[] {
  const tagsAround = outerNames(({ tag }) => (tag === 'html' || tag === 'body' ? [] : [tag]));
  const headings: { text: string; level: number; until: number }[] = [];
  let previous: { block: TextBlock; label: string; reach: PageNode | null } | null = null;
  return blocks.flatMap((block, at) => {
    const element = block.node;
    const level = element.tag === 'caption' ? 7 : Number(/^h([1-6])$/.exec(element.tag)?.[1] ?? Number.NaN);
    while (headings.some((heading) => heading.level >= level || heading.until < element.start)) headings.pop();
    const cell = nearest(element, isCell);
    const header = cell && columnHeader(tree, cell);
    const start = block.pieces[0].node;
    const before =
      previous?.reach && holds(previous.reach, start) && isValueOf(previous.block, block) ? previous.label : null;
    const around = [header, before].filter((label): label is string => label !== null);
    const outerLabels = [...headings.map(({ text }) => text), ...tagsAround(element)];

    if (!Number.isNaN(level) && block.text.length <= MAX_LABEL_LENGTH) {
      headings.push({ text: block.text, level, until: level === 7 ? (element.parent ?? element).end : tree.length });
    }
    const isLabel = header === null && namesNext(block, blocks[at + 1], before !== null);
    if (isLabel) previous = { block, label: block.text.replace(/[\s:：]+$/, ''), reach: reachOf(block) };
    else if (before === null || !['dd', 'td'].includes(element.tag)) previous = null;

    return splitAtLabels(block).map(({ start, end, label }) => {
      const labels = [
        ...(label === null ? [] : [label]),
        ...(isLabel ? [] : around),
        isElement(element) ? element.tag : 'body',
      ];
      const text = block.text.slice(start, end).trim();
      return {
        element,
        node: nodeAt(block, start),
        text,
        label: labels[0],
        outerLabels: [...labels.slice(1), ...outerLabels],
        zone: block.zone,
      };
    });
  });
}

const MAX_LEVELS_UP = 4;

function nearest(node: PageNode, isWanted: (node: PageNode) => boolean): PageNode | null {
  let outer: PageNode | null = node;
  for (let level = 0; outer !== null && level < MAX_LEVELS_UP; level++, outer = outer.parent) {
    if (isWanted(outer)) return outer;
  }
  return null;
}

/** Whether a block is only a label, for what follows it. */
function namesNext({ text, folded, node }: TextBlock, next: TextBlock | undefined, isValue: boolean): boolean {
  if (next === undefined || text.length > MAX_LABEL_LENGTH) return false;
  if (folded.endsWith(':') || node.tag === 'dt' || (node.tag === 'th' && next.node.tag !== 'th')) return true;
  return !isValue && isCell(node) && labelSynonyms().has(labelKey(text));
}

function reachOf({ node }: TextBlock): PageNode | null {
  return (nearest(node, isCell) ?? node).parent;
}

/** A label in a row names the cell after it, not the rest of the row. */
function isValueOf(label: TextBlock, value: TextBlock): boolean {
  const [own, other] = [label, value].map(({ node }) => nearest(node, isCell));
  if (own === null || other === null || own === other) return true;
  let next = siblingOf(own, 1);
  while (next !== null && next !== other && next.children.length === 0) next = siblingOf(next, 1);
  return next !== null && holds(next, other);
}

function splitAtLabels({ text, folded }: TextBlock): { start: number; end: number; label: string | null }[] {
  const matches = folded.includes(':') ? [...folded.matchAll(INLINE_LABEL)] : [];
  // Inside running text, a colon more often opens a quotation than follows a label.
  const labelled = matches.filter(({ 0: whole, 1: label, index }) => {
    const hasValue = index + whole.length < folded.length;
    return (
      hasValue &&
      (labelSynonyms().has(labelKey(label)) ||
        (!/[说道称示]$/.test(label) && (index === 0 || folded[index - 1] === ' ')))
    );
  });
  const parts = labelled.map(({ 1: label, index }, at) => ({
    start: index,
    end: labelled[at + 1]?.index ?? text.length,
    label: text.slice(index, index + label.length).replaceAll(' ', ''),
  }));
  const firstStart = parts[0]?.start ?? text.length;
  return firstStart === 0 ? parts : [{ start: 0, end: firstStart, label: null }, ...parts];
}
