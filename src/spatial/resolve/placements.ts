import type { TextBlock } from '../../page/blocks.js';
import type { Occurrence } from './chains.js';
import { inside } from './meanings.js';

/** The page puts `target` in the chain that ends with `holder`. A null target is the page's subject, left unsaid. */
interface Placement {
  target: Occurrence | null;
  holder: Occurrence;
  /** Said in a sentence. A label such as 所在城市 may only give the city that a site files the place under. */
  isInProse: boolean;
}

const LOOK_BEHIND = 14;
const LYING_IN =
  /(?:位于|座?落[于在]|[耸矗屹]立[于在]|地处|位处|位在|隶属于?|(?<![不附下])属于|[建设]于|就在)(?:中华人民共和国|中国|我国)?(?:现?今天?的?|[东西南北中华]{1,2}(?:部|地区)的?)?$/;
const ADDRESS_LABEL =
  /(?:地 ?址|位置|所在地|所[属在](?:地区|城市|区县|县区|乡镇|街道)|[校馆院店]址)[ :】\]]{0,3}(?:中国)?$/;
const BEING = /[是为,](?:中华人民共和国|中国|我国)?$/;
/** What follows the chain in X是A县B镇下辖的行政村 and X是A县境内的一个溶洞. */
const MEMBER_OF =
  /^(?:(?:[下所管]?辖|下属)的?(?:一个)?(?:行政|自然|建制)?(?:[村镇乡]|社区|街道)|(?:境内的?|的)一[个座处家所]|一[座家所])/;
/** One of several lines that each give a level, so the name above it is only another division. */
const DIVISION_LABEL = /^所[属在](?:地区|城市|区县|县区|乡镇|街道)/;
/** What follows a division's name when the place is beside it, not in it. */
const OUTSIDE =
  /^(?:以[东西南北外]|之间|之外|[与和及、同]|交界|周边|[东西南北]{1,2}[^,。;]{0,4}?\d{3,}(?:\.\d+)?余?多?(?:公里|千米|km))/i;
const MAX_SUBJECT_DISTANCE = 80;
const MAX_OPENING_LENGTH = 200;
const MAX_CLAUSE_NAMES = 8;
/** How many blocks above its address an entry's name may stand. */
const MAX_ENTRY_BLOCKS = 4;
const MAX_ENTRY_DEPTH = 3;

/** Where a page says in words that a place lies: "X位于A市B区", or an address under an entry's name. */
export function placementsIn(
  blocks: readonly TextBlock[],
  occurrences: readonly Occurrence[][],
  isAddress: (blockIndex: number) => boolean = () => false,
): Placement[] {
  const placements: Placement[] = [];
  for (const [blockIndex, inBlock] of occurrences.entries()) {
    const { folded, zone } = blocks[blockIndex];
    for (const [index, chain] of inBlock.entries()) {
      if (chain.container !== null || chain.options.length === 0) continue;
      const { start } = chain.mention;
      const before = folded.slice(Math.max(0, start - LOOK_BEHIND), start);
      const verb = LYING_IN.exec(before);
      let target: Occurrence | null | undefined;
      let holder = chain;
      let isInProse = true;
      if (verb !== null) {
        holder = lastInClause(folded, inBlock, index);
        const { end } = holder.mention;
        if (OUTSIDE.test(folded.slice(end, end + LOOK_BEHIND)) || /[不非]$/.test(before.slice(0, verb.index))) continue;
        target = subjectBefore(folded, inBlock, index, start - verb[0].length);
      } else if (
        BEING.test(before) &&
        MEMBER_OF.test(folded.slice(lastOf(chain).mention.end, lastOf(chain).mention.end + LOOK_BEHIND))
      ) {
        holder = lastOf(chain);
        target = subjectBefore(folded, inBlock, index, start - before.length + before.search(BEING));
      } else if (index === 0 && isAddress(blockIndex)) {
        holder = lastOf(chain);
        isInProse = false;
        target = start === 0 && !OUTSIDE.test(folded.slice(holder.mention.end)) ? null : undefined;
      } else if (
        ADDRESS_LABEL.test(start === 0 ? (blocks[blockIndex - 1]?.folded.slice(-LOOK_BEHIND) ?? '') : before)
      ) {
        holder = lastOf(chain);
        isInProse = false;
        const isOfTopic = index === 0 && DIVISION_LABEL.test(folded.slice(0, start));
        target = isOfTopic ? null : index > 0 ? inBlock[index - 1] : entryAbove(blocks, occurrences, blockIndex);
      }
      if (target !== undefined && (target !== null || zone !== 'chrome'))
        placements.push({ target, holder, isInProse });
    }
  }
  return placements;
}

