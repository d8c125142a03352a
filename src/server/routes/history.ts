import { createRoute } from '@hono/zod-openapi';
import { type Change, placeHistory } from '../../gazetteer/history/read-history.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { periodReport } from '../../review/period-report.js';
import { historyEntryOf } from '../history-entries.js';
import { type Api, jsonReply } from '../routing.js';
import { IdParameter, Paging, pageOf } from '../schemas/common.js';
import { HistoryEntry, PeriodChanges, PeriodQuery } from '../schemas/history.js';

const tags = ['Gazetteer'];

export function addHistoryRoutes(api: Api, workspace: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/places/{id}/history',
      tags,
      summary: 'What was done to a place, by whom and on what evidence, latest first',
      request: { params: IdParameter, query: Paging },
      responses: jsonReply(pageOf(HistoryEntry)),
    }),
    (context) => {
      const { limit, offset } = context.req.valid('query');
      const entries = new Map<string, Change[]>();
      for (const change of placeHistory(workspace.db, context.req.valid('param').id)) {
        const key = `${change.batch.id} ${change.placeId}`;
        const entry = entries.get(key) ?? [];
        entry.push(change);
        entries.set(key, entry);
      }
      const shown = [...entries.values()].reverse().slice(offset, offset + limit);
      return context.json({ total: entries.size, items: shown.map((changes) => historyEntryOf(workspace, changes)) });
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/changes',
      tags,
      summary: 'A period’s changes with their evidence, oldest first',
      request: { query: PeriodQuery },
      responses: jsonReply(PeriodChanges),
    }),
    (context) => {
      const { total, entries, imports } = periodReport(workspace, context.req.valid('query'));
      return context.json({ total, items: entries.map((changes) => historyEntryOf(workspace, changes)), imports });
    },
  );
}
