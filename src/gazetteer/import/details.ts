import { z } from 'zod';
import { ToposcoutError } from '../../domain/errors.js';
import { DIRECTIONS, TRUST_ORDER } from '../../domain/location.js';

const date = z.string().regex(/^\d{4}(-\d\d){0,2}$/);
const text = z.string().nullable();

/** What an export's `ts_details` column holds: all of a place that has no column of its own. */
const DETAILS = z.object({
  v: z.literal(1),
  trust: z.enum(TRUST_ORDER),
  /** The stored WGS-84 point. A row whose coordinates differ from it was edited. */
  at: z.tuple([z.number(), z.number()]).optional(),
  written: z
    .object({ lon: z.number(), lat: z.number(), datum: z.enum(['wgs84', 'gcj02', 'bd09', 'unknown']) })
    .optional(),
  /** The main name first. */
  names: z
    .array(
      z.object({
        name: z.string(),
        kind: z.enum(['main', 'short', 'alias', 'former']),
        standard: z.boolean(),
        trust: z.enum(TRUST_ORDER),
        validFrom: date.nullable(),
        validTo: date.nullable(),
      }),
    )
    .min(1)
    .optional(),
  relations: z
    .array(
      z.object({
        reference: z.string(),
        /** The reference with its parents, where it is a known place. */
        chain: z.array(z.string()).optional(),
        term: z.string(),
        topology: z
          .enum(['within', 'contains', 'touches', 'disjoint', 'crosses', 'equals', 'surrounds', 'near'])
          .nullable(),
        direction: z.enum(DIRECTIONS).nullable(),
        metres: z.number().nullable(),
      }),
    )
    .optional(),
  formerParents: z.array(z.object({ chain: z.array(z.string()), validTo: date })).optional(),
  sources: z.array(z.object({ source: z.string(), sentence: text, licence: text })).optional(),
  externalIds: z.record(z.string(), z.string()).optional(),
});

export type Details = z.infer<typeof DETAILS>;

export function parseDetails(json: string): Details {
  try {
    return DETAILS.parse(JSON.parse(json));
  } catch {
    throw new ToposcoutError(
      'invalid',
      'its ts_details cell is damaged or from a newer toposcout: empty it, or upgrade',
    );
  }
}
