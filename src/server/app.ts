import { OpenAPIHono } from '@hono/zod-openapi';
import { bodyLimit } from 'hono/body-limit';
import { except } from 'hono/combine';
import { ToposcoutError } from '../domain/errors.js';
import { packageVersion } from '../domain/package-files.js';
import { actorOf } from '../gazetteer/history/batches.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { requireLoopbackHost, requireOwnOrigin, requireToken } from './access.js';
import { replyWithFailure } from './failures.js';
import { invalidRequest } from './invalid-request.js';
import type { Jobs } from './jobs/jobs.js';
import { addReconcileService, reconcileCors } from './reconcile/service.js';
import { addArchiveSearchRoutes } from './routes/archive-search.js';
import { addDatasetRoutes } from './routes/datasets.js';
import { addFileRoutes } from './routes/files.js';
import { addHistoryRoutes } from './routes/history.js';
import { addJobRoutes } from './routes/jobs.js';
import { addPageRoutes } from './routes/pages.js';
import { addPlaceEditRoutes } from './routes/place-edits.js';
import { addPlaceRoutes } from './routes/places.js';
import { addReviewRoutes } from './routes/review.js';
import { addRuleRoutes } from './routes/rules.js';
import { addRunRoutes } from './routes/runs.js';
import { addStatusRoute } from './routes/status.js';
import type { Api } from './routing.js';
import { tileLayerOf } from './tile-layer.js';
import { addWebApp, safetyHeaders } from './web-app.js';

const MAX_BODY_BYTES = 2_000_000;

/** The guards in the order that a request meets them, then the routes. */
export function createApp(workspace: Workspace, jobs: Jobs, token: string | null): Api {
  const { settings } = workspace;
  const version = packageVersion();
  const tiles = tileLayerOf(settings);
  const api: Api = new OpenAPIHono({
    defaultHook: (result) => {
      if (!result.success) throw invalidRequest(result.error);
    },
  });
  api.onError(replyWithFailure);
  api.notFound((context) =>
    replyWithFailure(new ToposcoutError('not-found', 'There is no such route. See /openapi.json.'), context),
  );

  api.use(safetyHeaders(tiles));
  api.use('/reconcile/*', reconcileCors(token !== null, settings.reconcileOrigins));
  api.use(except('/reconcile/*', requireOwnOrigin));
  api.use(token === null ? requireLoopbackHost : requireToken(token));
  api.use(except('/api/jobs/import', bodyLimit({ maxSize: MAX_BODY_BYTES, onError: refuseLargeBody })));

  addStatusRoute(api, { version, reviewer: actorOf(settings), territory: settings.territory, tiles });
  addReviewRoutes(api, workspace);
  addPlaceRoutes(api, workspace);
  addPlaceEditRoutes(api, workspace);
  addHistoryRoutes(api, workspace);
  addRunRoutes(api, workspace);
  addPageRoutes(api, workspace);
  addArchiveSearchRoutes(api, workspace);
  addRuleRoutes(api, workspace);
  addDatasetRoutes(api, workspace);
  addJobRoutes(api, jobs);
  addFileRoutes(api, jobs);
  addReconcileService(api, workspace.gazetteer);

  api.openAPIRegistry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  api.doc31('/openapi.json', {
    openapi: '3.1.0',
    info: { title: 'toposcout', version, description: 'Review candidates, and search and edit the gazetteer.' },
    security: token === null ? [] : [{ token: [] }],
  });
  addWebApp(api);
  return api;
}

function refuseLargeBody(): never {
  throw new ToposcoutError('limit', `A request may have ${MAX_BODY_BYTES / 1e6} MB. Send it in parts.`);
}
