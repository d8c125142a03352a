import type { Evidence, Mark } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Mention, Span } from '../domain/mention.js';
import { evidenceIn } from '../page/evidence.js';
import type { Page } from '../page/page.js';
import type { ParsedText } from '../spatial/relations/relations.js';
import type { PageReferents } from '../spatial/resolve/resolve-page.js';
import { sentenceAround } from '../text/sentences.js';
import type { Field } from './fields.js';
import { tellsOfThePast } from './history.js';
import type { Outline } from './outline.js';
import type { PlacedMention } from './subject.js';

/** What is known of a page before its claims are read. Lists and maps go by block index. */
export interface Reading extends Outline {
  page: Page;
  mentions: readonly (readonly Mention[])[];
  /** The blocks that hold a word which could state a relation or another name. */
  parsed: ReadonlyMap<number, ParsedText>;
  fields: ReadonlyMap<number, Field>;
  subject: PlacedMention | null;
  referents: PageReferents;
  gazetteer: GazetteerView;
}

export function isHistorical({ page, inHistory }: Reading, blockIndex: number, focus: Span): boolean {
  if (inHistory[blockIndex]) return true;
  const { folded } = page.blocks[blockIndex];
  const { start, end } = sentenceAround(folded, focus);
  return tellsOfThePast(folded.slice(start, end));
}

/** A part that stands in another block, as a heading's name does, is given as null and gets no mark. */
export function evidenceOf(
  { page }: Reading,
  blockIndex: number,
  focus: Span,
  parts: Partial<Record<Mark['role'], Span | null>>,
): Evidence {
  const marks = Object.entries(parts).flatMap(([role, span]) =>
    span ? [{ role: role as Mark['role'], start: span.start, end: span.end }] : [],
  );
  return evidenceIn(
    page.blocks[blockIndex],
    focus,
    marks.sort((a, b) => a.start - b.start),
  );
}

/** A name's own doubt counts for half, as a statement about it is further proof that it is one. */
export function confidenceOf(statement: number, ...names: Mention[]): number {
  return (
    Math.round(names.reduce((product, { confidence }) => (product * (1 + confidence)) / 2, statement) * 1000) / 1000
  );
}

/** Of the claims that share a key, the surest, in the order in which the keys first came. */
export function surestOfEach<Claim extends { confidence: number }>(
  claims: readonly Claim[],
  keyOf: (claim: Claim) => string,
): Claim[] {
  const surest = new Map<string, Claim>();
  for (const claim of claims) {
    const key = keyOf(claim);
    if (claim.confidence > (surest.get(key)?.confidence ?? -1)) surest.set(key, claim);
  }
  return [...surest.values()];
}
