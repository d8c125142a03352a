import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createRoute } from '@hono/zod-openapi';
import { ToposcoutError } from '../../domain/errors.js';
import type { Jobs } from '../jobs/jobs.js';
import type { Task } from '../jobs/messages.js';
import { saveUpload } from '../jobs/upload.js';
import { type Api, attachment, FAILURE_REPLY, jsonBody, jsonReply } from '../routing.js';
import { ExportRequest, ImportRequest } from '../schemas/files.js';
import { Job, JobParameter } from '../schemas/job.js';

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
      const { fileName, nameColumn, reviewer, token: _token, ...given } = context.req.valid('query');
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

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/jobs/export',
      tags,
      summary: 'Export places to a file',
      request: { body: jsonBody(ExportRequest) },
      responses: jsonReply(Job),
    }),
    async (context) =>
      context.json(await jobs.start((folder) => ({ kind: 'export', folder, options: context.req.valid('json') }))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/jobs/{id}/file',
      tags,
      summary: 'The file that a finished export wrote',
      request: { params: JobParameter },
      responses: { 200: { description: 'The file', content: FILE }, ...FAILURE_REPLY },
    }),
    (context) => {
      const { job, folder } = jobs.get(context.req.valid('param').id);
      if (job.result === null || !('fileName' in job.result)) {
        throw new ToposcoutError('not-found', 'That job has no file. Wait for an export to finish.');
      }
      const { fileName } = job.result;
      const file = Readable.toWeb(createReadStream(join(folder, fileName))) as ReadableStream;
      return context.body(file, 200, attachment(fileName));
    },
  );
}
