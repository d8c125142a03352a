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

function requestFor<Revision extends z.ZodType<number | undefined>>(revision: Revision) {
  const target = z.strictObject({ id: Id, revision, note: z.string().max(MAX_NOTE_LENGTH).optional() });
  return z.discriminatedUnion('action', [
    target.extend({ action: z.literal('accept'), edits: Edits.optional() }),
    target.extend({ action: z.literal('merge'), placeId: Id }),
    target.extend({ action: z.literal('reject'), reason: z.enum(REJECT_REASONS).optional() }),
    target.extend({ action: z.literal('defer') }),
    target.extend({ action: z.literal('combine'), candidateId: Id }),
    target.extend({ action: z.literal('split'), claimIds: z.array(Id).min(1) }),
  ]);
}

const DecisionRequest = requestFor(
  z.int().describe('The revision that was seen. If it is no longer current, nothing is decided'),
);

/** As the library takes them: a program need not have shown the candidate to anyone. */
export const UnseenDecisions = z.array(requestFor(z.int().optional()));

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
