import { z } from 'zod';
import { REJECT_REASONS } from '../../domain/candidate.js';
import { Id, NewPosition, PlaceType, Reviewer, ShortText } from './common.js';

const MAX_DECISIONS = 500;
const MAX_NOTE_LENGTH = 2_000;

const Edits = z.strictObject({
  name: ShortText.optional(),
  value: ShortText.optional(),
  type: PlaceType.optional(),
  parentId: Id.optional(),
  withoutClaimIds: z.array(Id).optional().describe('Claims that are wrong, and are to have no part in the record'),
  location: NewPosition.nullable().optional(),
});

const Target = z.strictObject({
  id: Id,
  revision: z.int().describe('The revision that was seen. If it is no longer current, nothing is decided'),
  note: z.string().max(MAX_NOTE_LENGTH).optional(),
});

const DecisionRequest = z.discriminatedUnion('action', [
  Target.extend({ action: z.literal('accept'), edits: Edits.optional() }),
  Target.extend({ action: z.literal('merge'), placeId: Id }),
  Target.extend({ action: z.literal('reject'), reason: z.enum(REJECT_REASONS).optional() }),
  Target.extend({ action: z.literal('defer') }),
  Target.extend({ action: z.literal('combine'), candidateId: Id }),
  Target.extend({ action: z.literal('split'), claimIds: z.array(Id).min(1) }),
]);

export const DecisionsRequest = z.strictObject({
  decisions: z.array(DecisionRequest).min(1).max(MAX_DECISIONS),
  reviewer: Reviewer,
});

export const Decision = z
  .object({
    batchId: z.int(),
    candidateId: z.int(),
    action: z.enum(['accept', 'merge', 'reject', 'defer', 'combine', 'split']),
    reason: z.enum(REJECT_REASONS).nullable(),
    note: z.string().nullable(),
    reviewer: z.string(),
    decidedAt: z.string(),
    otherId: z.int().nullable().describe('The place accepted or merged into, or the other candidate'),
    undone: z.boolean(),
  })
  .meta({ id: 'Decision' });
export type Decision = z.infer<typeof Decision>;

export const DecisionBatch = z.object({ batchId: z.int(), decisions: z.array(Decision) }).meta({ id: 'DecisionBatch' });
export type DecisionBatch = z.infer<typeof DecisionBatch>;
