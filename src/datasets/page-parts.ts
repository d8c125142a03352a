import type { TextBlock } from '../page/blocks.js';
import { linksOf } from '../page/links.js';
import type { Page } from '../page/page.js';
import type { DatasetCues } from './cues.js';
import { addTo } from './markup.js';
import type { Download, Statements } from './profile.js';

const MAX_LABEL_LENGTH = 40;
const MAX_ANCHOR_LENGTH = 200;
/** A file's ending in an address or a link's text, or a format that the text names: `?file=a.csv`, `Table (XLSX, 2 MB)`. */
const ENDING_IN_URL = /\.([a-z\d]{2,7})(?=$|[?&;/])/g;
const ENDING_IN_ANCHOR = /(?:\.|\(|^|download )([a-z\d]{2,7})(?=$|[ ,)])/g;
/** Repositories offer every record's description as JSON, whatever the record is. */
const CITATION_EXPORT = /\/export\/[a-z]*json|[?&]exporter=/;

/** What a person sees on a page that bears on data sets. */
export interface PageParts {
  /** The main heading, else the title without the site's name. */
  headline: string;
  /** Links to data, packed or not. */
  files: (Download & { isPacked: boolean })[];
  documentCount: number;
  /** The headings and labels that pages of data sets have. */
  sections: Set<string>;
  labelled: Statements;
}

export function partsOf(page: Page, cues: DatasetCues): PageParts {
  const blocks = page.blocks.filter(({ zone }) => zone !== 'title');
  const parts: PageParts = {
    headline: headlineOf(page),
    files: [],
    documentCount: 0,
    sections: new Set(),
    labelled: {},
  };
  for (const [at, { text, folded, zone }] of blocks.entries()) {
    const colon = folded.indexOf(':');
    const label = colon < 0 ? folded : folded.slice(0, colon);
    if (label.length > MAX_LABEL_LENGTH) continue;
    // Portals keep a data set's facts in a sidebar, but a menu's entry is never a label.
    if (zone === 'chrome' && isLink(blocks[at])) continue;
    if (cues.isSection(label)) parts.sections.add(label.trim().toLowerCase());
    const beside = colon < 0 ? '' : text.slice(colon + 1).trim();
    if (beside !== '') addTo(parts.labelled, cues.fieldOf(label), separated(blocks[at], colon + 1));
    else if (!isLink(blocks[at]) && isValue(blocks[at + 1], cues)) {
      addTo(parts.labelled, cues.fieldOf(label), separated(blocks[at + 1], 0));
    }
  }

  const seen = new Set<string>();
  for (const { url, anchor } of linksOf(page.tree, page.url)) {
    const path = url.slice(url.indexOf('/', 'https://'.length)).toLowerCase();
    const named = anchor.slice(0, MAX_ANCHOR_LENGTH).toLowerCase();
    const endings = [...path.matchAll(ENDING_IN_URL), ...named.matchAll(ENDING_IN_ANCHOR)].map(([, ending]) => ending);
    const ending = endings.find((ending) => cues.kindOfFile(ending) !== null);
    if (ending === undefined || seen.has(url) || CITATION_EXPORT.test(path)) continue;
    seen.add(url);
    const kind = cues.kindOfFile(ending);
    if (kind === 'document-file') parts.documentCount++;
    else parts.files.push({ url, format: ending.toUpperCase(), isPacked: kind === 'packed-file' });
  }
  return parts;
}

function isLink({ pieces }: TextBlock): boolean {
  return pieces[0].node.parent?.tag === 'a';
}

/** What follows a column's head is the next head. */
function isValue(block: TextBlock | undefined, cues: DatasetCues): boolean {
  if (block === undefined || block.node.tag === 'th' || block.zone === 'heading') return false;
  return block.text.length > MAX_LABEL_LENGTH || (cues.fieldOf(block.text) === null && !block.folded.endsWith(':'));
}

/** A block's text from an offset, with a line break after each link, so that a row of tags stays apart. */
function separated({ text, pieces }: TextBlock, start: number): string {
  return pieces
    .map(({ node, offset }, at) => {
      const piece = text.slice(Math.max(start, offset), Math.max(start, pieces[at + 1]?.offset ?? text.length));
      return node.parent?.tag === 'a' ? `${piece}\n` : piece;
    })
    .join('');
}

function headlineOf({ title, blocks }: Page): string {
  const [ownTitle] = title.split(/ [-|–—] |[|_｜]|(?<=\p{sc=Han})-+(?=\p{sc=Han})/u);
  const headings = blocks.filter(({ node, zone }) => zone === 'heading' && /^h[12]$/.test(node.tag));
  const agrees = ({ text }: TextBlock): boolean =>
    text.includes(ownTitle.trim()) || (text.length > 10 && title.startsWith(text));
  return (title === '' ? headings[0] : headings.find(agrees))?.text.slice(0, 500) ?? ownTitle.trim();
}
