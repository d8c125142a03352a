import { nodeAt, type TextBlock } from '../../page/blocks.js';
import { foldText } from '../../text/fold.js';
import { sentenceAround } from '../../text/sentences.js';
import { isDictionaryWord } from '../../text/words.js';
import type { Occurrence } from './chains.js';
import { areNested, type Lineage, type Meaning, PREFECTURE, rankOf } from './meanings.js';
import { sureMeaning } from './namesakes.js';

/** What a city gives its name to only within itself. 江苏大厦 and 中山公园 may stand anywhere. */
const CIVIC_ENDING =
  /(?:大学|学院|中学|博物[馆院]|图书馆|美术馆|机场|站|港|古城|开发区|高新区|新区|政府|动物园|植物园)$/;
/** What runs through or between divisions, and so lies in none for being named after it. */
const SPANNING_ENDING = /(?:高原|平原|盆地|山脉|走廊|流域|海峡|铁路|高铁|高速|公路|国道|地区|沙漠|三角洲|运河)$/;
/** Divisions whose short names honour a person or an ideal, as the parks and streets of every town do. */
const EVERYDAY_NAME = /^(?:中山|朝阳|和平|长安|新华|解放|东方|光明|太平|前进|红旗)[市县区]$/;

/** Whether a name lies in the division that it starts with; `rest` is what follows that division's name. */
export function namesItsDivision(rest: string, division: Meaning, isBorneOut: boolean): boolean {
  if (rest.length < 2 || SPANNING_ENDING.test(rest) || rest.startsWith('驻')) return false;
  const isNamed = isBorneOut && !EVERYDAY_NAME.test(division.place.name);
  return division.fit !== 'short' || isNamed || (rankOf(division.place) <= PREFECTURE && CIVIC_ENDING.test(rest));
}

export function isCountry(name: string): boolean {
  return /^.{1,6}[国國]$/.test(name);
}

/** Words of a sentence that brings in a place from afar. */
const FROM_AFAR =
  /并称|并列|齐名|媲美|相比|堪比|仅次于|类似|[四三五八十]大|来自|出生|毕业|迁往|运往|[藏存]于|现藏|出土/;
const LOCAL_ENDING = /[村镇乡路街巷]$/;
/** So many uses tell as much as all of them. */
const MAX_USES_READ = 20;
const MAX_NEIGHBOURS = 12;

/**
 * Whether a name that the page does not place may be taken to lie in the page's own region. A name so well known that
 * the dictionary has it is named anywhere, and so are the titles of links to other pages.
 */
export function isLocalName(
  uses: readonly Occurrence[],
  region: Lineage,
  page: { blocks: readonly TextBlock[]; occurrences: readonly Occurrence[][] },
): boolean {
  const folded = foldText(uses[0].mention.name);
  if (SPANNING_ENDING.test(folded) || (!LOCAL_ENDING.test(folded) && isDictionaryWord(folded))) return false;
  let balance = 0;
  for (const use of uses.slice(0, MAX_USES_READ)) {
    const block = page.blocks[use.blockIndex];
    if (block === undefined || block.zone === 'chrome') continue;
    const { start, end } = sentenceAround(block.folded, use.mention);
    const isFromAfar =
      FROM_AFAR.test(block.folded.slice(start, end)) ||
      neighboursOf(use, page.occurrences[use.blockIndex]).some((other) => {
        const lineage = other.mention.start >= start && other.mention.end <= end && sureMeaning(other)?.lineage;
        return lineage && !areNested(lineage, region);
      });
    if (isFromAfar) balance--;
    else if (!isHeadline(block, use)) balance++;
  }
  return balance > 0;
}

function neighboursOf({ mention }: Occurrence, inBlock: readonly Occurrence[]): Occurrence[] {
  let low = 0;
  for (let high = inBlock.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (inBlock[middle].mention.start < mention.start) low = middle + 1;
    else high = middle;
  }
  return inBlock.slice(Math.max(0, low - MAX_NEIGHBOURS), low + MAX_NEIGHBOURS);
}

/** A link that says more than the name: the title of some other page. */
function isHeadline(block: TextBlock, { mention }: Occurrence): boolean {
  const { parent, text } = nodeAt(block, mention.start);
  return (parent?.tag === 'a' || parent?.parent?.tag === 'a') && text.trim().length > mention.name.length + 4;
}
