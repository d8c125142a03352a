import { createRoute } from '@hono/zod-openapi';
import { searchDatasets } from '../../datasets/search.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { type Api, jsonReply } from '../routing.js';
import { DatasetQuery, DatasetResults } from '../schemas/dataset.js';

export function addDatasetRoutes(api: Api, { db }: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/datasets',
      tags: ['Data sets'],
      summary: 'Search the profiles of data sets by text, facet and area',
      request: { query: DatasetQuery },
      responses: jsonReply(DatasetResults),
    }),
    (context) => {
      const { search: text, bbox, limit, offset, ...facets } = context.req.valid('query');
      return context.json(searchDatasets(db, { text, bbox, limit, offset, facets }));
    },
  );
}
