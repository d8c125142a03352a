import { promisify } from 'node:util';
import { brotliDecompress, constants, inflateRaw, unzip } from 'node:zlib';
import { PageFailure } from '../domain/fetched-page.js';

export interface ReplyHead {
  url: string;
  status: number;
  /** Names in lower case; of a repeated header, the last value. */
  headers: Record<string, string | undefined>;
}

export interface HttpReply extends ReplyHead {
  /** Decompressed. */
  body: Buffer;
}

const REDIRECT_STATUSES: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);

export function isSuccess({ status }: ReplyHead): boolean {
  return status >= 200 && status < 300;
}

/** Where a redirect leads; null for any other reply. */
export function redirectTarget({ url, status, headers }: ReplyHead): string | null {
  if (!REDIRECT_STATUSES.has(status) || headers.location === undefined) return null;
  // Headers are read as Latin-1, but servers put raw UTF-8 and GBK there: pass the bytes on as they came.
  return URL.parse(escapeHighBytes(headers.location), url)?.href ?? null;
}

export function escapeHighBytes(latin1: string): string {
  return latin1.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
}

/** Retry-After, which is seconds or a date; null if there is none that can be read. */
export function retryAfterMillis({ headers }: ReplyHead): number | null {
  const value = headers['retry-after']?.trim() ?? '';
  const millis = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(millis) ? null : Math.max(0, millis);
}

export function statusFailure({ status }: ReplyHead): PageFailure {
  return new PageFailure(`http-${status}`, `the server answered HTTP ${status}`);
}

export function maxBytesOf({ maxMegabytes }: { maxMegabytes: number }): number {
  return Math.floor(maxMegabytes * 2 ** 20);
}

export function tooLargeFailure(maxBytes: number): PageFailure {
  return new PageFailure('too-large', `it is over ${+(maxBytes / 2 ** 20).toFixed(2)} MB; --max-megabytes sets this`);
}

/** Undoes a Content-Encoding, and stops as soon as the result passes `maxBytes`. */
export async function decompress(body: Buffer, encoding: string | undefined, maxBytes: number): Promise<Buffer> {
  const name = encoding?.trim().toLowerCase();
  if (body.length === 0 || name === undefined || !/^(br|(x-)?gzip|deflate)$/.test(name)) return body;
  const limit = { maxOutputLength: maxBytes };
  try {
    if (name === 'br') return await promisify(brotliDecompress)(body, limit);
    // Some servers leave out deflate's zlib header, or gzip's last bytes; browsers read both.
    const isRaw = name === 'deflate' && (body[0] & 0x0f) !== 8;
    return await promisify(isRaw ? inflateRaw : unzip)(body, { ...limit, finishFlush: constants.Z_SYNC_FLUSH });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLargeFailure(maxBytes);
    throw new PageFailure('bad-encoding', `it is not the ${name} data that it claims to be`, { cause: error });
  }
}
