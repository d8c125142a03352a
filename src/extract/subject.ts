import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention, Span } from '../domain/mention.js';
import { placeTypeOf } from '../ner/place-type.js';
import type { TextBlock } from '../page/blocks.js';
import type { Page } from '../page/page.js';
import { looksLikeName, mentionAt } from '../spatial/relations/recover-names.js';
import { foldText } from '../text/fold.js';
import type { Labels } from './labels.js';

/** A name and the block in which it stands. */
export interface PlacedMention {
  mention: Mention;
  blockIndex: number;
}

const TITLE_SEPARATORS = /[_|–—:,»>·~@]|-+(?![\da-z])|(?<![\da-z])-+| (?![a-z\d])/i;
const MAX_TITLE_PARTS = 4;
/** A page with more named headings or street addresses than this is a list. */
const MAX_ENTRIES = 12;
/** What follows a name that a sentence goes on to locate. */
const PLACING = /^(?:\([^()]*\))?(?:,?[^,。]?[称名][^,。]*)?,?(?:是[^,。]{0,4})?(?:位于|地处|[坐座]落)/;
const INTRODUCES = /(?:简介|概况|介绍|基本情况)$/;
/** A name that the tagger does not know needs a page with hardly any other entries. */
const MAX_ENTRIES_BESIDE_UNTAGGED = 3;
const MAX_BLOCKS_TO_TEXT = 5;
/** An address that only a place has: 县城北6公里. */
const OFFSET = /^[^。]{2,40}[东西南北][侧面方]?向?约?[\d.]+(?:米|公里|千米)/;
const MAX_PLACING_DISTANCE = 150;
const SUBJECT_CONFIDENCE = 0.85;

/**
 * The place that the page is about: a part of its title that is one name once the site's name and words such as
 * 旅游攻略 are gone, and that the page's own text also uses. A headline has none.
 */
