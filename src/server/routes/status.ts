import { createRoute } from '@hono/zod-openapi';
import { type Api, jsonReply } from '../routing.js';
import { Status } from '../schemas/status.js';

export function addStatusRoute(api: Api, status: Status): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/status',
      tags: ['Server'],
      summary: 'The version, and the settings that the app needs',
      responses: jsonReply(Status),
    }),
    (context) => context.json(status),
  );
}
