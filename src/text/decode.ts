import { createRequire } from 'node:module';
import { ToposcoutError } from '../domain/errors.js';

// Loaded on first use: the detector's model costs 0.1 s, and most commands read no user's file.
const require = createRequire(import.meta.url);

/** The encoding of a user's table or text file, from its bytes or their start. */
export function detectEncoding(bytes: Uint8Array): string {
  const { detect } = require('jschardet') as typeof import('jschardet');
  // "-SIG" is the detector's word for a byte-order mark, which the decoder drops by itself.
  return detect(bytes).encoding?.replace(/-SIG$/i, '') ?? 'utf-8';
}

/** A user's table or text file as text. Web pages go through `readPage` instead. */
export function decodeText(bytes: Uint8Array, encoding: string = detectEncoding(bytes)): string {
  const iconv = require('iconv-lite') as typeof import('iconv-lite');
  if (!iconv.encodingExists(encoding)) {
    throw new ToposcoutError('invalid', `Cannot read text in "${encoding}". Give --encoding, such as utf-8 or gbk.`);
  }
  return iconv.decode(bytes, encoding);
}
