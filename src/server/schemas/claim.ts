import { z } from 'zod';
import { PlaceType, Point } from './common.js';
import { RelativePosition, WrittenPoint } from './place.js';

const Evidence = z
  .object({
    sentence: z.string(),
    marks: z.array(z.object({ role: z.enum(['target', 'term', 'reference']), start: z.int(), end: z.int() })),
    node: z.int().describe('The number of the page’s node that holds the sentence'),
    offset: z.int(),
    zone: z.string(),
  })
  .meta({ id: 'Evidence' });

const Base = z.object({
  place: z.string(),
  type: PlaceType.nullable(),
  evidence: Evidence,
  method: z.string(),
  confidence: z.number(),
  historical: z.boolean().optional(),
});

export const Claim = z
  .discriminatedUnion('kind', [
    Base.extend({ kind: z.literal('mention'), code: z.string().optional() }),
    Base.extend({ kind: z.literal('coordinate'), point: Point, radiusMetres: z.number(), written: WrittenPoint }),
    Base.extend({ kind: z.literal('relation'), reference: z.string(), ...RelativePosition.shape }),
    Base.extend({ kind: z.literal('name'), other: z.string(), nameKind: z.enum(['alias', 'former']) }),
    Base.extend({
      kind: z.literal('change'),
      change: z.string(),
      from: z.string().nullable(),
      to: z.string().nullable(),
      date: z.string().nullable(),
      documentNumber: z.string().nullable(),
      proposed: z.boolean(),
    }),
  ])
  .meta({ id: 'Claim', description: 'One thing that one page says' });
export type Claim = z.infer<typeof Claim>;

export const SourcedClaim = Claim.and(
  z.object({
    id: z.int(),
    contentId: z.int().describe('The archived page'),
    url: z.string(),
    site: z.string(),
    pageTitle: z.string(),
    publishedAt: z.string().nullable(),
    fetchedAt: z.string(),
    goneAt: z.string().nullable().describe('When the page was found to say it no longer'),
  }),
).meta({ id: 'SourcedClaim' });
export type SourcedClaim = z.infer<typeof SourcedClaim>;
