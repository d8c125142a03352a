import type { Mention, Span } from '../../domain/mention.js';
import { distanceAt } from './distance.js';
import type { Role, SpatialLexicon, SpatialWord } from './lexicon.js';

/**
 * One letter a kind of token, so that a clause reads as a short string and its grammar as regular expressions:
 * 华清宫西距西安30公里 is `NDJNM`.
 *
 *     N name       C seat (县城)   P pronoun     D bearing   S side (附近)   I junction (之间)   M distance
 *     L 位于       E 是, 有        V verb (毗邻)  A facing (临)   J 距       K 相距              W 与
 *     & 和, 、     d 的            Z 不          G 又称      B 命名为
 *     x a few other characters   X many
 */
export type Letter =
  | 'N'
  | 'C'
  | 'P'
  | 'D'
  | 'S'
  | 'I'
  | 'M'
  | 'L'
  | 'E'
  | 'V'
  | 'A'
  | 'J'
  | 'K'
  | 'W'
  | 'G'
  | 'B'
  | '&'
  | 'd'
  | 'Z'
  | 'x'
  | 'X';

export interface Token extends Span {
  letter: Letter;
  word: SpatialWord | null;
  /** Of a name: the last, and so the smallest, of a chain such as 甘肃省敦煌市. */
  mention: Mention | null;
  /** Of a name: its built-up centre is meant (敦煌市区), not its whole area. */
  seat: boolean;
  metres: number | null;
}

const LETTER_OF_ROLE: Readonly<Record<Role, Letter>> = {
  compass: 'D',
  side: 'S',
  junction: 'I',
  verb: 'V',
  facing: 'A',
  distance: 'J',
  apart: 'K',
  locate: 'L',
  naming: 'B',
  exist: 'E',
  with: 'W',
  alias: 'G',
  former: 'G',
  and: '&',
  of: 'd',
  not: 'Z',
  seat: 'C',
  other: 'x',
  lead: 'x',
  part: 'x',
  ignore: 'x',
};

const SKIPPED = ' "\'“”‘’「」『』【】';

export function newToken(letter: Letter, start: number, end: number): Token {
  return { letter, start, end, word: null, mention: null, seat: false, metres: null };
}

export function shapeOf(tokens: readonly Token[]): string {
  let shape = '';
  for (const { letter } of tokens) shape += letter;
  return shape;
}

/** Cuts one clause of a folded text into tokens. `mentions` are those inside it, in order. */
export function tokenise(folded: string, clause: Span, mentions: readonly Mention[], lexicon: SpatialLexicon): Token[] {
  const tokens: Token[] = [];
  let at = clause.start;
  for (let next = 0; next <= mentions.length; next++) {
    const mention: Mention | undefined = mentions[next];
    const limit = mention?.start ?? clause.end;
    while (at < limit) at = readToken(folded, at, limit, lexicon, tokens);
    if (mention === undefined || at >= mention.end) continue;
    const end = seatEnd(folded, mention, mentions[next + 1]?.start ?? clause.end, lexicon);
    tokens.push({ ...newToken('N', mention.start, end), mention, seat: end > mention.end });
    at = end;
  }
  return withoutStrayWords(tokens, folded);
}

/** Where 市区 or 县城 ends after a name; the two may share a character, as in 敦煌市区. */
function seatEnd(folded: string, name: Span, limit: number, lexicon: SpatialLexicon): number {
  let end = name.end;
  for (const start of [name.end - 1, name.end]) {
    const found = lexicon.words.longestAt(folded, start, limit);
    if (found?.value.role === 'seat') end = Math.max(end, found.end);
  }
  return end;
}

function readToken(folded: string, at: number, limit: number, lexicon: SpatialLexicon, tokens: Token[]): number {
  if (SKIPPED.includes(folded[at])) return at + 1;
  const distance = /[\d.]/.test(folded[at - 1] ?? '') ? null : distanceAt(folded, at);
  if (distance !== null && distance.end <= limit + 1) {
    const end = Math.min(distance.end, limit);
    tokens.push({ ...newToken('M', at, end), metres: distance.metres });
    return end;
  }
  const found = lexicon.words.longestAt(folded, at, limit);
  const end = found?.end ?? at + 1;
  if (found === null || LETTER_OF_ROLE[found.value.role] === 'x') pushOther(tokens, at, end);
  else tokens.push({ ...newToken(LETTER_OF_ROLE[found.value.role], at, end), word: found.value });
  return end;
}

function pushOther(tokens: Token[], start: number, end: number): void {
  const last = tokens.at(-1);
  if (last?.letter === 'x') last.end = end;
  else tokens.push(newToken('x', start, end));
}

/** Most terms are also parts of other words (东 of 房东, 中 of 中学), and count only beside the right neighbours. */
function withoutStrayWords(tokens: readonly Token[], folded: string): Token[] {
  const kept: Token[] = [];
  for (const [index, token] of tokens.entries()) {
    const before = kept.at(-1)?.letter ?? '^';
    const after = tokens[index + 1]?.letter ?? '$';
    if (token.letter !== 'x' && fitsBetween(token, before, after, folded)) kept.push(token);
    else pushOther(kept, token.start, token.end);
  }
  return kept;
}

function fitsBetween({ letter, start, end }: Token, before: string, after: string, folded: string): boolean {
  const isShort = end - start === 1;
  switch (letter) {
    case 'D':
      if ('MJW'.includes(after) || folded[end] === '隔' || (before === '^' && folded[end] === '以')) return true;
      if (!isShort) return after !== 'x' || 'NCdI'.includes(before) || !'东西南北'.includes(folded[end - 1]);
      return 'AVE&'.includes(after)
        ? before !== 'x' || after !== '&'
        : 'NCdI'.includes(before) && '$dNS'.includes(after);
    case 'A':
      return (
        before === 'D' || ('至到'.includes(folded[start]) && (before === '^' || '行车'.includes(folded[start - 1])))
      );
    case 'S':
    case 'I':
      if (isShort) return 'NCD'.includes(before) && '$dM&'.includes(after);
      return before !== 'x' || folded[start] !== '中';
    case 'C':
      return isShort ? '^NLJ'.includes(before) && 'DS'.includes(after) : before !== 'x' || after !== '&';
    case 'Z':
      return 'LVJWDE'.includes(after);
    default:
      return true;
  }
}
