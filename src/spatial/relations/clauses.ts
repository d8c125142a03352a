import type { Mention, Span } from '../../domain/mention.js';
import type { SpatialLexicon } from './lexicon.js';
import { recoverNames } from './recover-names.js';
import { shapeOf, type Token, tokenise } from './tokens.js';

export interface Clause extends Span {
  tokens: Token[];
  /** The tokens' letters. */
  shape: string;
  opensSentence: boolean;
  inBrackets: boolean;
}

const SENTENCE_ENDS = '。!?…|';
const CLAUSE_ENDS = /[。!?…|;:()[\]]|,(?!\d{3}(?!\d))|——|--|\.{3}/g;

/** How a clause ends that only leads in to the sentence: a date, or an item's number. */
const LEAD_IN = /(?:[年月日]|^[\d一二三四五六七八九十]+)$/;

/** What opens an item of a list. */
export const NUMBERING =
  /^(?:[(【]?(?:\d{1,3}|[一二三四五六七八九十]{1,3})(?:[、)】 ]|\.(?!\d)) ?|(?:no\.?|top|day|d) ?\d{1,3}(?:[ :、.]+|(?=[\u4e00-\u9fff]))|第[一二三四五六七八九十\d]{1,2}[天站][ :]+|[▪•●◆■★【 -]+)/i;

/** No statement is this long, and the patterns' cost must not grow with a text that has no punctuation. */
const MAX_CLAUSE_TOKENS = 60;
/** The longest run of other characters that can be an attribute of a name, as in 省会兰州. */
const MAX_ATTRIBUTE_LENGTH = 6;

/** `mentions` are in order and do not overlap. `recovered` are further names, which only the grammar gave away. */
export function clausesOf(
  text: string,
  folded: string,
  mentions: readonly Mention[],
  lexicon: SpatialLexicon,
  isKnown: (name: string) => boolean,
): { clauses: Clause[]; recovered: Mention[] } {
  const recovered: Mention[] = [];
  const clauses: Clause[] = [];
  let start = NUMBERING.exec(folded)?.[0].length ?? 0;
  let first = 0;
  let next = 0;
  if (start > (mentions[0]?.start ?? start)) start = 0;
  let depth = 0;
  let opensSentence = true;

  const endClause = (end: number): void => {
    const written = tokenise(folded, { start, end }, mentions.slice(first, next), lexicon).slice(0, MAX_CLAUSE_TOKENS);
    first = next;
    recovered.push(...recoverNames(written, { text, folded, opensSentence, isKnown }, lexicon));
    const tokens = simplified(written, folded, lexicon);
    if (tokens.length === 0) return;
    const shape = shapeOf(tokens);
    clauses.push({ start, end, tokens, shape, opensSentence, inBrackets: depth > 0 });
    opensSentence &&= /^[xX]$/.test(shape) && LEAD_IN.test(folded.slice(Math.max(start, end - 3), end));
  };

  for (const { 0: mark, index } of folded.matchAll(CLAUSE_ENDS)) {
    while (next < mentions.length && mentions[next].start <= index) next++;
    if (index < start || (next > 0 && mentions[next - 1].end > index)) continue;
    // A label such as 地址: is a word of the lexicon, colon and all.
    endClause(mark === ':' && isLabel(folded, start, index + 1, lexicon) ? index + 1 : index);
    start = index + mark.length;
    if ('(['.includes(mark)) depth++;
    else if (')]'.includes(mark)) depth = Math.max(0, depth - 1);
    else if (SENTENCE_ENDS.includes(mark)) [depth, opensSentence] = [0, true];
  }
  next = mentions.length;
  endClause(folded.length);
  return { clauses, recovered };
}

function isLabel(folded: string, clauseStart: number, end: number, lexicon: SpatialLexicon): boolean {
  return [3, 5].some(
    (length) => end - length >= clauseStart && lexicon.words.longestAt(folded, end - length)?.end === end,
  );
}

/** Drops adverbs, marks pronouns, and makes one name of a chain (甘肃省敦煌市, 海棠区的海棠湾). */
function simplified(tokens: readonly Token[], folded: string, lexicon: SpatialLexicon): Token[] {
  const kept: Token[] = [];
  for (const token of tokens) {
    if (token.letter === 'x') {
      const text = folded.slice(token.start, token.end);
      if (text.length > MAX_ATTRIBUTE_LENGTH) token.letter = 'X';
      else if (lexicon.adverbs.test(text)) continue;
      else if (lexicon.pronouns.test(text)) token.letter = 'P';
      // A conjunction opens a statement of its own, and is no attribute of the next name.
      else if ('而且'.includes(text[0])) token.letter = 'X';
    } else if (token.letter === 'C' && kept.at(-1)?.letter === 'N') {
      Object.assign(kept.at(-1) as Token, { end: token.end, seat: true });
      continue;
    } else if (token.letter === 'C' && kept.at(-1)?.letter === 'x') {
      // The seat of a town whose name we could not read.
      token.letter = 'x';
    } else if (token.letter === 'N') {
      if (kept.at(-1)?.letter === 'd' && kept.at(-2)?.letter === 'N') kept.pop();
      if (kept.at(-1)?.letter === 'N') token.start = (kept.pop() as Token).start;
    }
    kept.push(token);
  }
  return kept;
}
