import { PageFailure } from '../domain/fetched-page.js';
import type { Progress } from '../domain/progress.js';
import type { Page } from '../page/page.js';
import { combine, hashOf } from './features/tokens.js';

/** A page to learn from. Pages are loaded one at a time, as thousands of trees would not fit in memory. */
export interface Example {
  /** Its file or address. It decides whether the page is held back, so that later training holds it back too. */
  source: string;
  /** @throws PageFailure, which skips the example */
  load(): Page | Promise<Page>;
}

export interface FilterExample extends Example {
  label: string;
}

export interface ReaderExample extends Example {
  /** Every text that would be right for each field. A field that is left out is taken to be absent from the page. */
  fields: Readonly<Record<string, readonly string[]>>;
}

export interface TrainingOptions {
  seed?: number;
  progress?: Progress;
}

interface SkippedExample {
  source: string;
  reason: string;
}

/** What `use` makes of each page that can be read. */
export async function mapPages<Given extends Example, Result>(
  examples: readonly Given[],
  use: (page: Page, example: Given) => Result,
  progress?: Progress,
): Promise<{ results: Result[]; skipped: SkippedExample[] }> {
  const results: Result[] = [];
  const skipped: SkippedExample[] = [];
  for (const [index, example] of examples.entries()) {
    try {
      results.push(use(await example.load(), example));
    } catch (error) {
      if (!(error instanceof PageFailure)) throw error;
      skipped.push({ source: example.source, reason: error.message });
    }
    progress?.('Reading pages', index + 1, examples.length);
  }
  return { results, skipped };
}

/** An order that looks random, and in which an example keeps its place as others come and go. */
export function inLotOrder<Item extends { source: string }>(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, lot: combine(hashOf(item.source), 0) }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
}

/** Holds back `share` of the items, and at least one. */
export function holdBack<Item extends { source: string }>(
  items: readonly Item[],
  share: number,
): { heldBack: Item[]; training: Item[] } {
  const ordered = inLotOrder(items);
  const count = Math.max(1, Math.round(items.length * share));
  return { heldBack: ordered.slice(0, count), training: ordered.slice(count) };
}

/** Right, wrong and missed answers for one label or field. */
export class Tally {
  right = 0;
  wrong = 0;
  missed = 0;

  get f1(): number {
    return (2 * this.right) / Math.max(1, 2 * this.right + this.wrong + this.missed);
  }
}

/** A model's figures on the held-back examples. */
export interface Scores {
  /** A filter's accuracy; a reader's F1 over all fields. */
  overall: number;
  /** For each label or field. */
  f1: Record<string, number>;
}

export interface TrainingReport {
  trainedOn: number;
  heldBack: number;
  skipped: SkippedExample[];
  rounds: number;
  scores: Scores;
  /** Of the model in use, where there is one. */
  currentScores: Scores | null;
}
