import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { PageFilter } from '../graph/filter/filter.js';
import type { PageReader } from '../graph/reader/reader.js';
import { loadTagger } from '../ner/tagger.js';
import type { Page } from '../page/page.js';
import { publishedDate } from '../page/published-date.js';
import type { Settings } from '../settings/settings.js';
import { DatasetCues } from './cues.js';
import { boxOf, downloadsOf } from './json-ld.js';
import { addTo, type Markup, markupOf } from './markup.js';
import { type PageParts, partsOf } from './page-parts.js';
import { coveredPlaces } from './places.js';
import { type DatasetProfile, type Download, type Statements, TEXT_FIELDS, type TextField } from './profile.js';
import { type Recognition, recognise } from './recognise.js';
import { dateIn, formatName, itemsOf, licenceName, plainText, webAddress } from './tidy.js';

const MAX_SUMMARY_LENGTH = 2_000;
const MAX_LINE_LENGTH = 300;
const MAX_DOWNLOADS = 100;
const MIN_PARAGRAPH_LENGTH = 60;
const MIN_READER_CONFIDENCE = 0.3;
const LICENCE_LINK =
  /creativecommons\.org\/(?:licenses|publicdomain)\/|opendatacommons\.org\/licenses\/|open-government-licence/;

interface DatasetModels {
  /** Decides in place of the cues. It keeps all labels but `other`. */
  filter?: PageFilter | null;
  /** Fills the fields that the page's markup leaves empty. */
  reader?: PageReader | null;
}

export interface Profiler {
  /** `profile` is null for a page that is no data set's. */
  examine(page: Page): Recognition & { profile: DatasetProfile | null };
}

export function createProfiler(
  settings: Pick<Settings, 'lexicons' | 'taggerModel'>,
  gazetteer: GazetteerView,
  { filter, reader }: DatasetModels = {},
): Profiler {
  const cues = new DatasetCues(settings.lexicons);
  const tagger = loadTagger(settings.taggerModel);
  if (reader && !reader.keys.some((key) => cues.fieldOf(key) !== null)) {
    const advice = `Train it with some of these: ${TEXT_FIELDS.join(', ')}.`;
    throw new ToposcoutError('invalid', `The reader knows no field of a data set. ${advice}`);
  }

  function profileOf(page: Page, markup: Markup, parts: PageParts, confidence: number): DatasetProfile {
    const read: Statements = {};
    for (const [key, field] of reader?.read(page) ?? []) {
      if (field.confidence >= MIN_READER_CONFIDENCE) addTo(read, cues.fieldOf(key), field.text);
    }
    const sources = [markup.stated, read, parts.labelled, markup.general];
    const textsOf = (field: TextField): string[] => sources.find((source) => source[field]?.length)?.[field] ?? [];
    const first = (
      field: TextField,
      tidy = (text: string): string | null => plainText(text, MAX_LINE_LENGTH),
    ): string | null => sources.flatMap((source) => source[field]?.slice(0, 3).map(tidy) ?? []).find(Boolean) ?? null;

    // Some sites give their own name, which ends every title of theirs, as each page's.
    const isOwn = (text: string): boolean => page.title.startsWith(text) || !page.title.endsWith(text);
    const ownTitle = markup.stated.title?.find(isOwn) ?? read.title?.[0] ?? parts.headline;
    const title =
      plainText(ownTitle, MAX_LINE_LENGTH).replace(/^Dataset(?:: ?| (?=[A-Z]))/, '') || first('title') || page.url;
    const summary = first('summary', (text) => plainText(text, MAX_SUMMARY_LENGTH)) ?? firstParagraph(page);
    const keywords = itemsOf(textsOf('keywords'));
    const licence = first('licence') ?? linkedLicence(page);
    const coverage = { stated: itemsOf(textsOf('coverage')), naming: [title, ...keywords], summary: summary ?? '' };
    return {
      url: page.url,
      title,
      summary,
      keywords,
      publisher: first('publisher'),
      publishedAt: first('published', dateIn) ?? publishedDate(page),
      updatedAt: first('updated', dateIn),
      period: first('period'),
      thumbnail: first('thumbnail', (address) => webAddress(address, page.url)),
      licence: licence && licenceName(licence),
      downloads: downloadsIn(page, markup, parts),
      places: coveredPlaces(coverage, tagger, gazetteer),
      bbox: markup.dataset && boxOf(markup.dataset),
      confidence: Math.round(confidence * 1000) / 1000,
    };
  }

  return {
    examine(page) {
      const markup = markupOf(page);
      const parts = partsOf(page, cues);
      const verdict = filter?.judge(page);
      const recognition = verdict
        ? { isDataset: verdict.keep, confidence: verdict.score, why: 'by the trained filter' }
        : recognise(page, markup, parts, cues);
      const profile = recognition.isDataset ? profileOf(page, markup, parts, recognition.confidence) : null;
      return { ...recognition, profile };
    },
  };
}

function firstParagraph({ blocks }: Page): string | null {
  const headline = blocks.findIndex(({ node }) => node.tag === 'h1');
  const found = blocks.find(
    ({ zone, text }, at) => at > headline && zone === 'body' && text.length >= MIN_PARAGRAPH_LENGTH,
  );
  return found?.text.slice(0, MAX_SUMMARY_LENGTH) ?? null;
}

function linkedLicence({ tree, url }: Page): string | null {
  const link = tree.find(({ attributes: { rel, href } }) => href && (rel === 'license' || LICENCE_LINK.test(href)));
  return link ? webAddress(link.attributes.href as string, url) : null;
}

function downloadsIn(page: Page, { dataset }: Markup, { files }: PageParts): Download[] {
  const downloads = new Map<string, Download>();
  for (const { url: address, format } of [...(dataset ? downloadsOf(dataset) : []), ...files]) {
    const url = webAddress(address, page.url);
    if (url !== null) downloads.set(url, { url, format: downloads.get(url)?.format ?? (format && formatName(format)) });
  }
  return [...downloads.values()].slice(0, MAX_DOWNLOADS);
}
