import type { Mention } from '../../domain/mention.js';
import { placeTypeOf } from '../../ner/place-type.js';
import type { Clause } from './clauses.js';
import { isGenericPhrase } from './generic-phrases.js';
import type { Token } from './tokens.js';

/** The place that a clause speaks of. */
export interface Subject {
  /** Null where the text has named none so far: the clause speaks of what the whole text is about. */
  mention: Mention | null;
  /** 1 where the clause itself names it; less with each step that it is carried. */
  sureness: number;
}

const PER_CLAUSE = 0.98;
const PER_SENTENCE = 0.9;
/** A sentence that opens with words that we cannot read may have a subject of its own. */
const PER_UNREAD_OPENING = 0.8;
/** How many names back 保护区 may look for the reserve that it means. */
const MAX_NAMES_BACK = 30;

/** What stands before a clause's first verb. A bearing belongs to the verb that follows it (西距, 南与…接壤). */
const HEAD = /^(.*?)(?:d?(?:D[&W]?){0,4}D(?:[AVJWE]|M|x?N?W)|[LJVEWKZGB]|$)/;
/** A verb that only a place can be the subject of. */
const PLACING = /^(?:L.?[NC]|d?D*J|d?D[AVW]|G)/;
/** An opening that only describes the subject, whatever name it starts with: 中国四大石窟之一. */
const DESCRIPTION = /之一$|^(?:中国|全国)|^.{2,5}(?:著名|知名|重点|唯一|最[大早高古美])/;
/** What may stand before a cue without being its subject: 东汉时名为, 古代文献又称. */
export const WHEN_OR_WHO =
  /(?:^[夏商周秦汉晋隋唐宋元明清]{1,2}|[代朝时期初末年前去此故而]|文献|民间|当地人?|百姓|人们|历史上|所以|因此)$/;

/**
 * The subject of each clause; null where it is something other than a place (震中位于…).
 * Chinese leaves a subject out for as long as it stays the same, so each is carried on until another is named.
 */
export function subjectsOf(clauses: readonly Clause[], folded: string): (Subject | null)[] {
  let place: Subject = { mention: null, sureness: 1 };
  let isBlocked = false;
  let outer: Clause | undefined;
  const earlier: Mention[] = [];
  const subjects = clauses.map((clause, index) => {
    if (clause.opensSentence && outer !== undefined) {
      isBlocked = false;
      place = { ...place, sureness: place.sureness * PER_SENTENCE };
    }
    const own = ownSubject(clause, clauses[index + 1], folded, earlier, place);
    for (const { mention } of clause.tokens) if (mention !== null) earlier.push(mention);
    if (clause.inBrackets) {
      if (typeof own === 'object' && clause.shape !== 'N') return own;
      // In 位于东澳镇(距市区28公里), the aside goes on placing the subject.
      const followsPlace =
        outer !== undefined &&
        (/LN$/.test(outer.shape) || (outer.shape === 'N' && clauses[index - 2]?.shape.endsWith('L')));
      if (followsPlace && /^(?:D?J|Nd?DM)/.test(clause.shape)) return isBlocked ? null : place;
      // Any other aside is about the words just before it.
      const before = outer?.tokens.at(-1);
      if (own === 'other' || (before?.mention === null && 'xX'.includes(before.letter))) return null;
      return before?.mention ? named(before) : isBlocked ? null : place;
    }
    outer = clause;
    const christenedAt = clause.shape.indexOf('BN');
    if (christenedAt >= 0) [place, isBlocked] = [named(clause.tokens[christenedAt + 1]), false];
    else if (typeof own === 'object') [place, isBlocked] = [own, false];
    else if (own === 'other') isBlocked = true;
    else if (isBlocked && opensWithKindOf(place, clause, folded)) isBlocked = false;
    else place = { ...place, sureness: place.sureness * (own === 'unread' ? PER_UNREAD_OPENING : PER_CLAUSE) };
    return isBlocked ? null : place;
  });
  // 东起…,西至…的道路命名为云栖路 names its subject last.
  let christened: Subject | null = null;
  for (let index = clauses.length - 1; index >= 0; index--) {
    const { shape, tokens, opensSentence } = clauses[index];
    if (shape.includes('BN')) christened = named(tokens[shape.indexOf('BN') + 1]);
    subjects[index] = christened ?? subjects[index];
    if (opensSentence) christened = null;
  }
  return subjects;
}

