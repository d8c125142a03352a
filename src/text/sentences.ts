import type { Span } from '../domain/mention.js';

/** Text without full stops must not make evidence, or the search for it, as long as the page. */
const MAX_CONTEXT_LENGTH = 150;

function endsSentence(character: string): boolean {
  return character === '。' || character === '!' || character === '?';
}

/** The sentence of a folded text that holds `focus`, with its full stop. */
export function sentenceAround(folded: string, focus: Span): Span {
  let { start, end } = focus;
  const earliest = Math.max(0, start - MAX_CONTEXT_LENGTH);
  const latest = Math.min(folded.length, end + MAX_CONTEXT_LENGTH);
  while (start > earliest && !endsSentence(folded[start - 1])) start--;
  while (start < focus.start && folded[start] === ' ') start++;
  while (end < latest && !endsSentence(folded[end - 1])) end++;
  return { start, end };
}
