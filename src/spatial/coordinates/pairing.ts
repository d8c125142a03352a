import type { Mention } from '../../domain/mention.js';
import type { Page } from '../../page/page.js';
import type { PageNode } from '../../page/tree.js';
import { associate } from './association.js';
import { asName } from './entry-name.js';
import type { FoundPoint } from './found-point.js';
import { IN_PASSING, type Label, labelIn, PLAIN, type PlacedLabel, TITLE } from './labels.js';
import { namesBefore } from './sentence-names.js';

/** These describe the page as a whole, wherever in it they stand. */
const PAGE_WIDE_FORMS = new Set(['script', 'json-ld', 'meta']);
/** A block with more words than this around its coordinates is a sentence, not a field. */
const MAX_FIELD_WORDS_LENGTH = 20;
const MAX_LINE_LENGTH = 200;
const MAX_OPENING_LENGTH = 50;
/** A name farther from a lone point than this, and no title, gives way to the page's subject. */
const MAX_NODES_TO_NAME = 12;
const MAX_HEADING_LENGTH = 20;
const MAX_BLOCKS_TO_NAME = 30;

/** The name of each point: by its own markup, by its sentence, by the tree, or else the page's subject. */
export function pairWithNames(
  page: Page,
  points: readonly FoundPoint[],
  mentions: readonly (readonly Mention[])[],
  subject: string | null,
  fits: (label: Label, point: FoundPoint) => boolean,
): Map<FoundPoint, Label> {
  const paired = new Map<FoundPoint, Label>();
  const inTree: FoundPoint[] = [];
  const pageWide: FoundPoint[] = [];
  for (const point of points) {
    const label = ownLabels(point, page, mentions, subject).find((own) => fits(own, point));
    if (label !== undefined) paired.set(point, label);
    else if (point.name !== undefined && point.form !== 'map-link' && point.form !== 'attribute') continue;
    else if (PAGE_WIDE_FORMS.has(point.form) && !isInEntry(point.node)) pageWide.push(point);
    else inTree.push(point);
  }
  if (inTree.length > 0) {
    const labels = labelsNear(inTree, page, mentions);
    for (const point of inTree) labels.push(...labelOpening(point, page));
    const found = associate(
      page.tree,
      inTree,
      labels,
      (label, point) => (label.isTagged || !isInSentence(point, page)) && fits(label, point),
    );
    for (const point of inTree) {
      const label = found.labels.get(point);
      const isOwn = found.listed.has(point) && !isInSentence(point, page);
      if (label !== undefined && (isOwn || subject === null || outranksSubject(label, point, page)))
        paired.set(point, label);
      else if (!isOwn) pageWide.push(point);
    }
  }
  const isMarked = pageWide.some(({ inText, isViewCentre }) => inText === undefined && !isViewCentre);
  const name = subject ?? (isMarked ? headingOf(page) : null);
  if (name === null) return paired;
  const label: Label = { name, type: null, standing: IN_PASSING, isTagged: true };
  for (const point of ofOnePlace(pageWide, paired.size > 0)) if (fits(label, point)) paired.set(point, label);
  return paired;
}

function ownLabels(
  { name, inText, form }: FoundPoint,
  { blocks }: Page,
  mentions: readonly (readonly Mention[])[],
  subject: string | null,
): Label[] {
  // A script's `title` is often the page's, with the site's name attached.
  const isPageTitle = form === 'script' && subject !== null && name?.includes(subject) && /[_|—]| - /.test(name);
  const own = isPageTitle ? subject : asName(name ?? '');
  if (own !== null) return [{ name: own, type: null, standing: TITLE, isTagged: false }];
  if (inText === undefined) return [];
  return namesBefore(blocks[inText.blockIndex], inText.blockIndex, mentions[inText.blockIndex] ?? [], inText.start);
}

function outranksSubject({ standing, blockIndex = 0 }: Label, { node }: FoundPoint, { blocks }: Page): boolean {
  const nodesApart = Math.abs(blocks[blockIndex].pieces[0].node.start - node.start);
  return standing === TITLE || (standing >= PLAIN && nodesApart <= MAX_NODES_TO_NAME);
}

/** The main heading of a page about a shop or an estate whose name the tagger does not know. */
function headingOf({ blocks, title }: Page): string | null {
  const text = blocks.find(({ node }) => node.tag === 'h1')?.text ?? '';
  return text.length <= MAX_HEADING_LENGTH && title.includes(text) && !/[\s：:！？“]/.test(text) ? asName(text) : null;
}

/** The names offered by the blocks that are near enough to some point to be paired with it. */
function labelsNear(
  points: readonly FoundPoint[],
  { blocks, format }: Page,
  mentions: readonly (readonly Mention[])[],
): PlacedLabel[] {
  const labels: PlacedLabel[] = [];
  let beside = 0;
  let unread = 0;
  for (const start of points.map(({ node }) => node.start).sort((a, b) => a - b)) {
    while (beside < blocks.length && blocks[beside].pieces[0].node.start < start) beside++;
    unread = Math.max(unread, beside - MAX_BLOCKS_TO_NAME);
    for (; unread < Math.min(blocks.length, beside + MAX_BLOCKS_TO_NAME); unread++) {
      const isPageTitle = blocks[unread].zone === 'title' && format === 'html';
      const label = isPageTitle ? null : labelIn(blocks, unread, mentions[unread] ?? []);
      if (label !== null) labels.push(label);
    }
  }
  return labels;
}

/** What opens the point's line, as in 半日闲：东经…. */
function labelOpening({ inText, node }: FoundPoint, { blocks }: Page): PlacedLabel[] {
  if (inText === undefined || inText.start > MAX_OPENING_LENGTH) return [];
  const { text, folded } = blocks[inText.blockIndex];
  const length = folded
    .slice(0, inText.start)
    .search(/[ ,:(]*(?:的?(?:地理|中心|百度|高德|GPS)?(?:坐标|经纬度|位置)[为是]?)?[ ,:(]*$/);
  const name = /:|位于|地处/.test(folded.slice(0, length)) ? null : asName(text.slice(0, length));
  return name === null
    ? []
    : [{ label: { name, type: null, blockIndex: inText.blockIndex, standing: PLAIN, isTagged: false }, node }];
}

function isInEntry({ parent }: PageNode): boolean {
  return parent !== null && /^(?:li|td|dd|article)$/.test(parent.tag);
}

function isInSentence({ inText }: FoundPoint, { blocks }: Page): boolean {
  if (inText === undefined) return false;
  const { text } = blocks[inText.blockIndex];
  return (
    text.length - (inText.end - inText.start) > MAX_FIELD_WORDS_LENGTH &&
    (text.length > MAX_LINE_LENGTH || text.includes('。'))
  );
}

/** Nameless points are the subject's only if they agree. A map's view counts where the page marks nothing. */
function ofOnePlace(points: readonly FoundPoint[], hasOthers: boolean): FoundPoint[] {
  const stated = points.filter(({ inText }) => inText !== undefined);
  const markers = points.filter(({ inText, isViewCentre }) => inText === undefined && !isViewCentre);
  const drawn = markers.length > 0 || hasOthers ? markers : points.filter(({ isViewCentre }) => isViewCentre);
  const agree = (group: FoundPoint[]): boolean =>
    group.every(({ lon, lat }) => Math.hypot(lon - group[0].lon, lat - group[0].lat) < 0.02);
  const exact = stated.filter(({ range }) => range === undefined);
  return [...stated.filter(({ range }) => range !== undefined), ...[exact, drawn].filter(agree).flat()];
}
