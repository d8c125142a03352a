import { statSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { siteOf } from '../archive/store.js';
import type { ReadOptions } from '../crawler/read-sources.js';
import { normaliseUrl } from '../crawler/urls.js';
import { compileRule, type ReadRecord } from '../rules/apply.js';
import type { SiteRule } from '../rules/rule.js';
import type { Settings } from '../settings/settings.js';
import { sourceResults } from './source-results.js';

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
  const seen = new Set(sources.map(addressOf));
  const queued = new Set(sources);
  for await (const item of sourceResults(queue, settings, options, (page) => ({ url: page.url, ...read(page) }))) {
    const { source } = item;
    if ('failure' in item) {
      yield { source, records: [], nextUrls: [], problem: `The page cannot be read: ${item.failure.message}.` };
      continue;
    }
    const { url, records, nextUrls, problem } = item.result;
    seen.add(url);
    for (const next of nextUrls) {
      const isAsked = queued.has(source) && queue.length < sources.length + maxNextPages;
      if (!isAsked || seen.has(addressOf(next)) || !leadsOn(url, next)) continue;
      queue.push(next);
      queued.add(next);
      seen.add(addressOf(next));
    }
    yield { source, records, nextUrls, problem };
  }
}

/** One spelling for a source and for a link to it. */
function addressOf(source: string): string {
  return source.startsWith('file:') ? source : (normaliseUrl(source) ?? pathToFileURL(source).href);
}

/** A list goes on within its site; a saved one, within its folder. */
function leadsOn(url: string, next: string): boolean {
  if (!url.startsWith('file:')) return siteOf(next) === siteOf(url);
  const isBeside = next.startsWith(new URL('.', url).href) && !/%(?:2f|5c|00)/i.test(next);
  return isBeside && statSync(fileURLToPath(next), { throwIfNoEntry: false })?.isFile() === true;
}
