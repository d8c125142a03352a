import { z } from 'zod';
import { CANDIDATE_KINDS, CANDIDATE_STATUSES, SET_ASIDE_REASONS } from '../../domain/candidate.js';
import { SourcedClaim } from './claim.js';
import { IdInUrl, Paging, PlaceType, ShortText, UncertainPoint } from './common.js';

export const Candidate = z
  .object({
    id: z.int(),
    revision: z.int().describe('Rises whenever the candidate changes'),
    kind: z.enum(CANDIDATE_KINDS),
    status: z.enum(CANDIDATE_STATUSES),
    setAside: z.enum(SET_ASIDE_REASONS).nullable(),
    name: z.string(),
    value: z.string().nullable().describe('The other name, the new name, or the other place of a change'),
    type: PlaceType.nullable(),
    placeId: z.int().nullable(),
    parentId: z.int().nullable(),
    parents: z.array(z.string()),
    confidence: z.number(),
    proposed: z.boolean().describe('Only put forward so far (拟命名, 公示); it cannot be accepted in bulk'),
    sites: z.int().describe('Independent sites: copies of one text count once'),
    location: UncertainPoint.nullable(),
    claims: z.array(SourcedClaim),
  })
  .meta({ id: 'Candidate' });
export type Candidate = z.infer<typeof Candidate>;

export const CandidateFilter = Paging.extend({
  status: z.enum(CANDIDATE_STATUSES).optional(),
  setAside: z
    .enum([...SET_ASIDE_REASONS, 'any'])
    .optional()
    .describe('Lists those kept out of the queue instead'),
  kind: z.enum(CANDIDATE_KINDS).optional(),
  type: PlaceType.optional(),
  withinId: IdInUrl.optional(),
  runId: IdInUrl.optional(),
  site: ShortText.optional(),
  minConfidence: z.coerce.number().min(0).max(1).optional(),
  minSites: z.coerce.number().int().min(1).optional(),
  search: ShortText.optional(),
});

export const QueueSummary = z
  .object({
    statuses: z.record(z.enum(CANDIDATE_STATUSES), z.int()).describe('`pending` leaves out what was set aside'),
    setAside: z.record(z.enum(SET_ASIDE_REASONS), z.int()),
  })
  .meta({ id: 'QueueSummary' });
export type QueueSummary = z.infer<typeof QueueSummary>;

export const QueueSites = z.object({ items: z.array(z.object({ site: z.string(), candidates: z.int() })) });
export type QueueSites = z.infer<typeof QueueSites>;
