import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { AsyncIterReader, type LimitReader, WARCParser, type WARCRecord } from 'warcio';
import { messageOf } from '../domain/errors.js';
import { type FetchedPage, PageFailure } from '../domain/fetched-page.js';
import { decompress, tooLargeFailure } from '../net/reply.js';

/** What a saved page loads beside it. */
const ASSET_TYPE = /^\s*((image|audio|video|font)\/|text\/(css|dns)|.*(javascript|json|font))/i;

interface WarcEntry {
  url: string;
  /** To be called before the next entry is taken. @throws PageFailure */
  read(): Promise<FetchedPage>;
}

/**
 * The pages of a WARC file, plain or gzipped, one in memory at a time.
 * @throws PageFailure where the file is damaged, after the entries before that point
 */
export async function* warcEntries(path: string, isGzipped: boolean, maxBytes: number): AsyncGenerator<WarcEntry> {
  const file = createReadStream(path);
  // Node's zlib streams, with back-pressure, where the parser's own would inflate a whole record at once.
  const bytes = isGzipped ? pipeline(file, createGunzip(), () => {}) : file;
  let records = 0;
  try {
    for await (const record of new WARCParser(new AsyncIterReader(bytes, null))) {
      if (!record.warcType) throw new Error('a record has no type');
      records++;
      const url = record.warcTargetURI?.replace(/^<|>$/g, '') ?? '';
      if (/^https?:/i.test(url) && holdsPage(record)) yield { url, read: () => pageOf(record, url, maxBytes) };
    }
    if (records === 0) throw new Error('it holds no record');
  } catch (error) {
    throw damaged(error);
  } finally {
    file.destroy();
  }
}

function damaged(error: unknown): PageFailure {
  return new PageFailure('bad-warc', `the WARC file is damaged or cut short (${messageOf(error)})`, { cause: error });
}

function contentTypeOf(record: WARCRecord): string | null {
  return (record.httpHeaders ? record.httpHeaders.headers.get('content-type') : record.warcContentType) ?? null;
}

function holdsPage(record: WARCRecord): boolean {
  const isContent =
    record.warcType === 'response'
      ? record.httpHeaders?.statusCode === 200
      : /^(resource|conversion)$/.test(record.warcType);
  return isContent && !ASSET_TYPE.test(contentTypeOf(record) ?? '');
}

async function pageOf(record: WARCRecord, url: string, maxBytes: number): Promise<FetchedPage> {
  if (record.warcContentLength > maxBytes) throw tooLargeFailure(maxBytes);
  const headers = record.httpHeaders?.headers;
  let body: Uint8Array;
  try {
    const reader = record.reader as LimitReader;
    body = await record.readFully();
    if (reader.limit > 0) throw new Error('it ends inside a record');
    if (/chunked/i.test(headers?.get('transfer-encoding') ?? '')) {
      body = await new AsyncIterReader([body], null, true).readFully();
    }
  } catch (error) {
    throw damaged(error);
  }
  const stored = Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  const decoded = await decompress(stored, headers?.get('content-encoding') ?? undefined, maxBytes).catch((error) => {
    // Some archivers store the decoded bytes under the original headers.
    if (error.reason === 'bad-encoding') return stored;
    throw error;
  });
  const fetchedAt = new Date(Date.parse(record.warcDate ?? '') || Date.now()).toISOString();
  return { url, body: decoded, contentType: contentTypeOf(record), fetchedAt };
}
