import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Workspace } from '../../gazetteer/workspace.js';
import { readPage } from '../../page/read.js';
import { markName } from '../../review/mark-name.js';
import { writeInTurn } from '../database-turn.js';
import { shownChildren, treeNodeOf } from '../page-outline.js';
import { PAGE_VIEW_POLICY, pageViewHtml } from '../page-view.js';
import { type Api, FAILURE_REPLY, jsonBody, jsonReply } from '../routing.js';
import { Candidate } from '../schemas/candidate.js';
import { IdParameter, Paging, pageOf, ShortText } from '../schemas/common.js';
import { ArchivedPageInfo, TreeNode } from '../schemas/page.js';
import { storedPage } from '../stored-page.js';

const tags = ['Archive'];
const NumberInUrl = z.coerce.number().int().min(0).optional();

export function addPageRoutes(api: Api, workspace: Workspace): void {
  const { db } = workspace;

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/pages/{id}',
      tags,
      summary: 'An archived page’s URL, title and date',
      request: { params: IdParameter },
      responses: jsonReply(ArchivedPageInfo),
    }),
    (context) => {
      const { id } = context.req.valid('param');
      const page = storedPage(db, id);
      return context.json({ contentId: id, url: page.url, title: readPage(page).title, fetchedAt: page.fetchedAt });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/pages/{id}/view',
      tags,
      summary: 'An archived page as inert HTML, with a node or a sentence marked',
      request: {
        params: IdParameter,
        query: z.object({ node: NumberInUrl, offset: NumberInUrl, length: NumberInUrl }),
      },
      responses: {
        200: { description: 'The page', content: { 'text/html': { schema: z.string() } } },
        ...FAILURE_REPLY,
      },
    }),
    (context) => {
      const { node, ...sentence } = context.req.valid('query');
      const page = readPage(storedPage(db, context.req.valid('param').id));
      context.header('Content-Security-Policy', PAGE_VIEW_POLICY);
      return context.html(pageViewHtml(page, node === undefined ? null : { node, ...sentence }));
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/pages/{id}/nodes',
      tags,
      summary: 'The children of one node of an archived page; by default, of the document',
      request: { params: IdParameter, query: Paging.extend({ parent: NumberInUrl }) },
      responses: jsonReply(pageOf(TreeNode)),
    }),
    (context) => {
      const { parent = 0, limit, offset } = context.req.valid('query');
      const { tree } = readPage(storedPage(db, context.req.valid('param').id));
      const children = parent < tree.length ? shownChildren(tree[parent]) : [];
      const items = children.slice(offset, offset + limit).map((child) => treeNodeOf(tree, child));
      return context.json({ total: children.length, items });
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/pages/{id}/names',
      tags,
      summary: 'Make a candidate of a name that was missed on a page',
      request: {
        params: IdParameter,
        body: jsonBody(z.strictObject({ name: ShortText, node: z.int().min(0).default(0) })),
      },
      responses: jsonReply(Candidate),
    }),
    async (context) => {
      const marked = { contentId: context.req.valid('param').id, ...context.req.valid('json') };
      return context.json(await writeInTurn(db, () => markName(workspace, marked)));
    },
  );
}