export function lastOf(chain: Occurrence): Occurrence {
  let last = chain;
  while (last.contained !== null) last = last.contained;
  return last;
}

/** The end of a chain, or of a later one that narrows it: 位于甘肃省西端的敦煌市. */
function lastInClause(folded: string, inBlock: readonly Occurrence[], chainIndex: number): Occurrence {
  let holder = lastOf(inBlock[chainIndex]);
  for (const later of inBlock.slice(chainIndex + 1, chainIndex + MAX_CLAUSE_NAMES)) {
    if (later.mention.start < holder.mention.end || folded[later.mention.start - 1] !== '的') continue;
    if (/[,。;、与和]/.test(folded.slice(holder.mention.end, later.mention.start))) break;
    if (inside(later.options, inBlock[chainIndex].options).length > 0) holder = lastOf(later);
  }
  return holder;
}

/** The name just before the verb, or else the one that opens the sentence. Undefined where the subject is no name. */
function subjectBefore(
  folded: string,
  inBlock: readonly Occurrence[],
  chainIndex: number,
  verbStart: number,
): Occurrence | null | undefined {
  const earliest = Math.max(0, verbStart - MAX_SUBJECT_DISTANCE);
  const lead = folded.slice(earliest, verbStart);
  const sentenceStart = earliest + lead.search(/[^。!?;]*$/);
  // The country that opens the chain is a name too, but stands after the verb.
  const afterLast = inBlock[chainIndex - 1]?.mention.start >= verbStart ? chainIndex - 1 : chainIndex;
  let first = afterLast;
  while (first > 0 && inBlock[first - 1].mention.start >= sentenceStart) first--;
  // "位于A市的X" places X, as the end of the chain.
  const last = lastOf(inBlock[chainIndex]);
  const isAttributive = folded[last.mention.start - 1] === '的' && last.options.length === 0;
  if (first === afterLast) {
    const subject = folded.slice(sentenceStart, verbStart);
    if (isAttributive || !/^ ?(?:它|该.{1,2}|景区)?$/.test(subject)) return undefined;
    // A second sentence goes on about whatever the first one defined.
    if (sentenceStart > MAX_OPENING_LENGTH || (sentenceStart > 0 && folded.indexOf('。') !== sentenceStart - 1))
      return undefined;
    if (sentenceStart === 0) return null;
    const opener = afterLast > 0 && inBlock[0].mention.start === 0 ? lastOf(inBlock[0]) : null;
    if (opener !== null) return /[,(是]/.test(folded[opener.mention.end]) ? opener : undefined;
    return /^(?:是|.\([a-z])/i.test(folded) ? null : undefined;
  }
  const nearest = inBlock[afterLast - 1];
  const gap = folded.slice(nearest.mention.end, verbStart);
  if (/^[”」》 ]?(?:\([^)]*\))?(?:风?景区|遗址|,?是|就|则|也|主要)?$/.test(gap)) return nearest;
  const opens = inBlock[first].mention.start - sentenceStart <= 2;
  return opens && !isAttributive && /,.?$/.test(gap) ? lastOf(inBlock[first]) : undefined;
}

/** The site's own address in a footer follows the last name of the page, but far from it in the tree. */
function areOneEntry(name: TextBlock, address: TextBlock): boolean {
  let around = name.node;
  for (let steps = 0; steps < MAX_ENTRY_DEPTH && around.parent !== null && around.end < address.node.start; steps++) {
    around = around.parent;
  }
  return (
    around.end >= address.node.start &&
    name.zone !== 'chrome' &&
    address.zone !== 'chrome' &&
    !/版权|ICP|Copyright/i.test(address.folded)
  );
}

function entryAbove(
  blocks: readonly TextBlock[],
  occurrences: readonly Occurrence[][],
  addressIndex: number,
): Occurrence | null | undefined {
  for (let at = addressIndex - 1; at >= Math.max(0, addressIndex - MAX_ENTRY_BLOCKS); at--) {
    const last = occurrences[at].at(-1);
    if (last === undefined) continue;
    if (!areOneEntry(blocks[at], blocks[addressIndex])) return undefined;
    return 2 * (last.mention.end - occurrences[at][0].mention.start) > blocks[at].text.length ? last : undefined;
  }
  return undefined;
}
