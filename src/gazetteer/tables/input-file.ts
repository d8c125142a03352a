import { closeSync, createReadStream, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { unzipSync } from 'fflate';
import iconv from 'iconv-lite';
import { messageOf, ToposcoutError } from '../../domain/errors.js';
import { decodeText, detectEncoding } from '../../text/decode.js';

const SAMPLE_BYTES = 64 * 1024;
export const MEGABYTE = 1024 * 1024;

export interface TextFile {
  /** The start of the text. */
  head: string;
  encoding: string;
  /** The whole text, in pieces. */
  stream(): Readable;
  /** From 0 to 1: how much of the file the stream has read. */
  shareRead(): number;
}

export function bytesAt(path: string, position: number, length: number = SAMPLE_BYTES): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  } finally {
    closeSync(file);
  }
}

export function openText(path: string, givenEncoding?: string): TextFile {
  const encoding = givenEncoding ?? detectEncoding(tellingSample(path));
  const { size } = statSync(path);
  let bytes: { bytesRead: number } = { bytesRead: 0 };
  return {
    head: decodeText(bytesAt(path, 0), encoding),
    encoding,
    stream: () => {
      const source = createReadStream(path);
      bytes = source;
      // A failure reaches the reader through the stream returned.
      return pipeline(source, iconv.decodeStream(encoding), () => {}) as unknown as Readable;
    },
    shareRead: () => bytes.bytesRead / size,
  };
}

/** Whole lines from the first stretch that is not plain ASCII, as only that can tell UTF-8 from GBK. */
function tellingSample(path: string): Buffer {
  for (let position = 0; ; position += SAMPLE_BYTES) {
    const first = bytesAt(path, position);
    const at = first.findIndex((byte) => byte > 127 || byte === 0);
    if (at === -1 && first.length === SAMPLE_BYTES) continue;
    const sample = position === 0 && at < SAMPLE_BYTES / 2 ? first : bytesAt(path, position + Math.max(at, 0));
    const end = sample.lastIndexOf(10);
    return sample.length < SAMPLE_BYTES || end < 1 || sample.includes(0) ? sample : sample.subarray(0, end);
  }
}

/** For the formats that are read whole. */
export function checkSize(name: string, bytes: number, maxMegabytes: number): void {
  if (bytes <= maxMegabytes * MEGABYTE) return;
  const advice = 'Split it, or save it as CSV or GeoJSON, which have no limit.';
  throw new ToposcoutError('limit', `${name} holds over ${maxMegabytes} MB, the limit for its format. ${advice}`);
}

/** The wanted files of a zip archive, by name. Refuses one that would unpack to over `maxMegabytes`. */
export function unzip(
  path: string,
  maxMegabytes: number,
  isWanted: (name: string) => boolean,
): Map<string, Uint8Array> {
  checkSize(basename(path), statSync(path).size, maxMegabytes);
  let total = 0;
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      total += originalSize;
      checkSize(basename(path), total, maxMegabytes);
      return !name.startsWith('__MACOSX/') && isWanted(name);
    };
    return new Map(Object.entries(unzipSync(readFileSync(path), { filter })));
  } catch (error) {
    throw unreadable(path, 'a zip archive', error);
  }
}

/** A parser's complaint as a line for the user. Our own errors and the system's pass through. */
export function unreadable(path: string, expected: string, error: unknown): unknown {
  if (error instanceof ToposcoutError || (error instanceof Error && 'syscall' in error)) return error;
  const cause = messageOf(error).split('\n')[0].slice(0, 160);
  const message = `${basename(path)} cannot be read as ${expected} (${cause}). Mend it, or save it again.`;
  return new ToposcoutError('invalid', message, { cause: error });
}
