import { z } from 'zod';
import { Direction } from './common.js';

const Ground = z
  .object({
    kind: z.string().describe('point, within, near, part, side, distance or offset'),
    source: z.string().nullable().optional(),
    reference: z.string().optional(),
    direction: Direction.optional(),
    metres: z.number().optional(),
    lon: z.number().optional(),
    lat: z.number().optional(),
  })
  .meta({ id: 'Ground', description: 'What one source says of a position' });
export type Ground = z.infer<typeof Ground>;

export const LocatingStep = Ground.extend({
  kind: z.string().describe('That of a ground, or waiting, or result'),
  radiusMetres: z.number().optional(),
  text: z.string(),
}).meta({ id: 'LocatingStep' });
export type LocatingStep = z.infer<typeof LocatingStep>;

export const LocatingConflict = z
  .object({ kind: z.string(), dropped: Ground, kept: Ground, apartMetres: z.number(), text: z.string() })
  .meta({ id: 'LocatingConflict' });
export type LocatingConflict = z.infer<typeof LocatingConflict>;
