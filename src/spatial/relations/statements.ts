import type { Clause } from './clauses.js';
import { type Match, PATTERNS, type Statement } from './patterns.js';

/** What one clause leaves open for the next, as in 位于甘肃省西北部,河西走廊中段. */
export type OpenVerb = 'position' | 'distance' | null;

/** A clause that is nothing but more places and terms. */
const MORE_POSITIONS = /^x?[NC](?:[NC&WxP]*d?[DSI]+d?M?S?(?:dx?N|d[xX]|x)?&?)+$|^N$/;
const MAX_CONTINUATION = 12;
/** The tokens at which some pattern can start. */
const CAN_START = 'DJWVLNCPAEd&x';

/** The relations that a clause states, and the verb that it leaves open. */
export function statementsIn(
  clause: Clause,
  open: OpenVerb,
  folded: string,
): { statements: Statement[]; open: OpenVerb } {
  const { shape } = clause;
  const statements: Statement[] = [];
  let isGoverned = open === 'position';
  let followsDistance = open === 'distance';
  if (!/[NC]/.test(shape)) return { statements, open: shape.endsWith('L') ? 'position' : null };
  for (let at = 0; at < shape.length; ) {
    if (shape[at] === 'Z') return { statements, open: null };
    const read = CAN_START.includes(shape[at]) ? readAt(clause, at, { isGoverned, followsDistance, folded }) : null;
    if (shape[at] === 'L' || (shape[at] === 'J' && read === null && shape.endsWith('NDM'))) isGoverned = true;
    // 是三亚市东郊的一处风景区 places its subject as 位于 would.
    else if (shape[at] === 'E')
      isGoverned =
        folded[clause.tokens[at].start] === '是' && /^EN(?:d?DM?|d?S)(?:d[xXPN]*$|[xPN]?$)/.test(shape.slice(at));
    else if (shape[at] === 'X' || (read && 'DJWV'.includes(shape[at]))) isGoverned = false;
    if (read) {
      statements.push(...read.statements);
      followsDistance ||= /^D?J/.test(shape.slice(at, at + 2));
    }
    at = read?.end ?? at + 1;
  }
  return { statements, open: isGoverned ? 'position' : followsDistance && statements.length > 0 ? 'distance' : null };
}

/** Whether a verb left open reaches into this clause. */
export function continues({ shape, opensSentence }: Clause, open: OpenVerb): boolean {
  return !opensSentence && (open === 'distance' || (shape.length <= MAX_CONTINUATION && MORE_POSITIONS.test(shape)));
}

/** A list's entry may give a position bare, after the name or before its next clause: 邵庄村:圈头乡北端,…. */
export function needsNoVerb(clauses: readonly Clause[], index: number): boolean {
  const { shape, opensSentence } = clauses[index];
  if (!/^Nd?DM?$/.test(shape)) return false;
  if (opensSentence) return clauses[index + 1]?.opensSentence === false && !/[LJE]/.test(clauses[index + 1].shape);
  return clauses[index - 1].shape === 'N' && clauses[index - 1].opensSentence;
}

function readAt(
  { shape, tokens }: Clause,
  at: number,
  context: Omit<Match, 'of'>,
): { statements: Statement[]; end: number } | null {
  for (const pattern of PATTERNS) {
    pattern.shape.lastIndex = at;
    const found = pattern.shape.exec(shape);
    if (found === null) continue;
    const of: Match['of'] = (group, letters) => {
      const range = found.indices?.groups?.[group];
      return range ? tokens.slice(...range).filter(({ letter }) => letters.includes(letter)) : [];
    };
    const statements = pattern.read({ of, ...context });
    if (statements !== null) return { statements, end: at + found[0].length };
  }
  return null;
}
