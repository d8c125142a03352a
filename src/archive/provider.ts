import type { Database } from '../db/database.js';
import type { Progress } from '../domain/progress.js';
import type { Query } from '../domain/query.js';
import type { SearchHit, SearchProvider } from '../domain/search.js';
import { labelSynonyms } from '../page/labels.js';
import { hitPage } from './search/hit.js';
import { updateSearchIndex } from './search/indexer.js';
import type { Condition } from './search/query.js';
import { rankPassages } from './search/ranking.js';
import { tokensOf } from './search/tokens.js';

/** The archive as a search provider. Its hits are archived pages, `file:` ones too: read them with `archivedPageAt`. */
export function archiveProvider(db: Database, progress?: Progress): SearchProvider {
  return {
    name: 'archive',
    async search({ name, aliases, term, qualifier }: Query, limit: number): Promise<SearchHit[]> {
      updateSearchIndex(db, { progress });
      const names = termsOf([name, ...aliases]);
      if (names.length === 0) return [];
      const anyName: Condition = { kind: 'or', parts: names };
      const hits = new Map<string, SearchHit>();
      // Pages with all the query's words come first; those with only the name may still say where it lies.
      for (const others of [termsOf([term, qualifier]), termsOf([term]), termsOf([qualifier]), []]) {
        const condition: Condition = { kind: 'and', parts: [anyName, ...others], without: [] };
        const { passages } = rankPassages(db, condition, labelSynonyms(), true);
        for (const contentId of new Set(passages.map((passage) => passage.contentId))) {
          if (hits.size === limit) return [...hits.values()];
          const { url, title, goneAt } = hitPage(db, contentId);
          if (goneAt === null && !hits.has(url)) hits.set(url, { url, title });
        }
      }
      return [...hits.values()];
    },
  };
}

function termsOf(texts: readonly (string | null)[]): Condition[] {
  return texts.flatMap((text): Condition[] =>
    text === null || tokensOf(text).length === 0 ? [] : [{ kind: 'term', text, isPrefix: false, labels: [] }],
  );
}
