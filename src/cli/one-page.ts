import { ToposcoutError } from '../domain/errors.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import type { Page } from '../page/page.js';
import type { Settings } from '../settings/settings.js';

/** The one page of a file or URL, as fetched and as parsed. */
export async function readOnePage(source: string, settings: Settings, encoding?: string): Promise<[FetchedPage, Page]> {
  const [{ readSources }, { readPage }] = await Promise.all([
    import('../crawler/read-sources.js'),
    import('../page/read.js'),
  ]);
  let found: [FetchedPage, Page] | null = null;
  try {
    for await (const item of readSources([source], settings, { encoding })) {
      if (found !== null) throw new PageFailure('many', 'it holds several pages');
      if ('failure' in item) throw item.failure;
      found = [item.page, readPage(item.page)];
    }
    if (found === null) throw new PageFailure('empty', 'it holds no page');
    return found;
  } catch (error) {
    if (!(error instanceof PageFailure)) throw error;
    throw new ToposcoutError('invalid', `Cannot read ${source}: ${error.message}. Give one HTML or XML page.`);
  }
}
