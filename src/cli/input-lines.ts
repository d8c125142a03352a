import { buffer } from 'node:stream/consumers';
import { ToposcoutError } from '../domain/errors.js';
import { decodeText } from '../text/decode.js';

/** The text given as an argument, or else each line of standard input, empty ones too. */
export async function inputLines(text: string | undefined, encoding?: string): Promise<string[]> {
  if (text !== undefined) return [text];
  if (process.stdin.isTTY) throw new ToposcoutError('invalid', 'Give a text, or pipe lines to standard input.');
  const lines = decodeText(await buffer(process.stdin), encoding).split(/\r\n?|\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
