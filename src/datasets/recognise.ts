import type { Page } from '../page/page.js';
import type { DatasetCues } from './cues.js';
import type { Markup } from './markup.js';
import type { PageParts } from './page-parts.js';

export interface Recognition {
  isDataset: boolean;
  confidence: number;
  /** The cues that counted, for a person. */
  why: string;
}

/** The points that a page needs. No cue but markup is enough alone. */
const THRESHOLD = 3;
const POINTS_PER_SECTION = 0.75;
const MAX_SECTIONS = 4;
const OPENING_LENGTH = 5_000;
/** More files, or more things marked as data sets, make a catalogue. */
const MAX_FILES = 30;
const MAX_MARKED = 4;

const OTHER_TYPES = new Set(
  'scholarlyarticle blogposting blog newsarticle softwaresourcecode softwareapplication software product jobposting searchresultspage'.split(
    ' ',
  ),
);
/** A path that goes on after the word, as a catalogue's own does not. */
export const DATASET_PATH = /\/(?:data-?sets?|data-?details?|dataverse)[/.][^/]/i;

/** Tells a data set's own page from catalogues, articles and the rest, by markup and cues, with no training. */
export function recognise(page: Page, markup: Markup, parts: PageParts, cues: DatasetCues): Recognition {
  const { headline, files, documentCount, sections } = parts;
  const url = page.url.startsWith('http') ? URL.parse(page.url) : null;
  const markedCount = markup.types.filter((type) => type === 'dataset').length;
  const isMarked = markedCount > 0 && markedCount <= MAX_MARKED;
  const saysSo = cues.occursIn('title', headline) || /[-|] ?data ?set ?(?:[-|]|$)/i.test(page.title);
  const opening = page.blocks
    .flatMap(({ zone, text }) => (zone === 'chrome' ? [] : text))
    .join(' ')
    .slice(0, OPENING_LENGTH);
  const hasData = files.some(({ isPacked }) => !isPacked);

  const found: [applies: boolean, points: number, text: string][] = [
    [isMarked, 4, 'marked up as a data set'],
    [saysSo, 2, 'its title names a data set'],
    [!saysSo && cues.occursIn('hint', headline), 1, 'its title speaks of data'],
    [DATASET_PATH.test(url?.pathname ?? ''), 1.5, 'its address names a data set'],
    [cues.occursIn('self', opening), 1.25, 'speaks of itself as a data set'],
    [hasData, 2, 'links to data files'],
    [!hasData && files.length > 0, 1, 'links to packed files'],
    [sections.size > 0, POINTS_PER_SECTION * Math.min(MAX_SECTIONS, sections.size), "has a data set's headings"],
    [markedCount > MAX_MARKED, -2, 'lists many data sets'],
    [markedCount === 0 && markup.types.some((type) => OTHER_TYPES.has(type)), -3, 'marked up as something else'],
    [!isMarked && cues.occursIn('against', headline), -2, 'its title is that of a list, an article or a guide'],
    [!isMarked && sections.size < 2 && files.length > MAX_FILES, -2, 'lists many files'],
    [!isMarked && hasData && documentCount > 2 * files.length, -1, 'links mostly to documents'],
    [url?.pathname === '/' && url.search === '', -1.5, "a site's front page"],
  ];
  const counted = found.filter(([applies]) => applies);
  const points = counted.reduce((sum, [, points]) => sum + points, 0);
  return {
    isDataset: points >= THRESHOLD,
    confidence: 1 / (1 + Math.exp(THRESHOLD - points)),
    why: counted.map(([, , text]) => text).join('; ') || 'no sign of a data set',
  };
}
