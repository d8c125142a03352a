import { z } from 'zod';
import { Candidate } from './candidate.js';
import { Trust, UncertainPoint } from './common.js';
import { Decision } from './decision.js';
import { LocatingConflict, LocatingStep } from './locating.js';
import { Geometry, NameKind, Place, PlaceRelation, PlaceSummary } from './place.js';

export const CandidateDetail = Candidate.extend({
  code: z.string().nullable(),
  relations: z.array(PlaceRelation),
  otherNames: z.array(z.object({ name: z.string(), kind: NameKind })),
  date: z.string().nullable(),
  documentNumber: z.string().nullable(),
  trust: Trust,
  place: Place.nullable().describe('The record as it stands, if the candidate is about a known place'),
  namesakes: z.array(Place).describe('Known places that the pages do not decide between; merge into the right one'),
  locationMethod: z.enum(['given', 'stated', 'estimated']).nullable(),
  estimate: UncertainPoint.nullable().describe('Where the pages put it, even if too vaguely to be proposed'),
  region: Geometry.nullable(),
  steps: z.array(LocatingStep),
  conflicts: z.array(LocatingConflict),
  references: z.array(PlaceSummary),
  duplicates: z.array(
    z.object({
      of: z.enum(['place', 'candidate']),
      id: z.int(),
      name: z.string(),
      parent: z.string().nullable(),
      distanceMetres: z.number().nullable(),
    }),
  ),
  decisions: z.array(Decision),
  combinedInto: z.int().nullable(),
}).meta({ id: 'CandidateDetail' });
export type CandidateDetail = z.infer<typeof CandidateDetail>;
