import type { Timestamp } from './place.js';

/** A page's bytes, from the web, a file or the archive. */
export interface FetchedPage {
  /** After redirects; a `file:` URL for a local file. */
  url: string;
  body: Uint8Array;
  /** The Content-Type header, with its charset if it gave one. */
  contentType: string | null;
  fetchedAt: Timestamp;
}

/** One page cannot be had or read. Runs count it under `reason` and go on. */
export class PageFailure extends Error {
  override readonly name = 'PageFailure';

  constructor(
    readonly reason: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
