import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Workspace } from '../../gazetteer/workspace.js';
import { fieldKeys } from '../../rules/records.js';
import { formatRule } from '../../rules/rule.js';
import { deleteRule, getRule, listRules } from '../../rules/store.js';
import { draftRule, type MarkedPage, teachRule } from '../../rules/teach.js';
import { whenUnlocked } from '../database-turn.js';
import { type Api, attachment, jsonBody, jsonReply } from '../routing.js';
import { rulePreview } from '../rule-preview.js';
import { Paging, pageOf, ShortText } from '../schemas/common.js';
import { Lesson, RulePreview, RuleSummary } from '../schemas/rule.js';
import { storedPage } from '../stored-page.js';

const tags = ['Site rules'];
const params = z.object({ name: ShortText });

export function addRuleRoutes(api: Api, { db }: Workspace): void {
  const pagesOf = (samples: Lesson['samples']): MarkedPage[] =>
    samples.map(({ contentId, marks }) => ({ page: storedPage(db, contentId), marks }));

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/rules',
      tags,
      summary: 'List the rules',
      request: { query: Paging },
      responses: jsonReply(pageOf(RuleSummary)),
    }),
    (context) => {
      const { limit, offset } = context.req.valid('query');
      const all = listRules(db);
      const items = all.slice(offset, offset + limit).map(({ rule, samples, updatedAt }) => {
        return {
          name: rule.name,
          pages: rule.pages,
          fields: fieldKeys(rule),
          list: rule.each.length > 0,
          samples,
          updatedAt,
        };
      });
      return context.json({ total: all.length, items });
    },
  );

  api.openapi(
    createRoute({
      method: 'post',
      path: '/api/rules/{name}/preview',
      tags,
      summary: 'Learn a rule from marks and show what it reads, without saving it',
      request: { params, body: jsonBody(Lesson) },
      responses: jsonReply(RulePreview),
    }),
    (context) => {
      const { samples, ...options } = context.req.valid('json');
      const rule = draftRule(db, context.req.valid('param').name, pagesOf(samples), options);
      return context.json(rulePreview(db, rule, samples[samples.length - 1].contentId));
    },
  );

  api.openapi(
    createRoute({
      method: 'put',
      path: '/api/rules/{name}',
      tags,
      summary: 'Learn a rule from marks and save it; one of that name is refined',
      request: { params, body: jsonBody(Lesson) },
      responses: jsonReply(params),
    }),
    async (context) => {
      const { samples, ...options } = context.req.valid('json');
      const { name } = await whenUnlocked(() =>
        teachRule(db, context.req.valid('param').name, pagesOf(samples), options),
      );
      return context.json({ name });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/rules/{name}',
      tags,
      summary: 'A rule’s file',
      request: { params },
      responses: { 200: { description: 'The file, which `toposcout rules` can read' } },
    }),
    (context) => {
      const rule = getRule(db, context.req.valid('param').name);
      return context.body(formatRule(rule), 200, attachment(`${rule.name}.json`));
    },
  );

  api.openapi(
    createRoute({
      method: 'delete',
      path: '/api/rules/{name}',
      tags,
      summary: 'Delete a rule',
      request: { params },
      responses: jsonReply(params),
    }),
    async (context) => {
      const { name } = context.req.valid('param');
      await whenUnlocked(() => deleteRule(db, name));
      return context.json({ name });
    },
  );
}
