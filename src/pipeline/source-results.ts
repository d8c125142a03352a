import { type ReadOptions, readSources } from '../crawler/read-sources.js';
import { PageFailure } from '../domain/fetched-page.js';
import type { Page } from '../page/page.js';
import { readPage } from '../page/read.js';
import type { Settings } from '../settings/settings.js';

export type SourceResult<Result> = { source: string; result: Result } | { source: string; failure: PageFailure };

/** What `use` makes of each page of files, folders and URLs. A page that fails gives its failure instead. */
export async function* sourceResults<Result>(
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
