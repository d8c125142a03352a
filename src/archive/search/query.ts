import { ToposcoutError } from '../../domain/errors.js';
import { labelKey } from '../../page/labels.js';
import { foldText } from '../../text/fold.js';
import { tokensOf } from './tokens.js';

export interface Term {
  kind: 'term';
  /** Empty for any text under the labels. */
  text: string;
  isPrefix: boolean;
  /** It must stand under each of these, or a synonym. */
  labels: string[];
}

/** The operators join conditions on one page, which need not hold of one passage. */
export type Condition =
  Term | { kind: 'or'; parts: Condition[] } | { kind: 'and'; parts: Condition[]; without: Condition[] };

const MAX_LENGTH = 1_000;
const MAX_TERMS = 40;
const MAX_DEPTH = 20;
const PIECE = /["“「][^"”」]*["”」]?|[()]|-(?=[^\s\d])|(?:\p{L}[\p{L}\p{N}_-]*):(?!\/\/)|[^\s()"“「]+/gu;

/**
 * Reads words, "phrases", `label:word`, `word*`, AND, OR, NOT (or `-`) and brackets.
 * @throws ToposcoutError that quotes a malformed query
 */
export function parseSearch(query: string): Condition {
  const refusal = (cause: string): Error =>
    new ToposcoutError(
      'invalid',
      `Cannot search for "${query.slice(0, 100)}": ${cause}. A query looks like 地址:仙林 NOT 酒店.`,
    );
  if (query.length > MAX_LENGTH) throw refusal(`it is over ${MAX_LENGTH} characters long`);
  const pieces: string[] = foldText(query).match(PIECE) ?? [];
  let at = 0;
  let terms = 0;

  function either(labels: string[], depth: number): Condition {
    if (depth > MAX_DEPTH) throw refusal(`brackets and labels are nested over ${MAX_DEPTH} deep`);
    const parts = [all(labels, depth)];
    while (pieces[at] === 'OR') {
      at++;
      parts.push(all(labels, depth));
    }
    return parts.length === 1 ? parts[0] : { kind: 'or', parts };
  }

  function all(labels: string[], depth: number): Condition {
    const parts: Condition[] = [];
    const without: Condition[] = [];
    do {
      if (pieces[at] === 'AND' && parts.length + without.length > 0) at++;
      const isNegated = pieces[at] === 'NOT' || pieces[at] === '-';
      if (isNegated) at++;
      (isNegated ? without : parts).push(single(labels, depth));
    } while (at < pieces.length && pieces[at] !== 'OR' && pieces[at] !== ')');
    if (parts.length === 0) throw refusal('NOT needs a word to find beside the one to leave out');
    return parts.length === 1 && without.length === 0 ? parts[0] : { kind: 'and', parts, without };
  }

  function single(labels: string[], depth: number): Condition {
    const piece = pieces[at++];
    if (piece === undefined) throw refusal(at === 1 ? 'it is empty' : `a word must follow ${pieces.at(-1)}`);
    if (/^(?:AND|OR|NOT|\))$/.test(piece)) throw refusal(`a word must come before ${piece}`);
    if (piece === '(') {
      const inner = either(labels, depth + 1);
      if (pieces[at++] !== ')') throw refusal('a bracket is not closed');
      return inner;
    }
    const isQuoted = /^["“「]/.test(piece);
    if (isQuoted && !/.["”」]$/su.test(piece)) throw refusal('a quotation mark is not closed');
    if (!isQuoted && /^\p{L}.*:$/u.test(piece)) {
      if (labels.length === MAX_DEPTH) throw refusal(`brackets and labels are nested over ${MAX_DEPTH} deep`);
      return single([...labels, labelKey(piece)], depth);
    }
    if (++terms > MAX_TERMS) throw refusal(`it has over ${MAX_TERMS} words`);
    const text = isQuoted ? piece.slice(1, -1) : piece.replace(/\*+$/, '');
    if (tokensOf(text).length === 0 && !(piece === '*' && labels.length > 0)) throw refusal(`${piece} holds no word`);
    return { kind: 'term', text, isPrefix: piece.endsWith('*'), labels };
  }

  const condition = either([], 0);
  if (at < pieces.length) throw refusal('a bracket is closed that was not opened');
  return condition;
}

/** The terms that a hit can be of: those not left out. */
export function wantedTerms(condition: Condition): Term[] {
  return condition.kind === 'term' ? [condition] : condition.parts.flatMap(wantedTerms);
}
