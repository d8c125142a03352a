import type { Mention } from '../../domain/mention.js';
import type { PlaceType } from '../../domain/place.js';
import { nodeAt, type TextBlock } from '../../page/blocks.js';
import type { PageNode } from '../../page/tree.js';
import { foldText } from '../../text/fold.js';
import { readLexicon } from '../../text/lexicon.js';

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

const MAX_NAME_LENGTH = 40;
const NAME_FIELD = /^(?:.{0,4}名称|地名|[店站校村]名|中文名|name) ?:? ?/i;
const FIELD = /^[^:]{1,8}:/;
const TITLE_CLASS = /(?:^|[\s_-])(?:tit|title|name|fn|heading)(?:$|[\s_-])|[a-z](?:Name|Title)\b/;
const OTHER_CLASS = /addr|user|author|price|phone|tel\b|tag|icon|date|time|btn/i;
const ADDRESS = /\d+ ?号|[路街道巷].{0,6}(?:\d|交[叉汇]|[路交]口|[东西南北]侧)|\d ?(?:米|公里)/;
const NUMBERING = /^(?:\d{1,3}[.、)] ?(?!\d)|\(\d{1,3}\) ?|[^\p{L}\p{N}(【「《]+)/u;

let pageWords: ReadonlySet<string> | undefined;

/** A text as an entry's name, or null where it is a sentence, a figure, an address or one of the page's own words. */
export function asName(text: string): string | null {
  if (text.length > MAX_NAME_LENGTH) return null;
  pageWords ??= new Set(readLexicon('page-words.txt').flatMap(({ fields }) => fields));
  const name = text.slice(NUMBERING.exec(foldText(text))?.[0].length ?? 0).trim();
  const folded = foldText(name);
  const letters = folded.replace(/\P{L}/gu, '');
  const isName =
    letters.length >= 2 && !/[。,;]|:$|\d[°度]|\d\.\d{2}|\d{7}/.test(folded) && !pageWords.has(letters.toLowerCase());
  return isName && !/\d ?号(?!店|馆|楼|院|线|桥)|\d ?(?:米|公里)/.test(folded) ? name : null;
}

/** The names that one text block offers, each with the node that it stands in. */
export function labelsIn(
  blocks: readonly TextBlock[],
  blockIndex: number,
  mentions: readonly Mention[],
): { label: Label; node: PageNode }[] {
  const block = blocks[blockIndex];
  const { text, folded, pieces } = block;
  const above = blocks[blockIndex - 1];
  const labelOf = (
    name: string | null,
    start: number,
    end: number,
    standing: number,
    isDeclared = false,
  ): ReturnType<typeof labelsIn> => {
    if (name === null) return [];
    const within = mentions.filter((mention) => mention.start >= start && mention.end <= end);
    const last = within.at(-1);
    const taggedLength = within.reduce((sum, mention) => sum + mention.name.length, 0);
    const isTagged =
      last !== undefined && (taggedLength >= 0.8 * name.length || (last.end === end && last.type !== 'division'));
    const isDivision = isTagged && last.type === 'division';
    const isStreet = /(?:[路街巷]|大道)$/.test(folded.slice(start, end));
    const label: Label = {
      // 南京市玄武区 means 玄武区.
      name: isDivision ? last.name : name,
      type: isTagged ? last.type : null,
      blockIndex,
      standing: (isDivision && standing < TITLE) || (isStreet && standing === PLAIN) ? ADDRESS_PART : standing,
      isTagged: isTagged || isDeclared,
    };
    return [{ label, node: nodeAt(block, start) }];
  };

  const nameField = NAME_FIELD.exec(folded)?.[0] ?? '';
  if (/: ?$/.test(nameField)) {
    const end = nameField.length + folded.slice(nameField.length).search(/ [^ :]{1,8}:|[,;]|$/);
    return labelOf(asName(text.slice(nameField.length, end)), nameField.length, end, TITLE, true);
  }
  if (above !== undefined && isFieldName(above, block)) {
    return NAME_FIELD.exec(above.folded)?.[0] === above.folded
      ? labelOf(asName(text), 0, text.length, TITLE, true)
      : [];
  }
  // A badge or a rating may share the line: the name is the longest piece that is marked out.
  let best: { start: number; end: number; standing: number; name: string } | undefined;
  for (const [index, { node, offset }] of pieces.slice(0, MAX_PIECES).entries()) {
    const end = pieces[index + 1]?.offset ?? text.length;
    const standing = standingOf(node, block.node);
    const name = standing > PLAIN && !FIELD.test(folded.slice(0, offset + 1)) ? asName(text.slice(offset, end)) : null;
    if (name === null || folded[end] === ':') continue;
    if (
      best === undefined ||
      standing > best.standing ||
      (standing === best.standing && name.length > best.name.length)
    ) {
      best = { start: offset, end, standing, name };
    }
  }
  if (best !== undefined) {
    // A search hit's highlight cuts a name into pieces.
    const cut = mentions.find(
      ({ start, end }) => start < best.end && end > best.start && (start < best.start || end > best.end),
    );
    if (cut !== undefined) return labelOf(cut.name, cut.start, cut.end, best.standing);
    const isDeclared = nodeAt(block, best.start).parent?.attributes.itemprop === 'name';
    return labelOf(best.name, best.start, best.end, best.standing, isDeclared);
  }
  if (FIELD.test(folded) || (ADDRESS.test(folded) && !folded.includes('。'))) return [];
  const end = pieces.length > 1 && asName(text.slice(pieces[1].offset)) === null ? pieces[1].offset : text.length;
  const whole = standingOf(pieces[0].node, block.node) === 0 ? null : asName(text.slice(0, end));
  if (whole !== null) return labelOf(whole, 0, end, PLAIN);
  const [first] = mentions;
  return first?.start === 0 ? labelOf(first.name, 0, first.end, IN_PASSING) : [];
}

const MAX_PIECES = 12;
const MAX_WRAPPERS = 4;

/** Whether a block names the field whose value the next one holds, as in an infobox. */
function isFieldName(above: TextBlock, block: TextBlock): boolean {
  if (above.text.length > 10) return false;
  const isBeside = above.node.parent === block.node.parent && above.node !== block.node;
  const isTerm =
    (above.node.tag === 'dt' && block.node.tag === 'dd') || (above.node.tag === 'th' && block.node.tag === 'td');
  return (
    above.folded.endsWith(':') ||
    (isBeside && (isTerm || /^(?:.{0,4}名称|地名|地址)$/.test(above.folded)) && block.node.tag !== above.node.tag) ||
    (isBeside && /^(?:.{0,4}名称|地址)$/.test(above.folded))
  );
}

/** What the elements around a text say of it; 0 where they say that it is no name. */
function standingOf(text: PageNode, blockNode: PageNode): number {
  let standing = PLAIN;
  let at = text.parent;
  for (let steps = 0; at !== null && steps < MAX_WRAPPERS; at = at.parent, steps++) {
    const { class: classes = '', itemprop } = at.attributes;
    if (itemprop === 'name' || /^(?:h[1-6]|caption|name|title)$/.test(at.tag)) return TITLE;
    if (OTHER_CLASS.test(classes) || at.tag === 'address' || at.tag === 'button') return 0;
    if (TITLE_CLASS.test(classes)) return TITLE;
    if (/^(?:a|b|strong|dt|th)$/.test(at.tag)) standing = PROMINENT;
    if (at === blockNode) break;
  }
  return standing;
}
