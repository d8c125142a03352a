import { pathToFileURL } from 'node:url';
import { Piscina } from 'piscina';
import { messageOf } from '../../domain/errors.js';
import { type FetchedPage, PageFailure } from '../../domain/fetched-page.js';
import { packageFile } from '../../domain/package-files.js';
import type { Settings } from '../../settings/settings.js';
import type { DocumentFormat } from './formats.js';
import type { Attachment } from './to-html.js';

const MAX_HEAP_MEGABYTES = 1_024;
const IDLE_MILLIS = 5_000;

// An idle thread does not keep the process alive, so one pool serves every caller and is never closed.
let pool: Piscina<Attachment, string> | undefined;
let lastConversion: Promise<unknown> = Promise.resolve();

/**
 * An attachment as HTML, made in a thread that is stopped if it takes too much time or memory.
 * @throws PageFailure with the reason `unreadable-attachment`
 */
export function convertAttachment(page: FetchedPage, format: DocumentFormat, settings: Settings): Promise<string> {
  // One at a time, so that the time limit counts no waiting.
  const conversion = lastConversion.then(() => convert(page, format, settings));
  lastConversion = conversion.catch(() => {});
  return conversion;
}

async function convert({ body }: FetchedPage, format: DocumentFormat, { pageTimeout }: Settings): Promise<string> {
  const unreadable = (cause: string): PageFailure => new PageFailure('unreadable-attachment', cause);
  if (format === 'legacy') throw unreadable('it is an old or encrypted Office or WPS file; save it as DOCX or XLSX');
  pool ??= new Piscina({
    filename: pathToFileURL(packageFile('dist/crawler/attachments/to-html.js')).href,
    execArgv: [],
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: IDLE_MILLIS,
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MEGABYTES },
  });
  const signal = AbortSignal.timeout(Math.ceil(pageTimeout * 1000));
  try {
    return await pool.run({ body: new Uint8Array(body), format }, { signal });
  } catch (error) {
    throw unreadable(signal.aborted ? `reading it took over ${pageTimeout} s` : messageOf(error).split('\n')[0]);
  }
}