export function subjectOf(
  page: Page,
  mentions: readonly (readonly Mention[])[],
  labels: Labels,
  gazetteer: GazetteerView,
): PlacedMention | null {
  const written = foldText(page.title)
    .replace(/\([^()]*\)|\[[^[\]]*\]|^【[^【】]*】(?=[^_|-])/g, '')
    .split(TITLE_SEPARATORS)
    .map((part) => part.replace(/[【】《》“”"]/g, '').trim())
    .filter((part) => part !== '');
  const parts = written.map((part) => withoutFluff(part, labels)).filter((part) => part !== '');
  const isName = (part: string): boolean =>
    part.length > 1 && labels.roleOf(part) !== 'own' && (looksLikeName(part) || isLargeDivision(part, gazetteer));
  for (const [position, part] of parts.slice(0, MAX_TITLE_PARTS).entries()) {
    if (!isName(part)) continue;
    const found = useOf(part, page.blocks, mentions, gazetteer);
    // A later part is mostly the site, a channel or a keyword, unless it is the page's heading too.
    if (found !== null && (position === 0 || isMainHeading(page.blocks[found.blockIndex], part, parts[0], page)))
      return found;
  }
  const opening = openingHeading(page.blocks);
  if (opening !== null && isName(opening) && placeTypeOf(opening) !== null)
    return useOf(opening, page.blocks, mentions, gazetteer);
  // Many sites title a page by its channel, and say what it is about only in a heading such as 河畔镇简介.
  const heading = page.blocks.find(({ node, folded }) => node.tag === 'h1' && INTRODUCES.test(folded));
  const introduced = heading?.folded.replace(INTRODUCES, '') ?? '';
  const isOwnPage = written.some((part) => labels.roleOf(part) === 'own');
  const site = isOwnPage ? parts.findLast(isName) : undefined;
  for (const name of [introduced, site ?? '']) {
    const found = isName(name) ? taggedUseOf(name, page.blocks, mentions) : null;
    if (found !== null) return found;
  }
  return null;
}

/** The main heading, if the text just below goes on to define it. */
function openingHeading(blocks: readonly TextBlock[]): string | null {
  const at = blocks.findIndex(({ node }) => node.tag === 'h1');
  const name = blocks[at]?.folded ?? '';
  return at >= 0 && blocks.slice(at + 1, at + 1 + MAX_BLOCKS_TO_TEXT).some((block) => defines(block, name))
    ? name
    : null;
}

/** The paragraphs that open by defining the subject, where the tagger missed its name. */
export function untaggedOpenings(
  subject: PlacedMention | null,
  blocks: readonly TextBlock[],
  mentions: readonly (readonly Mention[])[],
): PlacedMention[] {
  if (subject === null) return [];
  const name = foldText(subject.mention.name);
  const openings: PlacedMention[] = [];
  for (const [blockIndex, block] of blocks.entries()) {
    if (!defines(block, name) || mentions[blockIndex][0]?.start < name.length) continue;
    openings.push({ mention: mentionAt(block.text, { start: 0, end: name.length }, SUBJECT_CONFIDENCE), blockIndex });
  }
  return openings;
}

function defines({ folded }: TextBlock, name: string): boolean {
  return folded.startsWith(name) && /^(?:[,(是]|位于|地处|隶属)/.test(folded.slice(name.length, name.length + 2));
}

/** Whether some sentence says where a name lies, which shows it to be a place's whatever its ending. */
export function isPlacedIn(blocks: readonly TextBlock[], name: string): boolean {
  return blocks.some(
    ({ folded }) => folded.startsWith(name) && PLACING.test(folded.slice(name.length, MAX_PLACING_DISTANCE)),
  );
}

/** The first use of a name that the tagger bears out, in the page's text if there is one. */
function taggedUseOf(
  name: string,
  blocks: readonly TextBlock[],
  mentions: readonly (readonly Mention[])[],
): PlacedMention | null {
  const uses = blocks.flatMap(({ text, folded }, blockIndex) => {
    const start = folded.indexOf(name);
    const span = { start, end: start + name.length };
    return start >= 0 && isCovered(span, mentions[blockIndex])
      ? { mention: mentionAt(text, span, SUBJECT_CONFIDENCE), blockIndex }
      : [];
  });
  return uses.find(({ blockIndex }) => !['title', 'chrome'].includes(blocks[blockIndex].zone)) ?? uses[0] ?? null;
}

function withoutFluff(part: string, labels: Labels): string {
  const word = labels.fluff.find((fluff) => part.endsWith(fluff));
  return word === undefined || part.length > 40 ? part : withoutFluff(part.slice(0, -word.length), labels);
}

function isMainHeading(block: TextBlock, part: string, firstPart: string, { blocks }: Page): boolean {
  const headings = blocks.filter(({ node }) => node.tag === 'h1' || node.tag === 'h2');
  return (
    block.folded === part && headings.includes(block) && !headings.some(({ folded }) => folded.includes(firstPart))
  );
}

/** Where the page's text uses the name, if the uses show it to be a place's. */
function useOf(
  name: string,
  blocks: readonly TextBlock[],
  mentions: readonly (readonly Mention[])[],
  gazetteer: GazetteerView,
): PlacedMention | null {
  let best: PlacedMention | null = null;
  let isTagged = false;
  let isPlaced = false;
  let hasOwnLine = false;
  let sentenceCount = 0;
  let entryCount = 0;
  for (const [blockIndex, { text, folded, zone }] of blocks.entries()) {
    if (mentions[blockIndex].length > 0 && (zone === 'heading' || /\d号/.test(folded))) entryCount++;
    const start = zone === 'chrome' ? -1 : folded.indexOf(name);
    if (start < 0) continue;
    const span = { start, end: start + name.length };
    isTagged ||= isCovered(span, mentions[blockIndex]);
    if (zone === 'title') continue;
    isPlaced ||= PLACING.test(folded.slice(span.end, span.end + MAX_PLACING_DISTANCE));
    isPlaced ||= zone === 'heading' && folded === name && OFFSET.test(blocks[blockIndex + 1]?.folded ?? '');
    if (folded.includes('。')) sentenceCount++;
    hasOwnLine ||= folded === `【${name}】` || (zone === 'heading' && folded === name);
    if (best === null || (zone === 'heading' && folded === name && blocks[best.blockIndex].zone !== 'heading')) {
      best = { mention: mentionAt(text, span, SUBJECT_CONFIDENCE), blockIndex };
    }
  }
  if (best === null || isPlaced || isLargeDivision(name, gazetteer)) return best;
  if (best.mention.type === null) return null;
  // A list's title (某市亲子餐厅) looks like a name, but no sentence uses it.
  const isOwnLine = blocks[best.blockIndex].folded === name && entryCount <= MAX_ENTRIES;
  return (
    isTagged
      ? sentenceCount > 0 || isOwnLine
      : sentenceCount > 1 || (hasOwnLine && entryCount <= MAX_ENTRIES_BESIDE_UNTAGGED)
  )
    ? best
    : null;
}

/** Whether one name, or a chain of names, fills the span. */
function isCovered({ start, end }: Span, mentions: readonly Mention[]): boolean {
  let reached = start;
  for (const mention of mentions) if (mention.start === reached && reached < end) reached = mention.end;
  return reached === end;
}

/** Townships' short names are too often common words (太平, 和平) to show that a place is meant. */
export function isLargeDivision(name: string, gazetteer: GazetteerView): boolean {
  return gazetteer
    .placesNamed(name)
    .some(({ place: { level } }) => level === 'province' || level === 'prefecture' || level === 'county');
}