/** In 水库以河得名 the text comes back to the reservoir that it was about. */
function opensWithKindOf({ mention }: Subject, { start }: Clause, folded: string): boolean {
  const noun = folded.slice(start, start + 2);
  return mention !== null && folded.slice(mention.end - 2, mention.end) === noun && isGenericPhrase(noun);
}

function named({ mention }: Token, sureness = 1): Subject {
  return { mention, sureness };
}

function ownSubject(
  { shape, tokens, opensSentence, start, end }: Clause,
  next: Clause | undefined,
  folded: string,
  earlier: readonly Mention[],
  carried: Subject,
): Subject | 'same' | 'unread' | 'other' {
  // 位于市区东部的深圳水库 puts its subject last.
  const described =
    (opensSentence ? /^(?:[xX]E?)?[LJ][^E]*dx?N(?=E|$)/.exec(shape) : null) ?? /^.*?dN(?=LN|D?JN|DAN)/.exec(shape);
  // …unless the sentence ends there, and so has left its subject out.
  const endsWithName = described?.[0] === shape && next?.opensSentence !== false;
  if (described && !endsWithName) return named(tokens[described[0].length - 1]);
  if (opensSentence && shape === 'LN' && folded.slice(start, end).includes('的') && next?.shape[0] === 'E') {
    return named(tokens[1], PER_UNREAD_OPENING);
  }
  // 在黑山西北,发现了岩画 tells where something happened.
  const isSetting = opensSentence && shape[0] === 'L' && folded.slice(tokens[0].start, tokens[0].end) === '在';
  if (isSetting && next?.opensSentence === false && !/[DJVI]/.test(next.shape)) return 'other';
  // In 地址:玉门市北5公里 the name is the reference.
  if (/^Nd?DM[^EL]*$/.test(shape)) return 'same';
  const head = (HEAD.exec(shape) as RegExpExecArray)[1];
  const verbs = shape.slice(head.length);
  if (head === 'P') return meantByNoun(folded.slice(tokens[0].start, tokens[0].end), earlier, carried) ?? 'same';
  if (/^(?:C{0,2}|S)$/.test(head)) return 'same';
  const name = /^(.*N)[PS]?$/.exec(head);
  const standsAlone = opensSentence
    ? /^x?N$/.test(shape)
    : /^[xP]?N$/.test(shape) && next?.shape[0] === 'G' && !(shape[0] === 'x' && '东西南北'.includes(folded[start]));
  if (name && (verbs === '' ? standsAlone : name[1].length === 1 || PLACING.test(verbs))) {
    return named(tokens[name[1].length - 1]);
  }
  if (head === 'x' && verbs[0] === 'G' && WHEN_OR_WHO.test(folded.slice(start, tokens[0].end))) return 'same';
  if (PLACING.test(verbs)) return 'other';
  if (!opensSentence) return 'same';
  if (verbs === '' && DESCRIPTION.test(folded.slice(start, end))) return 'unread';
  if (/^N[xX]/.test(head) && !head.includes('d')) {
    // In 闵行区陈行公路二期(…) the name only starts a longer one.
    const isGlossed = folded[end] === '(' || (shape === 'Nx' && /^[GE]/.test(next?.shape ?? ''));
    const isLonger = verbs === '' ? isGlossed : placeTypeOf(folded.slice(tokens[1].start, tokens[1].end)) !== null;
    return isLonger ? 'other' : named(tokens[0], PER_UNREAD_OPENING);
  }
  if (/^N(?:P|DN)/.test(head) && !head.includes('d')) return named(tokens[0], PER_UNREAD_OPENING);
  // Something that the sentence defines or glosses is its subject.
  return verbs[0] === 'E' || head.includes('d') || folded[end] === '(' ? 'other' : 'unread';
}

/** The last name that ends as the noun does: 该岛 is the last island named. */
function meantByNoun(words: string, earlier: readonly Mention[], carried: Subject): Subject | null {
  const noun = words.replace(/^(?:[该本此]|这[座个处片家条所])/, '');
  const mention = earlier.slice(-MAX_NAMES_BACK).findLast(({ name }) => name.endsWith(noun));
  // The last one named may also have been only a reference, so this is less sure than a name.
  if (mention && noun.length > 1) return { mention, sureness: PER_SENTENCE };
  // 景区 cannot mean the township that the text has strayed to.
  const isMismatch = carried.mention?.type === 'division' && ![null, 'division', 'area'].includes(placeTypeOf(noun));
  return isMismatch ? { mention: null, sureness: PER_UNREAD_OPENING } : null;
}
