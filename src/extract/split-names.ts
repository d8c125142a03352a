import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention } from '../domain/mention.js';
import type { TextBlock } from '../page/blocks.js';
import type { Page } from '../page/page.js';
import { isGenericPhrase } from '../spatial/relations/generic-phrases.js';
import { FIRST_OF_CHAIN, mentionAt } from '../spatial/relations/recover-names.js';
import { isNatural } from '../spatial/resolve/meanings.js';
import { foldText } from '../text/fold.js';
import { isDictionaryWord } from '../text/words.js';
import { isLargeDivision } from './subject.js';

const CHAIN_TYPES: ReadonlySet<Mention['type']> = new Set(['division', 'settlement', 'community']);
/** A town's built-up area, which is no place of its own. The 市 of 市区 stays with the name. */
const BUILT_UP = /(?<=..)(?:[主老旧]?城区|主城|(?<=市)区|城)$/;
/** A badge that shares a line with the name, as in `<b>Tip</b>梅峰岛`. */
const BADGE = /^[a-z]{2,}(?=[\u4e00-\u9fff]{2})/i;
const MIN_COMPOUND_LENGTH = 3;
const MAX_PREFIX_LENGTH = 4;

/** Cuts what the tagger ran together: two links of a chain, a town and its 城区, a division and a sight in it. */
export function withSplitNames(
  page: Page,
  mentions: readonly (readonly Mention[])[],
  gazetteer: GazetteerView,
): (readonly Mention[])[] {
  const title = foldText(page.title);
  let tagged: Set<string> | undefined;

  /** 敦煌莫高窟 is the 莫高窟 that the page or the dictionary has alone. */
  const prefixLengthOf = (name: string): number => {
    for (let length = Math.min(MAX_PREFIX_LENGTH, name.length - 2); length >= 2; length--) {
      if (!isLargeDivision(name.slice(0, length), gazetteer)) continue;
      const rest = name.slice(length);
      if (isGenericPhrase(rest) || title.includes(name)) return 0;
      tagged ??= new Set(mentions.flat().map((mention) => mention.name));
      return tagged.has(rest) ||
        (rest.length > 2 && /[窟山湖寺陵祠泉江河岛峡沟关]$/.test(rest) && isDictionaryWord(rest))
        ? length
        : 0;
    }
    return 0;
  };

  const partsOf = (mention: Mention, block: TextBlock): Mention | Mention[] => {
    const { start, end, type, confidence } = mention;
    if (end - start < MIN_COMPOUND_LENGTH) return mention;
    const name = block.folded.slice(start, end);
    const part = (from: number, to: number): Mention => mentionAt(block.text, { start: from, end: to }, confidence);
    const badgeEnd = start + (BADGE.exec(name)?.[0].length ?? 0);
    if (badgeEnd > start && block.pieces.some(({ offset }) => offset === badgeEnd)) return part(badgeEnd, end);
    const townLength = name.search(BUILT_UP);
    // 敦煌城 may be a sight, but not in 敦煌城东.
    const isTown =
      townLength > 0 &&
      (!name.endsWith('城') || /[东西南北]/.test(block.folded.charAt(end))) &&
      isLargeDivision(name.slice(0, townLength), gazetteer);
    const cut = isTown
      ? townLength
      : CHAIN_TYPES.has(type)
        ? (FIRST_OF_CHAIN.exec(name)?.[0].length ?? 0)
        : isNatural(type)
          ? prefixLengthOf(name)
          : 0;
    if (cut === 0 || gazetteer.placesNamed(name).length > 0 || isGenericPhrase(name.slice(cut))) return mention;
    return isTown ? part(start, start + cut) : [part(start, start + cut), part(start + cut, end)];
  };

  return mentions.map((inBlock, index) => {
    const parts = inBlock.map((mention) => partsOf(mention, page.blocks[index]));
    return parts.every((part, at) => part === inBlock[at]) ? inBlock : parts.flat();
  });
}
