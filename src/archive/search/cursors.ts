import type { Database } from '../../db/database.js';
import type { LabelSynonyms } from '../../page/labels.js';
import { PASSAGES_PER_PAGE } from './indexer.js';
import type { Condition, Term } from './query.js';
import { phraseOf } from './tokens.js';

export interface TermMatch {
  term: Term;
  passageIds: readonly number[];
  /** Higher for a term that few pages have. */
  rarity: number;
}

/**
 * Walks the pages that meet a condition, newest first. FTS5 can join conditions only within one passage, and ranking
 * all matches of a common word would take as long as the archive is large; a cursor reads only as far as it is asked.
 */
export interface PageCursor {
  /** The highest content id up to this one that matches, or 0. Calls must not ask for higher ids than before. */
  seek(contentId: number): number;
  /** What matched on the page that `seek` last gave. */
  matches(): TermMatch[];
}

export function openCursor(db: Database, condition: Condition, synonyms: LabelSynonyms): PageCursor {
  if (condition.kind === 'term') return new TermCursor(db, condition, synonyms);
  const open = (parts: readonly Condition[]): PageCursor[] => parts.map((part) => openCursor(db, part, synonyms));
  return condition.kind === 'or' ? anyOf(open(condition.parts)) : allOf(open(condition.parts), open(condition.without));
}

function anyOf(parts: readonly PageCursor[]): PageCursor {
  let current: PageCursor[] = [];
  return {
    seek(contentId) {
      const found = parts.map((part) => part.seek(contentId));
      const highest = Math.max(...found);
      current = parts.filter((_, at) => found[at] === highest);
      return highest;
    },
    matches: () => current.flatMap((part) => part.matches()),
  };
}

function allOf(parts: readonly PageCursor[], without: readonly PageCursor[]): PageCursor {
  let current = Number.POSITIVE_INFINITY;
  return {
    seek(contentId) {
      if (current <= contentId) return current;
      for (current = contentId; current > 0; ) {
        const lowest = parts.reduce((upTo, part) => part.seek(upTo), current);
        if (lowest < current) current = lowest;
        else if (without.some((part) => part.seek(lowest) === lowest)) current--;
        else break;
      }
      return current;
    },
    matches: () => parts.flatMap((part) => part.matches()),
  };
}

const MIN_CHUNK = 256;
const MAX_CHUNK = 4_096;
/** Starting another query costs about as much as reading this many rows. */
const ROWS_PER_QUERY = 1_000;

class TermCursor implements PageCursor {
  private readonly expression: string;
  private chunk: number[] = [];
  private at = 0;
  private chunkSize = MIN_CHUNK;
  private isLastChunk = false;
  private seeksInChunk = 0;
  private rarity = 0;
  private contentId = Number.POSITIVE_INFINITY;
  private passageIds: number[] = [];

  constructor(
    private readonly db: Database,
    private readonly term: Term,
    synonyms: LabelSynonyms,
  ) {
    const phrase = phraseOf(term.text, term.isPrefix);
    const labels = term.labels.map((label) => (synonyms.get(label) ?? [label]).map((key) => `"${key}"`).join(' OR '));
    this.expression = [
      ...(phrase === null ? [] : [`words : ${phrase}`]),
      ...labels.map((any) => `labels : (${any})`),
    ].join(' AND ');
  }

  seek(contentId: number): number {
    if (this.contentId <= contentId) return this.contentId;
    let next = this.passageBelow((contentId + 1) * PASSAGES_PER_PAGE);
    this.seeksInChunk++;
    this.contentId = Math.floor(next / PASSAGES_PER_PAGE);
    this.passageIds = [];
    for (const first = this.contentId * PASSAGES_PER_PAGE; next > 0 && next >= first; next = this.passageBelow(next)) {
      this.passageIds.push(next);
    }
    return this.contentId;
  }

  matches(): TermMatch[] {
    return [{ term: this.term, passageIds: this.passageIds, rarity: this.rarity }];
  }

  private passageBelow(limit: number): number {
    while (this.chunk[this.at] >= limit) this.at++;
    if (this.at === this.chunk.length && !this.isLastChunk) this.readChunk(limit);
    return this.chunk[this.at] ?? 0;
  }

  private readChunk(limit: number): void {
    // Beside a rarer word most rows are passed over, and jumping to each page is cheaper than reading on.
    const isWellUsed = (this.seeksInChunk - 1) * ROWS_PER_QUERY > this.chunk.length || limit === this.chunk.at(-1);
    if (this.chunk.length > 0) this.chunkSize = isWellUsed ? Math.min(this.chunkSize * 2, MAX_CHUNK) : MIN_CHUNK;
    // FTS5 skips ahead only for an integer bound, and JavaScript numbers are bound as reals.
    this.chunk = this.db
      .sql<number>(
        'SELECT rowid FROM passage_index WHERE passage_index MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?',
      )
      .pluck()
      .all(this.expression, BigInt(limit), this.chunkSize);
    this.at = 0;
    this.isLastChunk = this.chunk.length < this.chunkSize;
    this.seeksInChunk = 0;
    if (this.rarity > 0) return;
    const pagesPassed = (limit - (this.isLastChunk ? 0 : this.chunk[this.chunk.length - 1])) / PASSAGES_PER_PAGE;
    this.rarity = Math.log(2 + pagesPassed / Math.max(1, this.chunk.length));
  }
}
