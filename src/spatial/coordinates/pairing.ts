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
const MAX_OPENING_LENGTH = 50;

/** The name of each point: by its own markup, by its sentence, by the tree, or else the page's subject. */
export function pairWithNames(
  page: Page,
  points: readonly FoundPoint[],
  mentions: readonly (readonly Mention[])[],
  subject: string | null,
  fits: (label: Label, point: FoundPoint) => boolean,
): Map<FoundPoint, Label> {
  const { blocks, tree } = page;
  const paired = new Map<FoundPoint, Label>();
  const inTree: FoundPoint[] = [];
  const pageWide: FoundPoint[] = [];
  for (const point of points) {
    const label = ownLabels(point, page, mentions).find((own) => fits(own, point));
    if (label !== undefined) paired.set(point, label);
    else if (point.name !== undefined && point.form !== 'map-link' && point.form !== 'attribute') continue;
    else if (PAGE_WIDE_FORMS.has(point.form) && !isInEntry(point.node)) pageWide.push(point);
    else inTree.push(point);
  }
  if (inTree.length > 0) {
    const labels = blocks.flatMap((block, at) =>
      block.zone === 'title' && page.format === 'html' ? [] : (labelIn(blocks, at, mentions[at] ?? []) ?? []),
    );
    for (const point of inTree) labels.push(...labelOpening(point, page));
    const found = associate(
      tree,
      inTree,
      labels,
      (label, point) => (label.isTagged || !isInSentence(point, page)) && fits(label, point),
    );
    for (const point of inTree) {
      const label = found.labels.get(point);
      const isOwn = found.listed.has(point) && !isInSentence(point, page);
      if (label !== undefined && (isOwn || subject === null || label.standing >= PLAIN)) paired.set(point, label);
      else if (!isOwn) pageWide.push(point);
    }
  }
  if (subject === null) return paired;
  const label: Label = { name: subject, type: null, standing: IN_PASSING, isTagged: true };
  for (const point of ofOnePlace(pageWide, paired.size > 0)) if (fits(label, point)) paired.set(point, label);
  return paired;
}

function ownLabels({ name, inText }: FoundPoint, { blocks }: Page, mentions: readonly (readonly Mention[])[]): Label[] {
  if (inText !== undefined) {
    return namesBefore(blocks[inText.blockIndex], inText.blockIndex, mentions[inText.blockIndex] ?? [], inText.start);
  }
  const own = name === undefined ? null : asName(name);
  return own === null ? [] : [{ name: own, type: null, standing: TITLE, isTagged: false }];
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
  return text.length - (inText.end - inText.start) > MAX_FIELD_WORDS_LENGTH && text.includes('。');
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
