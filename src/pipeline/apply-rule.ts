import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { siteOf } from '../archive/store.js';
import { type ReadOptions, readSources } from '../crawler/read-sources.js';
import { PageFailure } from '../domain/fetched-page.js';
import { readPage } from '../page/read.js';
import { compileRule, type ReadRecord } from '../rules/apply.js';
import type { SiteRule } from '../rules/rule.js';
import type { Settings } from '../settings/settings.js';

export interface SourceRecords {
  source: string;
  records: ReadRecord[];
  nextUrls: string[];
  /** Why the page gave no records: it could not be read, or does not fit the rule. */
  problem: string | null;
}

interface ApplyOptions extends ReadOptions {
  /** How many next pages of lists to read after the sources. */
  maxNextPages?: number;
}

/** Reads files, folders and URLs with a rule, and stores nothing. */
export async function* applyRule(
  rule: SiteRule,
  sources: readonly string[],
  settings: Settings,
  { maxNextPages = 0, ...options }: ApplyOptions = {},
): AsyncGenerator<SourceRecords> {
  const read = compileRule(rule);
  // Next pages join the list while it is being read, so that one client keeps the pace for all of a site's pages.
  const queue = [...sources];
  const seen = new Set(sources);
  const queued = new Set(sources);
  for await (const item of readSources(queue, settings, options)) {
    const { source } = item;
    try {
      if ('failure' in item) throw item.failure;
      const { url } = item.page;
      const { records, nextUrls, problem } = read(readPage(item.page));
      seen.add(url);
      for (const next of nextUrls) {
        const isAsked = queued.has(source) && queue.length < sources.length + maxNextPages;
        if (!isAsked || seen.has(next) || !leadsOn(url, next)) continue;
        queue.push(next);
        queued.add(next);
        seen.add(next);
      }
      yield { source, records, nextUrls, problem };
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
      yield { source, records: [], nextUrls: [], problem: `The page cannot be read: ${error.message}.` };
    }
  }
}

/** A list goes on within its site; a saved one, within its folder. */
function leadsOn(url: string, next: string): boolean {
  if (!url.startsWith('file:')) return siteOf(next) === siteOf(url);
  const isBeside = next.startsWith(new URL('.', url).href) && !/%(?:2f|5c|00)/i.test(next);
  return isBeside && statSync(fileURLToPath(next), { throwIfNoEntry: false })?.isFile() === true;
}
