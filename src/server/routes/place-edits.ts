import { createRoute } from '@hono/zod-openapi';
import { addPlace, editPlace } from '../../gazetteer/hand-edits.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { whenUnlocked } from '../database-turn.js';
import { type Api, jsonBody, jsonReply } from '../routing.js';
import { IdParameter } from '../schemas/common.js';
import { EditResult, NewPlace, PlaceEdit } from '../schemas/place-edit.js';

const tags = ['Gazetteer'];

export function addPlaceEditRoutes(api: Api, workspace: Workspace): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/places',
      tags,
      summary: 'Add a place by hand',
      request: { body: jsonBody(NewPlace) },
      responses: jsonReply(EditResult),
    }),
    async (context) => {
      const { reviewer: actor, source, ...values } = context.req.valid('json');
      return context.json(await whenUnlocked(() => addPlace(workspace, values, { actor, source })));
    },
  );

  api.openapi(
    createRoute({
      method: 'patch',
      path: '/api/places/{id}',
      tags,
      summary: 'Edit a place by hand',
      request: { params: IdParameter, body: jsonBody(PlaceEdit) },
      responses: jsonReply(EditResult),
    }),
    async (context) => {
      const { reviewer: actor, source, ...values } = context.req.valid('json');
      const { id } = context.req.valid('param');
      return context.json(await whenUnlocked(() => editPlace(workspace, id, values, { actor, source })));
    },
  );
}
