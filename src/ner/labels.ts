import type { Span } from '../domain/mention.js';

/** A character is outside every name, or begins, continues or ends one, or is a name by itself. */
export const OUTSIDE = 0;
export const BEGIN = 1;
export const MIDDLE = 2;
export const END = 3;
export const SINGLE = 4;
export const LABEL_COUNT = 5;

/**
 * What is known of a span: it is one name; it is one or more names with nothing between them; it holds no name; or
 * nothing is known.
 */
export type SpanKind = 'place' | 'chain' | 'none' | 'unsure';

export interface LabelledSpan extends Span {
  kind: SpanKind;
}

export interface LabelledText {
  text: string;
  /** Characters in no span are in no name. Where spans overlap, the later one holds. */
  spans: LabelledSpan[];
}

/** Sets of labels are bit masks. */
const ANY_LABEL = (1 << LABEL_COUNT) - 1;
const OPENING = (1 << BEGIN) | (1 << SINGLE);
const CLOSING = (1 << END) | (1 << SINGLE);

/** The set of labels that each character may have. */
export function allowedLabels({ text, spans }: LabelledText): Uint8Array {
  const allowed = new Uint8Array(text.length).fill(1 << OUTSIDE);
  for (const { start, end, kind } of spans) {
    if (kind === 'none' || kind === 'unsure') {
      allowed.fill(kind === 'none' ? 1 << OUTSIDE : ANY_LABEL, start, end);
    } else if (kind === 'chain') {
      allowed.fill(ANY_LABEL & ~(1 << OUTSIDE), start, end);
      allowed[start] &= OPENING;
      allowed[end - 1] &= CLOSING;
    } else {
      allowed.fill(1 << MIDDLE, start, end);
      allowed[start] = 1 << BEGIN;
      allowed[end - 1] = 1 << (end - start === 1 ? SINGLE : END);
    }
  }
  return allowed;
}
