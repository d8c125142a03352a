import type { Database } from '../db/database.js';
import { readLexicon } from '../text/lexicon.js';

export const BARE_NAME = '';

/** One lucky directory page must not make its term look best for ever. */
const MAX_COUNTED_FINDS = 10;

/** Picks terms by their yield so far, and keeps trying the less known ones (the UCB1 rule). */
export class TermChooser {
  readonly terms: string[];
  private readonly record = new Map<string, { asks: number; meanYield: number }>();

  constructor(db: Database, userFolder: string | null) {
    this.terms = [
      ...new Set([BARE_NAME, ...readLexicon('query-terms.txt', userFolder).flatMap(({ fields }) => fields)]),
    ];
    const rows = db
      .sql<{ term: string; asks: number; meanYield: number }>(
        `SELECT term, count(*) AS asks, avg(min(found, @most) * 1.0 / @most) AS meanYield FROM asks WHERE asked_at IS NOT NULL GROUP BY term`,
      )
      .all({ most: MAX_COUNTED_FINDS });
    for (const term of this.terms)
      this.record.set(term, rows.find((row) => row.term === term) ?? { asks: 0, meanYield: 0 });
  }

  /** The most promising term that is not among `spent`. The choice counts as a try, so that one plan spreads its bets. */
  choose(spent: readonly string[]): string | null {
    const total = [...this.record.values()].reduce((sum, { asks }) => sum + asks, 1);
    const promiseOf = ({ asks, meanYield }: { asks: number; meanYield: number }): number =>
      asks === 0 ? Number.MAX_VALUE : meanYield + 0.3 * Math.sqrt(Math.log(total) / asks);
    const [best] = [...this.record]
      .filter(([term]) => !spent.includes(term))
      .sort(([, a], [, b]) => promiseOf(b) - promiseOf(a));
    if (best === undefined) return null;
    best[1].asks++;
    return best[0];
  }
}
