import type { Claim } from '../domain/claim.js';
import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { readerClaims } from '../extract/reader-claims.js';
import { DROPPED_LABELS, type FilterVerdict, isDropped, loadFilter, type PageFilter } from '../graph/filter/filter.js';
import { loadReader, type PageReader } from '../graph/reader/reader.js';
import type { Page } from '../page/page.js';
import { roleOfKey } from '../rules/roles.js';
import type { Settings } from '../settings/settings.js';

/** The stages of a run that the user's own models add. */
interface LearntStages {
  /** Empty without models. */
  version: string;
  /** Null without a filter. */
  judge(page: Page): FilterVerdict | null;
  claims(page: Page, gazetteer: GazetteerView): Claim[];
}

export function loadLearntStages({ filterModel, readerModel }: Settings): LearntStages {
  const filter = filterModel === null ? null : checkFilterForCrawls(loadFilter(filterModel));
  const reader = readerModel === null ? null : checkReaderForClaims(loadReader(readerModel));
  return {
    version: [filter && `filter-${filter.version}`, reader && `reader-${reader.version}`].filter(Boolean).join('+'),
    judge: (page) => filter?.judge(page) ?? null,
    claims: (page, gazetteer) => (reader === null ? [] : readerClaims(reader, page, gazetteer)),
  };
}

export function checkFilterForCrawls(filter: PageFilter): PageFilter {
  if (filter.labels.some(isDropped) && !filter.labels.every(isDropped)) return filter;
  throw new ToposcoutError(
    'invalid',
    `The filter cannot tell which pages to drop, as its labels are ${filter.labels.join(', ')}. ` +
      `Train it with the unwanted pages, and only those, labelled ${DROPPED_LABELS.join(' or ')}.`,
  );
}

export function checkReaderForClaims(reader: PageReader): PageReader {
  if (reader.keys.some((key) => roleOfKey(key) === 'name')) return reader;
  throw new ToposcoutError(
    'invalid',
    `The reader can make no claims, as its fields are ${reader.keys.join(', ')}. Train it with a field called "name".`,
  );
}
