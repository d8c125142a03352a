import { archivePage } from '../archive/store.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { replaceClaims } from '../review/replace-claims.js';
import type { PageAnalysis } from './analyse-page.js';

/** Archives a page and stores its claims. A dropped page keeps the claims that an earlier query read from it. */
export function recordPage(workspace: Workspace, runId: number, analysis: PageAnalysis): { contentId: number } {
  return workspace.db.write(() => {
    const contentId = archivePage(workspace.db, analysis.packed);
    if (analysis.relevance?.kept !== false) recordClaims(workspace, runId, contentId, analysis);
    return { contentId };
  });
}

/** Replaces an archived page's claims, unless the same reader made them. */
export function recordClaims(
  { db, gazetteer }: Workspace,
  runId: number,
  contentId: number,
  { readWith, packed, claims }: PageAnalysis,
): void {
  db.write(() => {
    const { changes } = db
      .sql(
        'UPDATE contents SET read_with = @readWith, published_at = @publishedAt WHERE id = @contentId AND read_with IS NOT @readWith',
      )
      .run({ readWith, publishedAt: packed.publishedAt, contentId });
    if (changes > 0) replaceClaims(db, gazetteer, contentId, runId, claims);
  });
}
