import { z } from 'zod';
import { Candidate } from './candidate.js';

export const PageCounts = z
  .object({ fetched: z.int(), relevant: z.int(), failed: z.int(), refused: z.int() })
  .meta({ id: 'PageCounts' });

export const Run = z
  .object({
    id: z.int(),
    kind: z.string().describe('query, maintenance, ingest or discover'),
    label: z.string(),
    status: z.string().describe('running, finished, stopped, failed or killed'),
    error: z.string().nullable(),
    startedAt: z.string(),
    finishedAt: z.string().nullable(),
    pages: PageCounts,
    found: z.int().describe('Candidates inside the territory that the run was the first to find'),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof Run>;

export const RunReport = Run.extend({
  candidates: z.int().describe('In the queue, with evidence on the pages that the run kept'),
  outsideTerritory: z.int(),
  accepted: z.int(),
  outcomes: z.array(z.object({ outcome: z.string(), reason: z.string(), pages: z.int() })),
  crawls: z.array(
    z.object({
      label: z.string(),
      kind: z.string(),
      provider: z.string().nullable(),
      pages: PageCounts,
      found: z.int(),
    }),
  ),
  sites: z.array(z.object({ site: z.string(), pages: z.int(), kept: z.int(), failed: z.int(), found: z.int() })),
  best: z.array(Candidate),
  attention: z.array(z.object({ kind: z.string(), subject: z.string(), count: z.int(), text: z.string() })),
}).meta({ id: 'RunReport' });
export type RunReport = z.infer<typeof RunReport>;
