import { createRoute } from '@hono/zod-openapi';
import type { Jobs } from '../jobs/jobs.js';
import type { Task } from '../jobs/messages.js';
import { saveUpload } from '../jobs/upload.js';
import { type Api, jsonReply } from '../routing.js';
import { ImportRequest } from '../schemas/files.js';
import { Job } from '../schemas/job.js';

const tags = ['Jobs'];
const FILE = { 'application/octet-stream': { schema: { type: 'string', format: 'binary' } } } as const;

export function addFileRoutes(api: Api, jobs: Jobs): void {
  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/jobs/import',
      tags,
      summary: 'Import the table or GIS file that is the request’s body',
      request: { query: ImportRequest, body: { content: FILE } },
      responses: jsonReply(Job),
    }),
    async (context) => {
      const { fileName, nameColumn, reviewer, ...given } = context.req.valid('query');
      const options = {
        ...given,
        source: fileName,
        columns: nameColumn === undefined ? undefined : { name: nameColumn },
      };
      const prepare = async (folder: string): Promise<Task> => {
        return { kind: 'import', path: await saveUpload(context.req.raw, fileName, folder), options };
      };
      return context.json(await jobs.start(prepare, { reviewer }));
    },
  );
}
