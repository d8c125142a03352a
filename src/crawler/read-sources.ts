import { readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { tooLargeFailure } from '../net/reply.js';
import type { Settings } from '../settings/settings.js';
import { decodeText, detectEncoding } from '../text/decode.js';
import type { PoliteFetcher } from './polite-fetcher.js';

/** `source` is the path or URL as given; for a file in a folder, its path under that folder. */
export type SourceItem = { source: string; page: FetchedPage } | { source: string; failure: PageFailure };

export interface ReadOptions {
  /** Of files, where it should not be detected. */
  encoding?: string;
}

const WEB_ADDRESS = /^https?:\/\//i;
/** What saved pages keep beside them; passed over in a folder. */
const ASSET_FILE = /\.(css|m?js|map|png|jpe?g|gif|webp|avif|svg|ico|bmp|woff2?|ttf|otf|eot|mp[34]|swf|js\.下载)$/i;

/**
 * The pages in files, folders and URLs, in input order.
 * @throws ToposcoutError before the first page, if a source does not exist
 */
export async function* readSources(
  sources: readonly string[],
  settings: Settings,
  { encoding }: ReadOptions = {},
): AsyncGenerator<SourceItem> {
  checkSources(sources, encoding);
  let fetcher: PoliteFetcher | undefined;
  try {
    for (const source of sources) {
      if (WEB_ADDRESS.test(source)) {
        fetcher ??= new (await import('./polite-fetcher.js')).PoliteFetcher(settings);
        const fetching = fetcher.fetchPage(source);
        yield await itemOf(source, () => fetching);
      } else {
        for (const file of filesOf(pathOf(source))) yield await itemOf(file, () => readFile(file, settings, encoding));
      }
    }
  } finally {
    await fetcher?.close();
  }
}

function checkSources(sources: readonly string[], encoding: string | undefined): void {
  if (encoding !== undefined) decodeText(new Uint8Array(), encoding);
  for (const source of sources) {
    if (WEB_ADDRESS.test(source) || statSync(pathOf(source), { throwIfNoEntry: false })) continue;
    throw new ToposcoutError('not-found', `${source} does not exist. Give a file, a folder or an http(s):// address.`);
  }
}

function pathOf(source: string): string {
  return source.startsWith('file://') ? fileURLToPath(source) : source;
}

function* filesOf(path: string): Generator<string> {
  if (!statSync(path).isDirectory()) return yield path;
  const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* filesOf(join(path, entry.name));
    else if (!ASSET_FILE.test(entry.name)) yield join(path, entry.name);
  }
}

async function itemOf(source: string, read: () => FetchedPage | Promise<FetchedPage>): Promise<SourceItem> {
  try {
    return { source, page: await read() };
  } catch (error) {
    if (error instanceof PageFailure) return { source, failure: error };
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    return { source, failure: new PageFailure('unreadable', messageOf(error), { cause: error }) };
  }
}

function readFile(path: string, settings: Settings, encoding: string | undefined): FetchedPage {
  const maxBytes = settings.maxMegabytes * 2 ** 20;
  const { size, mtime } = statSync(path);
  if (size > maxBytes) throw tooLargeFailure(maxBytes);
  const body = readFileSync(path);
  const contentType = contentTypeOf(extname(path).toLowerCase(), body, encoding);
  return { url: pathToFileURL(path).href, body, contentType, fetchedAt: mtime.toISOString() };
}

function contentTypeOf(extension: string, body: Buffer, encoding: string | undefined): string {
  const charset = encoding === undefined ? '' : `; charset=${encoding}`;
  if (/^\.(xml|rss|atom|kml|gml|gpx|osm)$/.test(extension)) return `application/xml${charset}`;
  const isMarkup =
    extension !== '.txt' && /<(!doctype|\?xml|html|head|body|div|p|table)\b/i.test(body.toString('latin1', 0, 4096));
  if (isMarkup || /^\.[sx]?html?$/.test(extension)) return `text/html${charset}`;
  return `text/plain; charset=${encoding ?? detectEncoding(body)}`;
}
