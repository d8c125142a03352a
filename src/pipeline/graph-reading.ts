import { type ReadOptions, readSources } from '../crawler/read-sources.js';
import { PageFailure } from '../domain/fetched-page.js';
import type { Classification, PageFilter } from '../graph/filter/filter.js';
import { readTogether } from '../graph/reader/agreement.js';
import type { PageOptions, PageReader, Reading } from '../graph/reader/reader.js';
import type { Page } from '../page/page.js';
import { readPage } from '../page/read.js';
import type { Settings } from '../settings/settings.js';

/** How many pages in a row are read side by side. */
const PAGES_READ_TOGETHER = 500;

export type SourceResult<Result> = { source: string; result: Result } | { source: string; failure: PageFailure };

export async function* mapSources<Result>(
  sources: readonly string[],
  settings: Settings,
  options: ReadOptions,
  use: (page: Page) => Result,
): AsyncGenerator<SourceResult<Result>> {
  for await (const item of readSources(sources, settings, options)) {
    try {
      yield 'failure' in item ? item : { source: item.source, result: use(readPage(item.page)) };
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
      yield { source: item.source, failure: error };
    }
  }
}

export function classifySources(
  filter: PageFilter,
  sources: readonly string[],
  settings: Settings,
  options: ReadOptions = {},
): AsyncGenerator<SourceResult<Classification>> {
  return mapSources(sources, settings, options, (page) => filter.classify(page));
}

/** With `alone`, no page's reading depends on the others. */
export async function* readFieldsOfSources(
  reader: PageReader,
  sources: readonly string[],
  settings: Settings,
  options: ReadOptions & { alone?: boolean } = {},
): AsyncGenerator<SourceResult<Reading>> {
  let batch: SourceResult<PageOptions>[] = [];
  const finish = (): SourceResult<Reading>[] => {
    const readings = readTogether(batch.map((item) => ('result' in item ? item.result : new Map())));
    return batch.map((item, at) => ('result' in item ? { source: item.source, result: readings[at] } : item));
  };
  for await (const item of mapSources(sources, settings, options, (page) => reader.optionsIn(page))) {
    if (batch.push(item) < (options.alone ? 1 : PAGES_READ_TOGETHER)) continue;
    yield* finish();
    batch = [];
  }
  yield* finish();
}
