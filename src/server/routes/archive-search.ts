import { createRoute } from '@hono/zod-openapi';
import { unindexedCount } from '../../archive/search/indexer.js';
import { isXPathQuery, searchArchive } from '../../archive/search/search.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { type Api, jsonReply } from '../routing.js';
import { ArchiveHits, ArchiveQuery, ArchiveState } from '../schemas/archive-search.js';

const tags = ['Archive'];

export function addArchiveSearchRoutes(api: Api, { db, settings }: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/archive',
      tags,
      summary: 'How many pages are archived, and how many of them await POST /api/jobs/index',
      responses: jsonReply(ArchiveState),
    }),
    (context) => {
      const pages = db.sql<number>('SELECT count(*) FROM bodies').pluck().get() ?? 0;
      return context.json({ pages, unindexed: unindexedCount(db) });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/archive/search',
      tags,
      summary: 'Search the indexed pages by words and labels',
      request: { query: ArchiveQuery },
      responses: jsonReply(ArchiveHits),
    }),
    (context) => {
      const { q, ...options } = context.req.valid('query');
      if (isXPathQuery(q))
        throw new ToposcoutError('invalid', 'An XPath reads every page. Send it to /api/jobs/xpath.');
      const { hits, ...counts } = searchArchive(db, q, { ...options, lexicons: settings.lexicons });
      return context.json({ ...counts, items: hits });
    },
  );
}
