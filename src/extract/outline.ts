import type { Mention } from '../domain/mention.js';
import type { TextBlock } from '../page/blocks.js';
import { NUMBERING } from '../spatial/relations/clauses.js';
import { looksLikeName, mentionAt } from '../spatial/relations/recover-names.js';
import type { Field } from './fields.js';
import type { Labels } from './labels.js';
import type { PlacedMention } from './subject.js';

/** The place that a block speaks of where it names none. */
export interface Topic extends PlacedMention {
  sureness: number;
}

export interface Outline {
  /** By block index. */
  topics: (Topic | null)[];
  inHistory: boolean[];
}

interface Section {
  level: number;
  topic: Topic | null;
  isHistory: boolean;
}

const MAX_CAPTION_LENGTH = 28;
/** A line that is only a name speaks for this many blocks after it. */
const ENTRY_REACH = 4;
const MAX_LEADING_PARAGRAPHS = 1;
const SURENESS = { row: 0.95, subject: 0.95, heading: 0.92, entry: 0.88, underOtherHeading: 0.8 };

const TRAILING = /(?:\[?编辑\]?|[:】 ]| ?[★☆]+|\([^()]{0,20}\))$/;
/** A paragraph that opens so is about the line above it. */
const OPENS_WITHOUT_SUBJECT = /^(?:位于|地处|[坐座]落[于在]|[又亦也俗古旧原本别][称名]|[东西南北]起)/;
const OPENS_WITH_ADDRESS = /^(?:地址|位置):|^[^,。:]{2,8}[省市县][^,。:]{0,20}[东西南北]约?[\d.]+(?:米|公里|千米)/;
/** Between a town and its sight in a caption: 天水·玉泉观. */
const CAPTION_GAP = /^[·•]?$/;

/** Follows headings, entry titles and table rows down the page. */
export function outlineOf(
  blocks: readonly TextBlock[],
  mentions: readonly (readonly Mention[])[],
  fields: ReadonlyMap<number, Field>,
  subject: PlacedMention | null,
  labels: Labels,
): Outline {
  const outline: Outline = { topics: [], inHistory: [] };
  const sections: Section[] = [
    { level: 0, topic: subject && { ...subject, sureness: SURENESS.subject }, isHistory: false },
  ];
  let entry: Topic | null = null;
  /** Since the last heading or entry title. */
  let paragraphCount = 0;
  const named = (blockIndex: number, sureness: number): Topic | null => {
    const mention = wholeName(blocks[blockIndex], mentions[blockIndex], blocks[blockIndex + 1]);
    return mention && { mention, blockIndex, sureness };
  };

  for (const [index, block] of blocks.entries()) {
    const field = fields.get(index);
    if (block.zone === 'heading') {
      const level = Number(block.node.tag[1]) || 6;
      while ((sections.at(-1) as Section).level >= level) sections.pop();
      sections.push(
        sectionUnder(sections.at(-1) as Section, level, block, named(index, SURENESS.heading), subject, labels),
      );
      entry = null;
      paragraphCount = 0;
    } else if (
      entry !== null &&
      (index - entry.blockIndex > ENTRY_REACH || !inOneCard(blocks[entry.blockIndex], block))
    ) {
      entry = null;
    }
    const section = sections.at(-1) as Section;
    outline.inHistory.push(section.isHistory);
    // A paragraph that opens with 位于 after other paragraphs starts a new entry, whose title we could not read.
    const isOrphan =
      OPENS_WITHOUT_SUBJECT.test(block.folded) &&
      entry?.blockIndex !== index - 1 &&
      (paragraphCount > (entry ? 0 : MAX_LEADING_PARAGRAPHS) || isUnreadTitle(blocks[index - 1], labels));
    if (block.folded.includes('。')) paragraphCount++;
    outline.topics.push(field ? section.topic : isOrphan ? null : (entry ?? section.topic));
    if (block.zone === 'heading' || block.zone === 'chrome' || block.zone === 'title' || field) continue;
    // The value of a field that we do not know (机场: …) is no entry's title.
    if (block.node.tag !== 'dd') entry = named(index, SURENESS.entry) ?? entry;
    if (entry?.blockIndex === index) paragraphCount = 0;
  }
  for (const [index, { nameBlock }] of fields) {
    if (nameBlock === null) continue;
    const mention = mentions[nameBlock].at(-1);
    outline.topics[index] = mention ? { mention, blockIndex: nameBlock, sureness: SURENESS.row } : null;
  }
  return outline;
}

function sectionUnder(
  outer: Section,
  level: number,
  heading: TextBlock,
  own: Topic | null,
  subject: PlacedMention | null,
  labels: Labels,
): Section {
  // Encyclopaedias put the subject before each heading, for search engines: 敦煌历史沿革.
  const prefix = subject && heading.text.startsWith(subject.mention.name) ? subject.mention.name.length : 0;
  const role = labels.roleOf(heading.folded.slice(prefix));
  const isHistory = role === 'history' || (outer.isHistory && role === null);
  if (role !== null || outer.topic === null) return { level, topic: role === null ? own : outer.topic, isHistory };
  const sureness = prefix === heading.text.length ? outer.topic.sureness : SURENESS.underOtherHeading;
  return { level, topic: own ?? { ...outer.topic, sureness: Math.min(sureness, outer.topic.sureness) }, isHistory };
}

function isUnreadTitle(line: TextBlock | undefined, labels: Labels): boolean {
  return line?.zone === 'body' && /^\p{Script=Han}{3,16}$/u.test(line.folded) && labels.roleOf(line.folded) === null;
}

/** A name in a table row or list item says nothing of the next one. */
function inOneCard(title: TextBlock, block: TextBlock): boolean {
  let node = title.node;
  for (let depth = 0; depth < 3 && node.parent !== null; depth++, node = node.parent) {
    if (node.tag === 'tr' || node.tag === 'li') return block.node.start <= node.end && block.node.start >= node.start;
  }
  return true;
}

/** The name that a short line consists of, apart from its number. */
function wholeName(
  { text, folded, zone }: TextBlock,
  mentions: readonly Mention[],
  next: TextBlock | undefined,
): Mention | null {
  if (text.length > MAX_CAPTION_LENGTH) return null;
  const isIntroduced =
    next !== undefined &&
    (OPENS_WITHOUT_SUBJECT.test(next.folded) ||
      next.folded[0] === '距' ||
      (zone === 'heading' && OPENS_WITH_ADDRESS.test(next.folded)));
  if (mentions.length === 0 && !isIntroduced) return null;
  const start = NUMBERING.exec(folded)?.[0].length ?? 0;
  const end = TRAILING.exec(folded)?.index ?? folded.length;
  const last = mentions.findLast((mention) => mention.start < end);
  const isChain = mentions.every(
    (mention, at) =>
      mention.start >= end ||
      (mention.start >= start && CAPTION_GAP.test(folded.slice(mentions[at - 1]?.end ?? start, mention.start))),
  );
  if (last !== undefined && last.end >= end && isChain) return last;
  if (end - start < 2 || !looksLikeName(folded.slice(start, end))) return null;
  const whole = mentionAt(text, { start, end });
  return isIntroduced && (whole.type !== null || mentions.length > 0) ? whole : null;
}
