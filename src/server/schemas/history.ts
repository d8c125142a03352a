import { z } from 'zod';
import { IdInUrl, Paging, UncertainPoint } from './common.js';
import { PlaceSource } from './place.js';

const Batch = z
  .object({
    id: z.int(),
    kind: z.string().describe('starter, import, decision, edit or undo'),
    actor: z.string(),
    reason: z.string(),
    recordedAt: z.string(),
    undoneBy: z.int().nullable(),
  })
  .meta({ id: 'Batch' });

export const HistoryEntry = z
  .object({
    batch: Batch,
    placeId: z.int(),
    name: z.string(),
    parents: z.array(z.string()),
    location: UncertainPoint.nullable().describe('As it is now'),
    changes: z.array(
      z.object({
        field: z.string().describe('`place` for its creation and removal'),
        before: z.string().nullable(),
        after: z.string().nullable(),
        description: z.string(),
      }),
    ),
    evidence: z.array(PlaceSource),
  })
  .meta({ id: 'HistoryEntry', description: 'What one batch did to one place' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;

const Instant = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'give a date or instant, such as 2026-03-21 or 2026-03-21T08:00:00Z',
  )
  .transform((text) => new Date(text).toISOString());

export const PeriodQuery = Paging.extend({
  from: Instant.describe('An ISO 8601 instant, or a date in UTC'),
  to: Instant.describe('The first instant after the period'),
  withinId: IdInUrl.optional(),
});

export const PeriodChanges = z
  .object({ total: z.int(), items: z.array(HistoryEntry), imports: z.array(Batch.extend({ places: z.int() })) })
  .meta({ id: 'PeriodChanges' });
export type PeriodChanges = z.infer<typeof PeriodChanges>;
