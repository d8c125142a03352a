import type { ReadOptions } from '../crawler/read-sources.js';
import type { Classification, PageFilter } from '../graph/filter/filter.js';
import { readTogether } from '../graph/reader/agreement.js';
import type { PageOptions, PageReader, Reading } from '../graph/reader/reader.js';
import type { Settings } from '../settings/settings.js';
import { type SourceResult, sourceResults } from './source-results.js';

/** How many pages in a row are read side by side. */
const PAGES_READ_TOGETHER = 500;

export function classifySources(
  filter: PageFilter,
  sources: readonly string[],
  settings: Settings,
  options: ReadOptions = {},
): AsyncGenerator<SourceResult<Classification>> {
  return sourceResults(sources, settings, options, (page) => filter.classify(page));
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
  for await (const item of sourceResults(sources, settings, options, (page) => reader.optionsIn(page))) {
    if (batch.push(item) < (options.alone ? 1 : PAGES_READ_TOGETHER)) continue;
    yield* finish();
    batch = [];
  }
  yield* finish();
}
