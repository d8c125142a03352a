import { z } from 'zod';
import { Paging, ShortText } from './common.js';

const MAX_QUERY_LENGTH = 2_000;

export const ArchiveQuery = Paging.extend({
  q: z.string().trim().min(1).max(MAX_QUERY_LENGTH),
  group: ShortText.optional().describe('Only hits under this label, as `groups` names it'),
});

export const ArchiveHits = z
  .object({
    total: z.int(),
    items: z.array(
      z.object({
        contentId: z.int(),
        url: z.string(),
        title: z.string(),
        node: z.int(),
        path: z.string(),
        label: z.string(),
        text: z.string(),
        matches: z.array(z.object({ start: z.int(), end: z.int() })),
      }),
    ),
    groups: z.array(z.object({ name: z.string(), count: z.int() })),
    isCut: z.boolean().describe('There are more hits than were counted'),
  })
  .meta({ id: 'ArchiveHits' });
export type ArchiveHits = z.infer<typeof ArchiveHits>;

export const ArchiveState = z.object({ pages: z.int(), unindexed: z.int() }).meta({ id: 'ArchiveState' });
export type ArchiveState = z.infer<typeof ArchiveState>;
