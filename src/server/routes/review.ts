import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Workspace } from '../../gazetteer/workspace.js';
import { decide } from '../../review/decide.js';
import { candidateDetail } from '../../review/detail.js';
import { listCandidates, queueCounts, queueSites } from '../../review/queue.js';
import { undoDecisions } from '../../review/undo.js';
import { whenUnlocked, writeInTurn } from '../database-turn.js';
import { type Api, jsonBody, jsonReply } from '../routing.js';
import { Candidate, CandidateFilter, QueueSites, QueueSummary } from '../schemas/candidate.js';
import { CandidateDetail } from '../schemas/candidate-detail.js';
import { Id, IdParameter, pageOf, Reviewer } from '../schemas/common.js';
import { DecisionBatch, DecisionsRequest } from '../schemas/decision.js';

const tags = ['Review'];

/** Reading the queue first brings it up to date, so even that may have to wait for the write lock. */
export function addReviewRoutes(api: Api, workspace: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/candidates',
      tags,
      summary: 'List candidates, best first',
      request: { query: CandidateFilter },
      responses: jsonReply(pageOf(Candidate)),
    }),
    async (context) => context.json(await whenUnlocked(() => listCandidates(workspace, context.req.valid('query')))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/candidates/{id}',
      tags,
      summary: 'All that is needed to decide a candidate',
      request: { params: IdParameter },
      responses: jsonReply(CandidateDetail),
    }),
    async (context) =>
      context.json(await whenUnlocked(() => candidateDetail(workspace, context.req.valid('param').id))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/queue/counts',
      tags,
      summary: 'Count candidates by status',
      responses: jsonReply(QueueSummary),
    }),
    async (context) => context.json(await whenUnlocked(() => queueCounts(workspace))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/queue/sites',
      tags,
      summary: 'The sites with most candidates in the queue',
      responses: jsonReply(QueueSites),
    }),
    (context) => context.json({ items: queueSites(workspace) }),
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/decisions',
      tags,
      summary: 'Decide candidates, all or none, as one batch',
      description: 'Answers 409 if a candidate was decided or has changed since the revision given.',
      request: { body: jsonBody(DecisionsRequest) },
      responses: jsonReply(DecisionBatch),
    }),
    async (context) => {
      const { decisions, reviewer } = context.req.valid('json');
      return context.json(await writeInTurn(workspace.db, () => decide(workspace, decisions, reviewer)));
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/decisions/undo',
      tags,
      summary: 'Undo one of the reviewer’s own batches, by default the last',
      request: { body: jsonBody(z.strictObject({ batchId: Id.optional(), reviewer: Reviewer })) },
      responses: jsonReply(DecisionBatch),
    }),
    async (context) => {
      const { batchId, reviewer } = context.req.valid('json');
      return context.json(await writeInTurn(workspace.db, () => undoDecisions(workspace, reviewer, batchId)));
    },
  );
}
