import type { Mention, Span } from '../../domain/mention.js';
import type { PlaceType } from '../../domain/place.js';
import { nodeAt, type TextBlock } from '../../page/blocks.js';
import type { PageNode } from '../../page/tree.js';
import { asName } from './entry-name.js';

/** How surely a text is the name of the entry that it stands in. */
export const [IN_PASSING, ADDRESS_PART, PLAIN, PROMINENT, TITLE] = [1, 2, 3, 4, 5];

/** A name that a point may be paired with. */
export interface Label {
  name: string;
  type: PlaceType | null;
  /** Undefined for a name from markup or from the page as a whole. */
  blockIndex?: number;
  standing: number;
  /** The tagger, or a field called 名称, says that it is a name; otherwise only its position in a list does. */
  isTagged: boolean;
}

export interface PlacedLabel {
  label: Label;
  node: PageNode;
}

interface Offer extends Span {
  standing: number;
  isDeclared?: boolean;
}

const NAME_FIELD = /^(?:.{0,4}名称|地名|[店站校村]名|中文名|name) ?:? ?/i;
const FIELD = /^[^:]{1,8}:/;
const TITLE_CLASS = /(?:^|[\s_-])(?:tit|title|name|fn|heading)(?:$|[\s_-])|[a-z](?:Name|Title)\b/;
const OTHER_CLASS = /addr|user|author|price|phone|tel\b|tag|icon|date|time|btn/i;
const ADDRESS = /\d ?号(?![店馆楼院线桥])|[路街道巷].{0,6}(?:交[叉汇]|[路交]口|[东西南北]侧)|\d ?(?:米|公里)/;
/** Search hits wrap the word searched for in these, within a name. */
const HIGHLIGHT_TAG = /^(?:em|mark|font)$/;
const MAX_PIECES = 12;
const MAX_WRAPPERS = 4;
const MAX_FIELD_NAME_LENGTH = 10;
const MIN_TAGGED_SHARE = 0.8;

/** The name that a text block offers to the points around it, if it offers one. */
export function labelIn(
  blocks: readonly TextBlock[],
  blockIndex: number,
  mentions: readonly Mention[],
): PlacedLabel | null {
  const block = blocks[blockIndex];
  const offer = offerOf(block, blocks[blockIndex - 1], mentions);
  const name = offer && asName(block.text.slice(offer.start, offer.end));
  if (offer === null || name === null) return null;
  const { start, end, standing, isDeclared = false } = offer;
  const within = mentions.filter((mention) => mention.start >= start && mention.end <= end);
  const last = within.at(-1);
  const taggedLength = within.reduce((sum, mention) => sum + mention.name.length, 0);
  // A branch or a department may follow the name, after a space or in brackets.
  const endsInName =
    last !== undefined && last.type !== 'division' && (last.end === end || ' ('.includes(block.folded[last.end]));
  const isTagged = last !== undefined && (endsInName || taggedLength >= MIN_TAGGED_SHARE * name.length);
  const isDivision = isTagged && last.type === 'division' && last.end === end;
  const isStreet = /(?:[路街巷]|大道)$/.test(block.folded.slice(start, end));
  const label: Label = {
    // 南京市玄武区 means 玄武区.
    name: isDivision && taggedLength === name.length && standing < TITLE ? last.name : name,
    type: isTagged ? last.type : null,
    blockIndex,
    standing: (isDivision && standing < TITLE) || (isStreet && standing === PLAIN) ? ADDRESS_PART : standing,
    isTagged: isTagged || isDeclared,
  };
  return { label, node: nodeAt(block, start) };
}

function offerOf(block: TextBlock, above: TextBlock | undefined, mentions: readonly Mention[]): Offer | null {
  const { text, folded } = block;
  const start = NAME_FIELD.exec(folded)?.[0].length ?? 0;
  if (folded.slice(0, start).includes(':')) {
    const end = start + folded.slice(start).search(/ [^ :]{1,8}:|[,;]|$/);
    return { start, end, standing: TITLE, isDeclared: true };
  }
  if (above !== undefined && namesFieldOf(above, block)) {
    const isName = NAME_FIELD.exec(above.folded)?.[0] === above.folded;
    return isName ? { start: 0, end: text.length, standing: TITLE, isDeclared: true } : null;
  }
  const parts = partsOf(block);
  // A badge or a rating may share the line: the name is the longest part that is marked out.
  const [marked] = parts
    .filter(({ start, end, standing }) => {
      if (
        standing <= PLAIN ||
        FIELD.test(folded.slice(0, Math.min(start, MAX_FIELD_NAME_LENGTH) + 1)) ||
        folded[end] === ':'
      )
        return false;
      return (standing === TITLE || !ADDRESS.test(folded.slice(start, end))) && asName(text.slice(start, end)) !== null;
    })
    .sort((a, b) => b.standing - a.standing || b.end - b.start - (a.end - a.start));
  if (marked !== undefined) return marked;
  if (FIELD.test(folded) || parts[0].standing === 0 || (ADDRESS.test(folded) && !folded.includes('。'))) return null;
  const end = parts.length > 1 && asName(text.slice(parts[1].start)) === null ? parts[0].end : text.length;
  if (asName(text.slice(0, end)) !== null) return { start: 0, end, standing: PLAIN };
  return mentions[0]?.start === 0 ? { start: 0, end: mentions[0].end, standing: IN_PASSING } : null;
}

function partsOf({ pieces, text, node: blockNode }: TextBlock): Offer[] {
  const parts: Offer[] = [];
  let followsHighlight = false;
  for (const [index, { node, offset }] of pieces.slice(0, MAX_PIECES).entries()) {
    const end = pieces[index + 1]?.offset ?? text.length;
    const standing = standingOf(node, blockNode);
    const isHighlight = HIGHLIGHT_TAG.test(node.parent?.tag ?? '') && node.parent?.attributes.class === undefined;
    const last = parts.at(-1);
    if (last?.standing === standing && (isHighlight || followsHighlight)) last.end = end;
    else parts.push({ start: offset, end, standing, isDeclared: node.parent?.attributes.itemprop === 'name' });
    followsHighlight = isHighlight;
  }
  return parts;
}

/** Whether a block names the field whose value the next one holds, as in an infobox. */
function namesFieldOf(above: TextBlock, block: TextBlock): boolean {
  if (above.text.length > MAX_FIELD_NAME_LENGTH) return false;
  if (above.folded.endsWith(':')) return true;
  const tags = `${above.node.tag} ${block.node.tag}`;
  const isBeside = above.node.parent === block.node.parent && above.node !== block.node;
  return isBeside && (tags === 'dt dd' || tags === 'th td' || /^(?:.{0,4}名称|地址)$/.test(above.folded));
}

/** What the elements around a text say of it; 0 where they say that it is no name. */
function standingOf(text: PageNode, blockNode: PageNode): number {
  let standing = PLAIN;
  let at = text.parent;
  for (let steps = 0; at !== null && steps < MAX_WRAPPERS; at = at.parent, steps++) {
    const { class: classes = '', itemprop } = at.attributes;
    if (itemprop === 'name' || /^(?:h[1-6]|caption|name|title)$/.test(at.tag)) return TITLE;
    if (OTHER_CLASS.test(classes) || at.tag === 'button' || (at.tag === 'address' && standing === PLAIN)) return 0;
    if (TITLE_CLASS.test(classes)) return TITLE;
    if (/^(?:a|b|strong|dt|th)$/.test(at.tag)) standing = PROMINENT;
    if (at === blockNode) break;
  }
  return standing;
}
