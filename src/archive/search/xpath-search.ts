import type { Database } from '../../db/database.js';
import { PageFailure } from '../../domain/fetched-page.js';
import type { Progress } from '../../domain/progress.js';
import { readPage } from '../../page/read.js';
import { collapseSpace, TEXT } from '../../page/tree.js';
import { compileXPath } from '../../page/xpath/compile.js';
import { nodeOf, type XPath } from '../../page/xpath/item.js';
import { absolutePaths } from '../../page/xpath/write.js';
import { shownText } from '../../rules/shown-text.js';
import { archivedPage } from '../store.js';
import type { PageCursor } from './cursors.js';
import type { ArchiveHit } from './hit.js';
import { newestContentId } from './ranking.js';

type NodeHit = Pick<ArchiveHit, 'contentId' | 'path' | 'node' | 'label' | 'text'>;

/** Only the start of a large element is shown. */
const MAX_SHOWN_NODES = 500;

/**
 * What an XPath selects on archived pages, newest first, until there are `wanted` hits. Each page is parsed, so
 * `pages` narrows the search to those that the index finds.
 */
export function selectInArchive(
  db: Database,
  xpath: string,
  pages: PageCursor | null,
  wanted: number,
  progress?: Progress,
): { hits: NodeHit[]; isCut: boolean } {
  const select = compileXPath(xpath);
  const stored = db.sql<number>('SELECT coalesce(max(content_id), 0) FROM bodies WHERE content_id <= ?').pluck();
  const seek = (upTo: number): number => pages?.seek(upTo) ?? stored.get(upTo) ?? 0;
  const hits: NodeHit[] = [];
  let read = 0;
  let contentId = seek(newestContentId(db));
  for (; contentId > 0 && hits.length <= wanted; contentId = seek(contentId - 1)) {
    for (const hit of hitsOnPage(db, contentId, select, wanted + 1 - hits.length)) hits.push(hit);
    progress?.('Reading pages', ++read, null);
  }
  return { hits: hits.slice(0, wanted), isCut: hits.length > wanted };
}

function hitsOnPage(db: Database, contentId: number, select: XPath, limit: number): NodeHit[] {
  const fetched = archivedPage(db, contentId);
  try {
    const tree = fetched === null ? [] : readPage(fetched).tree;
    const items = tree.length === 0 ? [] : select(tree).slice(0, limit);
    if (items.length === 0) return [];
    const pathOf = absolutePaths(tree);
    return items.map((item) => {
      const node = nodeOf(item);
      const attribute = 'owner' in item ? item.attribute : null;
      const shown = { ...node, end: Math.min(node.end, node.start + MAX_SHOWN_NODES) };
      return {
        contentId,
        path: attribute === null ? pathOf(node) : `${pathOf(node)}/@${attribute}`,
        node: node.start,
        label: attribute ?? (node.tag === TEXT ? (node.parent ?? node) : node).tag,
        text: collapseSpace('owner' in item ? item.text : shownText(tree, shown)).trim(),
      };
    });
  } catch (error) {
    if (error instanceof PageFailure) return [];
    throw error;
  }
}
