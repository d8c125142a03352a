import { createRoute } from '@hono/zod-openapi';
import type { Workspace } from '../../gazetteer/workspace.js';
import { listRuns, runReport } from '../../pipeline/reports.js';
import { whenUnlocked } from '../database-turn.js';
import { type Api, jsonReply } from '../routing.js';
import { IdParameter, Paging, pageOf } from '../schemas/common.js';
import { Run, RunReport } from '../schemas/run.js';

const tags = ['Runs'];

export function addRunRoutes(api: Api, workspace: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/runs',
      tags,
      summary: 'List runs with their yield, newest first',
      request: { query: Paging },
      responses: jsonReply(pageOf(Run)),
    }),
    (context) => context.json(listRuns(workspace, context.req.valid('query'))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/runs/{id}',
      tags,
      summary: 'A run’s report',
      request: { params: IdParameter },
      responses: jsonReply(RunReport),
    }),
    async (context) => context.json(await whenUnlocked(() => runReport(workspace, context.req.valid('param').id))),
  );
}
