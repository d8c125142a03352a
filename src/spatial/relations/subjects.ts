import type { Mention } from '../../domain/mention.js';
import type { Clause } from './clauses.js';

/** The place that a clause speaks of. */
export interface Subject {
  /** Null where the text has named none so far: the clause speaks of what the whole text is about. */
  mention: Mention | null;
  /** 1 where the clause itself names it; less with each step that it is carried. */
  sureness: number;
  /** Named in this sentence. */
  inSentence: boolean;
}

const PER_CLAUSE = 0.98;
const PER_SENTENCE = 0.9;
/** A sentence that opens with words that we cannot read may have a subject of its own. */
const PER_UNREAD_OPENING = 0.8;

/** What stands before a clause's first verb. A bearing belongs to the verb that follows it (西距, 南与…接壤). */
const HEAD = /^(.*?)(?:d?(?:D[&W]?)*D(?:[AVJWE]|M|x?N?W)|[LJVEWKZG]|$)/;

/**
 * The subject of each clause; null where it is something other than a place (震中位于…).
 * Chinese leaves a subject out for as long as it stays the same, so each is carried on until another is named.
 */
export function subjectsOf(clauses: readonly Clause[]): (Subject | null)[] {
  let place: Subject = { mention: null, sureness: 1, inSentence: false };
  let isBlocked = false;
  let outer: Clause | undefined;
  return clauses.map((clause) => {
    if (clause.opensSentence) {
      isBlocked = false;
      place = { ...place, sureness: place.sureness * (outer ? PER_SENTENCE : 1), inSentence: false };
    }
    const own = ownSubject(clause);
    if (clause.inBrackets) {
      const before = outer?.tokens.at(-1)?.mention;
      if (own === 'other') return null;
      if (typeof own === 'object' && clause.shape !== 'N') return named(own);
      return before ? named(before) : isBlocked ? null : place;
    }
    outer = clause;
    if (typeof own === 'object') [place, isBlocked] = [named(own), false];
    else if (own === 'other') isBlocked = true;
    else if (own === 'unread') place = { ...place, sureness: place.sureness * PER_UNREAD_OPENING };
    else place = { ...place, sureness: place.sureness * PER_CLAUSE };
    return isBlocked ? null : place;
  });
}

function named(mention: Mention): Subject {
  return { mention, sureness: 1, inSentence: true };
}

function ownSubject({ shape, tokens, opensSentence }: Clause): Mention | 'same' | 'unread' | 'other' {
  // 位于市区东部的深圳水库 puts its subject last.
  const described = opensSentence ? /^(?:[xX]E?)?[LJ][^E]*dx?N(?=E|$)/.exec(shape) : null;
  if (described) return tokens[described[0].length - 1].mention as Mention;
  const head = (HEAD.exec(shape) as RegExpExecArray)[1];
  const hasVerb = head.length < shape.length;
  const isPlaced = /^(?:L.?[NC]|d?D*J|d?D[AVW]|G)/.test(shape.slice(head.length));
  if (/^(?:P|C|S|)$/.test(head)) return 'same';
  const name = /^(.*N)[PS]?$/.exec(head);
  if (name && (hasVerb ? name[1].length === 1 || isPlaced : opensSentence && /^x?N$/.test(head))) {
    return tokens[name[1].length - 1].mention as Mention;
  }
  if (isPlaced) return 'other';
  if (!opensSentence) return 'same';
  return /^N[xX]/.test(head) ? (tokens[0].mention as Mention) : 'unread';
}
