import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ToposcoutError } from '../../domain/errors.js';

const MAX_UPLOAD_BYTES = 2_000_000_000;

/** Streams a request's body into a folder, and gives the file's path. */
export async function saveUpload(request: Request, fileName: string, folder: string): Promise<string> {
  const tooLarge = new ToposcoutError(
    'limit',
    `An upload may have ${MAX_UPLOAD_BYTES / 1e9} GB. Use: toposcout import`,
  );
  if (Number(request.headers.get('content-length')) > MAX_UPLOAD_BYTES) throw tooLarge;
  // The name shows in messages, but must not choose the folder, nor be one that Windows reserves.
  const plainName = fileName.replace(/[^\p{L}\p{N}._-]/gu, '_').slice(-60);
  const path = join(folder, plainName.replace(/^(?=\.|(con|prn|aux|nul|com.|lpt.)(\.|$))/i, '_'));
  await pipeline(async function* () {
    let bytes = 0;
    for await (const chunk of request.body ?? []) {
      bytes += chunk.byteLength;
      if (bytes > MAX_UPLOAD_BYTES) throw tooLarge;
      yield chunk;
    }
  }, createWriteStream(path));
  return path;
}
