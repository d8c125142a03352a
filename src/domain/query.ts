import type { Direction } from './location.js';

/** "地名" or "地名+空间关系词". */
export interface Query {
  name: string;
  term: string | null;
  /** The bearing that the term names, if it names one. */
  direction: Direction | null;
  /** Other names that count as `name`. */
  aliases: string[];
  /** A division sent along to tell a small or ambiguous name from its namesakes. */
  qualifier: string | null;
  /** Known places that tell namesakes apart on the pages found: the place asked about, or its division. */
  hintIds: number[];
}
