import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Jobs } from '../jobs/jobs.js';
import type { Task } from '../jobs/messages.js';
import { type Api, jsonBody, jsonReply } from '../routing.js';
import { ArchiveQuery } from '../schemas/archive-search.js';
import { Id, Reviewer, ShortText } from '../schemas/common.js';
import { Job, JobParameter } from '../schemas/job.js';

const tags = ['Jobs'];

/** The jobs that a JSON body alone describes. Only an http or https URL is fetched: anything else would name a file. */
const PLAIN_JOBS = {
  query: ['Ask a question such as 莫高窟+东南', z.strictObject({ text: ShortText })],
  discover: ['Search the web for data sets on a subject', z.strictObject({ keyword: ShortText })],
  fetch: [
    'Fetch one page into the archive, and read it',
    z.strictObject({ url: z.url({ protocol: /^https?$/, error: 'give an http or https URL' }) }),
  ],
  reread: ['Read again the archived pages that another model or other rules read', z.strictObject({})],
  index: ['Bring the archive’s search index up to date', z.strictObject({})],
  xpath: ['Search the archive by an XPath', ArchiveQuery],
  undo: [
    'Undo one of the reviewer’s own batches: an import, an edit or decisions',
    z.strictObject({ batchId: Id, reviewer: Reviewer }),
  ],
} as const;

export function addJobRoutes(api: Api, jobs: Jobs): void {
  for (const [kind, [summary, body]] of Object.entries(PLAIN_JOBS)) {
    api.openapi(
      createRoute({
        method: 'post',
        path: `/api/jobs/${kind}`,
        tags,
        summary,
        request: { body: jsonBody(body) },
        responses: jsonReply(Job),
      }),
      async (context) => {
        const { reviewer, ...values } = context.req.valid('json') as { reviewer?: string };
        return context.json(await jobs.start(() => ({ kind, ...values }) as Task, { reviewer }));
      },
    );
  }

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/jobs/{id}',
      tags,
      summary: 'How far a job has come, and its result',
      request: {
        params: JobParameter,
        query: z.object({ after: z.coerce.number().int().min(0).default(0).describe('How many pages to leave out') }),
      },
      responses: jsonReply(Job),
    }),
    (context) => {
      const { job } = jobs.get(context.req.valid('param').id);
      return context.json({ ...job, pages: job.pages.slice(context.req.valid('query').after) });
    },
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/api/jobs/{id}',
      tags,
      summary: 'Cancel a job. A run can be resumed; an import leaves nothing behind',
      request: { params: JobParameter },
      responses: jsonReply(Job),
    }),
    async (context) => context.json(await jobs.cancel(context.req.valid('param').id)),
  );
}
