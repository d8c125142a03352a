import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '../domain/package-files.js';
import { decodeText } from './decode.js';
import { foldText } from './fold.js';

export interface LexiconRow {
  /** Folded, and split at white space. */
  fields: string[];
  /** `file:line`, for messages about the row. */
  where: string;
}

/** The rows of `data/lexicons/<fileName>`, then those of the user's file of that name. `#` starts a comment. */
export function readLexicon(fileName: string, userFolder: string | null = null): LexiconRow[] {
  const shipped = packageFile(`data/lexicons/${fileName}`);
  const rows = rowsOf(shipped, readFileSync(shipped, 'utf8'));
  const own = userFolder === null ? null : join(userFolder, fileName);
  return own !== null && existsSync(own) ? [...rows, ...rowsOf(own, decodeText(readFileSync(own)))] : rows;
}

function rowsOf(path: string, text: string): LexiconRow[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const content = foldText(line).replace(/#.*/, '').trim();
    return content === '' ? [] : [{ fields: content.split(/\s+/), where: `${path}:${index + 1}` }];
  });
}
