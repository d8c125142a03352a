import type { Mention, Span } from '../../domain/mention.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { isPlausibleName } from '../../ner/validity.js';
import type { SpatialLexicon } from './lexicon.js';
import { newToken, type Token } from './tokens.js';

/** The grammar says that a name stands there, and its ending that it is a place's, but no tagger confirms it. */
const RECOVERED_CONFIDENCE = 0.6;
const MAX_NAME_LENGTH = 18;
/** Up to this many characters after a tagged name are its ending (九寨沟 + 核心景区), not a name of their own. */
const MAX_ENDING_LENGTH = 5;

/** Words that tie a sentence together, and so show a run of characters to be more than a name. */
const GRAMMAR_WORDS =
  /[的了着是在有与及等各些每某这那其该此它他她我你们个于从把被让将很最较更没也都就还已而或但若至距]|以[东西南北上下来]|[一两几][座处条片家所种]|[\d一二三四五六七八九十]年|之[一间]|当地|附近|周边|著名|重要|主要|所属|部分|位置|面积|[,.:;!?、~%]/;

/** Runs of tokens that only a name can fill. */
const SLOTS =
  /^(?<subject>N*x)(?=L[NxD]|J|D[AJ]|G)|(?<=[LJAV]|[DN]W|^W|[AV]N*x?&)(?<reference>N*x)(?=d?D(?![AV])|M|V|&|$)|(?<=[DM]d)(?<described>N*x)(?=E|$)/g;
/** After a name that stands alone at the start of a sentence. */
const INTRODUCTION = /^ ?[,(:] ?(?:位于|地处|[坐座]落|[又亦也俗简古旧原别][称名]|[东西南北][起临邻至接靠])/;

export function looksLikeName(folded: string): boolean {
  return folded.length <= MAX_NAME_LENGTH && isPlausibleName(folded) && !GRAMMAR_WORDS.test(folded);
}

export function mentionAt(text: string, { start, end }: Span, confidence: number = RECOVERED_CONFIDENCE): Mention {
  const name = text.slice(start, end);
  return { name, start, end, type: placeTypeOf(name), confidence };
}

/** Turns the tokens of names that the tagger missed or cut short into name tokens, and returns those names. */
export function recoverNames(
  tokens: Token[],
  { text, folded, opensSentence }: { text: string; folded: string; opensSentence: boolean },
  lexicon: SpatialLexicon,
): Mention[] {
  const shape = tokens.map(({ letter }) => letter).join('');
  if (!shape.includes('x')) return [];
  const slots: [number, number][] = [];
  const end = (tokens.at(-1) as Token).end;
  if (opensSentence && /^N*x$/.test(shape) && INTRODUCTION.test(folded.slice(end, end + 6)))
    slots.push([0, shape.length]);
  for (const { 0: letters, index: from, groups } of /[LJAVGD]/.test(shape) ? shape.matchAll(SLOTS) : []) {
    const to = from + letters.length;
    const verb = groups?.subject ? tokens[to] : tokens[from - 1];
    // 在 and 到 also stand around much that is no place.
    const isWeak = '在到至'.includes(folded.slice(verb.start, verb.end));
    if (!isWeak || /^d?DM/.test(shape.slice(to)) || shape[from - 2] === 'D') slots.push([from, to]);
  }
  return slots.reverse().flatMap(([from, to]) => {
    const rest = tokens[to - 1];
    if (lexicon.pronouns.test(folded.slice(rest.start, rest.end)) && to - from === 1) return [];
    const first = to - from > 1 && rest.end - rest.start <= MAX_ENDING_LENGTH ? to - 2 : to - 1;
    const mention = mentionAt(text, { start: tokens[first].start, end: rest.end });
    if (mention.type === null || mention.name.length < 3 || !looksLikeName(folded.slice(mention.start, mention.end)))
      return [];
    tokens.splice(first, to - first, { ...newToken('N', mention.start, mention.end), mention });
    return [mention];
  });
}

/** A tagged name without a term that the tagger took into it (西临洛溪岛, 敦煌市东南); null if no name is left. */
export function withoutTerms(mention: Mention, text: string, folded: string, lexicon: SpatialLexicon): Mention | null {
  let { start, end } = mention;
  const opening = lexicon.words.longestAt(folded, start, end);
  if (opening?.end === end) return opening.value.role === 'ignore' ? mention : null;
  if (/^[东西南北]{1,2}[临邻接靠依倚距至起濒抵]../.test(folded.slice(start, end)))
    start = (opening?.end ?? start + 1) + 1;
  for (let at = start + 2; at < end - 1; at++) {
    const found = lexicon.words.longestAt(folded, at, end);
    if (found === null || found.end - at < 2) continue;
    const { role } = found.value;
    if (role === 'locate' || role === 'alias' || role === 'former' || (role === 'compass' && found.end === end)) {
      if (role !== 'compass' || !/[门关]外$|[头角坡源山口湖]$/.test(folded.slice(at, end))) end = at;
    }
  }
  return start === mention.start && end === mention.end ? mention : mentionAt(text, { start, end }, mention.confidence);
}

/** Both lists in one order; a name of `added` replaces those that it overlaps. */
export function withMentions(mentions: readonly Mention[], added: readonly Mention[]): readonly Mention[] {
  if (added.length === 0) return mentions;
  const merged: Mention[] = [];
  let next = 0;
  for (const mention of added.toSorted((a, b) => a.start - b.start)) {
    if (mention.start < (merged.at(-1)?.end ?? 0)) continue;
    for (; next < mentions.length && mentions[next].start < mention.end; next++) {
      if (mentions[next].end <= mention.start) merged.push(mentions[next]);
    }
    merged.push(mention);
  }
  return merged.concat(mentions.slice(next));
}
