import { ToposcoutError } from '../domain/errors.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Query } from '../domain/query.js';
import type { SpatialLexicon } from '../spatial/relations/lexicon.js';
import { foldText } from '../text/fold.js';

export const MAX_QUERY_LENGTH = 100;

const EXAMPLE = '"莫高窟" or "莫高窟+东南"';

/** The words of a query. @throws ToposcoutError if there are none, or too many */
export function queryWords(text: string): string[] {
  if (text.length > MAX_QUERY_LENGTH) {
    throw new ToposcoutError(
      'limit',
      `The query is over ${MAX_QUERY_LENGTH} characters. Give one place, such as ${EXAMPLE}.`,
    );
  }
  const words = text.split(/[+＋\s\p{Cc}"“”「」]+/u).filter((word) => /[\p{L}\p{N}]/u.test(word));
  if (words.length === 0) throw new ToposcoutError('invalid', `The query is empty. Give a place, such as ${EXAMPLE}.`);
  return words;
}

/** Reads "地名" or "地名+空间关系词", joined by `+`, `＋` or a space. A division may stand first, as in "敦煌市 莫高窟". */
export function parseQuery(text: string, lexicon: SpatialLexicon, gazetteer: GazetteerView): Query {
  const words = queryWords(text);
  const last = words[words.length - 1];
  const meaning = lexicon.meaningOf(foldText(last));
  if (
    meaning !== null &&
    words.length === 1 &&
    !gazetteer.placesNamed(last).some(({ matchedAs }) => matchedAs === 'main')
  ) {
    throw new ToposcoutError(
      'invalid',
      `"${last}" is a spatial term. Put a place before it, such as "莫高窟+${last}".`,
    );
  }
  const term = meaning !== null && words.length > 1 ? (words.pop() as string) : null;
  const divisions = words.length > 1 ? gazetteer.placesNamed(words[0]).filter(({ place }) => place.level !== null) : [];
  const qualifier = divisions.length > 0 ? (words.shift() as string) : null;
  if (term === null && words.length > 1 && /[+＋]/.test(text)) {
    throw new ToposcoutError(
      'invalid',
      `"${last}" is not a known spatial term. Use one such as 东南, 附近 or 毗邻, or add it to a lexicon of your own (--lexicons).`,
    );
  }
  return {
    // Only Latin words keep the space between them.
    name: words.join(' ').replace(/(?<![A-Za-z\d]) | (?![A-Za-z\d])/g, ''),
    term,
    direction: term === null ? null : (meaning?.direction ?? null),
    aliases: [],
    qualifier,
    hintIds: divisions.length === 1 ? [divisions[0].place.id] : [],
  };
}

export function queryLabel({ qualifier, name, term }: Query): string {
  return `${qualifier === null ? '' : `${qualifier} `}${name}${term === null ? '' : `+${term}`}`;
}
