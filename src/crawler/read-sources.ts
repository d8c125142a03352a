import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { maxBytesOf, tooLargeFailure } from '../net/reply.js';
import { isNotAPage } from '../page/links.js';
import type { Settings } from '../settings/settings.js';
import { decodeText } from '../text/decode.js';
import { documentFormatOf } from './attachments/formats.js';
import { readablePage } from './readable-page.js';

/** `source` is the path or URL as given; for a file in a folder, its path; for a page in a WARC file, its URL. */
type SourceItem = { source: string; page: FetchedPage } | { source: string; failure: PageFailure };

export interface ReadOptions {
  /** Of files, where it should not be detected. */
  encoding?: string;
  signal?: AbortSignal;
}

const WEB_ADDRESS = /^https?:\/\//i;
/** Chrome adds this to the scripts of a saved page. */
const SAVED_SUFFIX = /\.(download|下载|下載)$/;
const WARC_FILE = /\.warc(\.gz)?$/i;

/**
 * The pages in files, folders, WARC files and URLs, in input order. Attachments come as HTML.
 * @throws ToposcoutError before the first page, if a source does not exist
 */
export async function* readSources(
  sources: readonly string[],
  settings: Settings,
  { encoding, signal }: ReadOptions = {},
): AsyncGenerator<SourceItem> {
  checkSources(sources, encoding);
  const hasUrls = sources.some((source) => WEB_ADDRESS.test(source));
  const web = hasUrls ? new (await import('./web-sources.js')).WebSources(settings) : null;
  try {
    for (const source of sources) {
      if (web !== null && WEB_ADDRESS.test(source)) {
        yield await itemOf(source, () => web.read(source, signal));
        continue;
      }
      for (const path of filesOf(pathOf(source))) {
        if (WARC_FILE.test(path)) yield* warcItems(path, settings);
        else yield await itemOf(path, () => readFile(path, settings, encoding));
      }
    }
  } finally {
    await web?.close();
  }
}

/** @throws ToposcoutError for a source that does not exist, or an unknown encoding */
export function checkSources(sources: readonly string[], encoding?: string): void {
  if (encoding !== undefined) decodeText(new Uint8Array(), encoding);
  for (const source of sources) {
    if (WEB_ADDRESS.test(source) || statSync(pathOf(source), { throwIfNoEntry: false })) continue;
    throw new ToposcoutError('not-found', `${source} does not exist. Give a file, a folder or an http(s):// address.`);
  }
}

function pathOf(source: string): string {
  try {
    return source.startsWith('file://') ? fileURLToPath(source) : source;
  } catch {
    throw new ToposcoutError('invalid', `${source} is not the address of a local file. Give the file's path.`);
  }
}

function* filesOf(path: string): Generator<string> {
  let entries: Dirent[];
  try {
    entries = readdirSync(path, { withFileTypes: true });
  } catch {
    // A file; or a folder that cannot be listed, which then fails like a file that cannot be read.
    return yield path;
  }
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    // Hidden files, and the locks that Office keeps beside open documents.
    if (/^(\.|~\$)/.test(entry.name)) continue;
    if (entry.isDirectory()) yield* filesOf(join(path, entry.name));
    else if ((entry.isFile() || entry.isSymbolicLink()) && !isNotAPage(entry.name.replace(SAVED_SUFFIX, '')))
      yield join(path, entry.name);
  }
}

async function* warcItems(path: string, settings: Settings): AsyncGenerator<SourceItem> {
  const { warcEntries } = await import('./warc.js');
  try {
    for await (const { url, read } of warcEntries(path, /\.gz$/i.test(path), maxBytesOf(settings))) {
      yield await itemOf(url, async () => readablePage(await read(), settings));
    }
  } catch (error) {
    if (!(error instanceof PageFailure)) throw error;
    yield { source: path, failure: error };
  }
}

async function itemOf(source: string, read: () => Promise<FetchedPage>): Promise<SourceItem> {
  try {
    return { source, page: await read() };
  } catch (error) {
    if (error instanceof PageFailure) return { source, failure: error };
    if ((error as NodeJS.ErrnoException).syscall === undefined) throw error;
    return { source, failure: new PageFailure('unreadable', messageOf(error), { cause: error }) };
  }
}

function readFile(path: string, settings: Settings, encoding: string | undefined): Promise<FetchedPage> {
  if (statSync(path).size > maxBytesOf(settings)) throw tooLargeFailure(maxBytesOf(settings));
  const bytes = readFileSync(path);
  // Pages know fewer names of encodings than users do, such as cp936.
  const isRecoded = encoding !== undefined && documentFormatOf(bytes) === null;
  const body = isRecoded ? Buffer.from(decodeText(bytes, encoding)) : bytes;
  const contentType = mediaTypeOf(extname(path).toLowerCase(), body) + (isRecoded ? '; charset=utf-8' : '');
  const fetchedAt = new Date().toISOString();
  return readablePage({ url: pathToFileURL(path).href, body, contentType, fetchedAt }, settings);
}

function mediaTypeOf(extension: string, body: Buffer): string {
  if (/^\.(xml|rss|atom|kml|gml|gpx|osm)$/.test(extension)) return 'application/xml';
  if (/^\.[sx]?html?$/.test(extension)) return 'text/html';
  const hasMarkup = /<(!doctype|\?xml|html|head|body|div|p|table)\b/i.test(body.toString('latin1', 0, 4096));
  return hasMarkup && extension !== '.txt' ? 'text/html' : 'text/plain';
}
