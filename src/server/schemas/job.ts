import { z } from 'zod';
import { QueryResult } from './answer.js';
import { ArchiveHits } from './archive-search.js';
import { SourcedClaim } from './claim.js';
import { Failure } from './common.js';
import { ExportResult, ImportReport } from './files.js';

export const JobParameter = z.object({ id: z.uuid('give the id of a job') });

export const JobPage = z
  .object({
    url: z.string(),
    outcome: z.string().describe('kept, dropped, failed, refused or redirected'),
    reason: z.string(),
    detail: z.string(),
    score: z.number().nullable().describe('Relevance, from 0 to 1'),
    contentId: z.int().nullable(),
    title: z.string(),
    claimCount: z.int(),
    claims: z.array(SourcedClaim).describe('The strongest few'),
  })
  .meta({ id: 'JobPage' });
export type JobPage = z.infer<typeof JobPage>;

const JobResult = z.union([
  QueryResult,
  ImportReport,
  ExportResult,
  ArchiveHits,
  z.object({ run: z.int() }),
  z.object({ indexed: z.int() }),
  z.object({ batchId: z.int() }),
]);
export type JobResult = z.infer<typeof JobResult>;

export const Job = z
  .object({
    id: z.string(),
    kind: z.string(),
    status: z.enum(['running', 'finished', 'failed', 'cancelled']),
    progress: z.object({ done: z.number(), total: z.number().nullable() }).nullable(),
    notes: z.array(z.string()),
    pages: z.array(JobPage).describe('In the order that they were read, from `after` on'),
    result: JobResult.nullable(),
    error: Failure.nullable(),
  })
  .meta({ id: 'Job' });
export type Job<Result = JobResult> = Omit<z.infer<typeof Job>, 'result'> & { result: Result | null };
