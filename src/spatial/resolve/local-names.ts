import type { PlaceType } from '../../domain/place.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { nodeAt, type TextBlock } from '../../page/blocks.js';
import { foldText } from '../../text/fold.js';
import { sentenceAround } from '../../text/sentences.js';
import { countBefore } from '../../text/spans.js';
import { isDictionaryWord } from '../../text/words.js';
import type { Occurrence } from './chains.js';
import { areNested, COUNTY, isMajor, isNatural, type Lineage, PREFECTURE, rankOf } from './meanings.js';
import { sureMeaning } from './namesakes.js';
import type { PageNames } from './page-names.js';
import { SPANNING_ENDING } from './telling-names.js';

/** Words of a sentence that brings in a place from afar. */
const FROM_AFAR =
  /并称|并列|齐名|媲美|相比|堪比|仅次于|类似|一样|借鉴|对标|[四三五八十]大|来自|出生|毕业|迁往|运往|[藏存]于|现藏|出土/;
const NATIONAL = /^(?:中国|国家|中央|全国)/;
const LOCAL_ENDING = /[村镇路街巷]$/;
const SIGHT_TYPES: ReadonlySet<PlaceType | null> = new Set(['sight', 'building', 'utility', 'transport', 'landform']);
/** So many uses tell as much as all of them. */
export const MAX_USES_READ = 20;
const MAX_NEIGHBOURS = 12;
const MAX_CARD_DEPTH = 4;

/** The division of a name that the page does not place: its own region, where the name may be taken to lie there. */
export function localDivision(uses: readonly Occurrence[], region: Lineage, names: PageNames): Lineage | null {
  const site = siteOf(names);
  if (!isLocalName(uses, region, names, site)) return null;
  if (site === null || !uses.every((use) => isInLink(names.blocks[use.blockIndex], use))) return region;
  // A sight's page links to others from all over the city that its site files it under.
  const filedUnder = names.inTitle.flatMap((name) => (name.mention.name === site ? [] : [names.divisionOf(name)]));
  return filedUnder.find((lineage) => lineage !== null) ?? region.filter((place) => rankOf(place) <= PREFECTURE);
}

/** The name of the page's subject, if that is a sight or the like rather than a division. */
function siteOf({ subject }: PageNames): string | null {
  if (subject === null) return null;
  const { name } = subject.mention;
  const type = placeTypeOf(name);
  // Districts are named after their sights; counties and cities go by their short names.
  const isDivision = subject.options.some(
    (option) => isMajor(option) || (rankOf(option.place) === COUNTY && !option.place.name.endsWith('区')),
  );
  return (isNatural(type) || type === 'building') && !isDivision ? name : null;
}

/**
 * A name so well known that the dictionary has it is named anywhere, and counts only as a sight in a paragraph about
 * the page's own. The titles of links to other pages do not count.
 */
function isLocalName(uses: readonly Occurrence[], region: Lineage, names: PageNames, site: string | null): boolean {
  const { name, type } = uses[0].mention;
  const folded = foldText(name);
  if (SPANNING_ENDING.test(folded) || (type === 'institution' && NATIONAL.test(folded))) return false;
  const isWellKnown = !LOCAL_ENDING.test(folded) && isDictionaryWord(folded);
  if (isWellKnown && (!SIGHT_TYPES.has(type) || (name.length > 2 && /[山岭]$/.test(folded)))) return false;
  let balance = 0;
  for (const use of uses.slice(0, MAX_USES_READ)) {
    const block = names.blocks[use.blockIndex];
    if (block === undefined || block.zone === 'chrome') continue;
    const { start, end } = sentenceAround(block.folded, use.mention);
    const isFromAfar =
      FROM_AFAR.test(block.folded.slice(start, end)) ||
      neighboursOf(use, names.occurrences[use.blockIndex]).some((other) => {
        const lineage = other.mention.start >= start && other.mention.end <= end && sureMeaning(other)?.lineage;
        return lineage && !areNested(lineage, region);
      });
    // Two characters that the dictionary has are mostly a common noun, unless they stand in a list of names.
    const isNamed = name.length > 2 || block.folded[use.mention.end] === '、';
    if (isFromAfar) balance--;
    else if (isWellKnown ? isNamed && site !== null && block.text.includes(site) : !isHeadline(block, use)) balance++;
  }
  return balance > 0;
}

function neighboursOf({ mention }: Occurrence, inBlock: readonly Occurrence[]): Occurrence[] {
  const at = countBefore(inBlock, mention.start, (use) => use.mention);
  return inBlock.slice(Math.max(0, at - MAX_NEIGHBOURS), at + MAX_NEIGHBOURS);
}

/** A link that says more than the name: the title of some other page. */
function isHeadline(block: TextBlock, { mention }: Occurrence): boolean {
  const { parent, text } = nodeAt(block, mention.start);
  return (parent?.tag === 'a' || parent?.parent?.tag === 'a') && text.trim().length > mention.name.length + 4;
}

/** The name is a line of its own in a link or a linked card. */
function isInLink(block: TextBlock | undefined, { mention }: Occurrence): boolean {
  if (block === undefined || /[,。]/.test(block.folded)) return false;
  let node = nodeAt(block, mention.start).parent;
  for (let depth = 0; node !== null && depth < MAX_CARD_DEPTH; node = node.parent, depth++) {
    if (node.tag === 'a') return true;
  }
  return false;
}
