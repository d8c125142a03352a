import { z } from 'zod';
import { DIRECTIONS, TRUST_ORDER, type Wgs84Box } from '../../domain/location.js';
import { PLACE_TYPES } from '../../settings/place-types.js';

const MAX_PAGE_SIZE = 500;
const MAX_TEXT_LENGTH = 200;

export const Id = z.int().positive();
export const IdInUrl = z.coerce.number().int().positive();
export const IdParameter = z.object({ id: IdInUrl });
export const ShortText = z.string().trim().min(1).max(MAX_TEXT_LENGTH);
export const Reviewer = ShortText.optional().describe('Who this is logged under; by default the server’s reviewer');

export const PlaceType = z.enum(PLACE_TYPES).meta({ id: 'PlaceType' });
export const DatumName = z.enum(['wgs84', 'gcj02', 'bd09']);
export const Trust = z.enum(TRUST_ORDER);
export const Direction = z.enum(DIRECTIONS);

export const Point = z.object({ lon: z.number().min(-180).max(180), lat: z.number().min(-90).max(90) });
export const NewPosition = Point.extend({ radiusMetres: z.number().min(0).optional() }).describe('WGS-84');
export type NewPosition = z.infer<typeof NewPosition>;
export const UncertainPoint = z
  .object({ lon: z.number(), lat: z.number(), radiusMetres: z.number() })
  .meta({ id: 'UncertainPoint', description: 'WGS-84. The radius holds the true position four times in five' });

export const BoxInUrl = z
  .string()
  .transform((text) => text.split(',').map(Number) as Wgs84Box)
  .refine((box) => box.length === 4 && box.every(Number.isFinite), 'give west,south,east,north in WGS-84 degrees')
  .describe('west,south,east,north in WGS-84 degrees');

export const Paging = z.object({
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});

export interface Paged<Item> {
  total: number;
  items: Item[];
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodObject<{ total: z.ZodInt; items: z.ZodArray<Item> }> {
  return z.object({ total: z.int(), items: z.array(item) });
}

export const Failure = z
  .object({
    code: z.enum(['invalid', 'not-found', 'conflict', 'limit', 'unavailable', 'unauthorised', 'forbidden', 'internal']),
    message: z.string(),
  })
  .meta({ id: 'Failure' });
export type Failure = z.infer<typeof Failure>;

export const FailureReply = z.object({ error: Failure });
