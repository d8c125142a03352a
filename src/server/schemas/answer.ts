import { z } from 'zod';
import { UncertainPoint } from './common.js';
import { RelativePosition } from './place.js';
import { PageCounts } from './run.js';

const AnswerPlace = z.object({
  name: z.string(),
  placeId: z.int().nullable(),
  candidateId: z.int().nullable(),
  location: UncertainPoint.nullable(),
});

const Finding = AnswerPlace.extend({
  ...RelativePosition.shape,
  reference: z.string(),
  sentence: z.string().nullable().describe('Null where it was worked out from the gazetteer’s own positions'),
  url: z.string().nullable(),
}).meta({ id: 'Finding' });
export type Finding = z.infer<typeof Finding>;

export const QueryResult = z
  .object({
    run: z.int(),
    pages: PageCounts,
    candidates: z.int(),
    answer: z.object({
      landmark: AnswerPlace,
      around: z.array(Finding).describe('The places that stand to the landmark as the query’s term says'),
      whereabouts: z.array(Finding).describe('Where the landmark itself lies'),
    }),
    empty: z.object({ reason: z.string(), text: z.string() }).nullable().describe('Why no place answers the query'),
  })
  .meta({ id: 'QueryResult' });
export type QueryResult = z.infer<typeof QueryResult>;
