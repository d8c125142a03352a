import { foldText } from '../../text/fold.js';
import { readLexicon } from '../../text/lexicon.js';

const MAX_NAME_LENGTH = 40;
const NUMBERING = /^(?:\d{1,3}[.、)] ?(?!\d)|\(\d{1,3}\) ?|[^\p{L}\p{N}(【「《]+)/u;
/** Sentences, building projects, fields, angles, prices, telephone numbers, e-mail addresses, house numbers and distances. */
const NO_NAME = /[。,;@]|项目$|:$|\d°|\d\.\d{2}|\d{7}|[路街巷道段] ?[\d-]{1,8} ?号|\d ?(?:米|公里|km)$/;

let pageWords: ReadonlySet<string> | undefined;

/** A text as the name of a list's entry, without its numbering; null where it can be no name. */
export function asName(text: string): string | null {
  if (text.length > MAX_NAME_LENGTH) return null;
  pageWords ??= new Set(readLexicon('page-words.txt').flatMap(({ fields }) => fields));
  const name = text.slice(NUMBERING.exec(foldText(text))?.[0].length ?? 0).trim();
  const folded = foldText(name);
  const letters = folded.replace(/\P{L}/gu, '').toLowerCase();
  return letters.length >= 2 && !NO_NAME.test(folded) && !pageWords.has(letters) ? name : null;
}
