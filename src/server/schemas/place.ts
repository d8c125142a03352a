import type { Geometry as GeoJsonGeometry } from 'geojson';
import { z } from 'zod';
import { DIVISION_LEVELS } from '../../domain/place.js';
import { Direction, PlaceType, Trust } from './common.js';

export const Geometry = z
  .custom<GeoJsonGeometry>()
  .meta({ id: 'Geometry', type: 'object', description: 'A GeoJSON geometry in WGS-84' });

export const WrittenPoint = z
  .object({ lon: z.number(), lat: z.number(), datum: z.enum(['wgs84', 'gcj02', 'bd09', 'unknown']) })
  .meta({ id: 'WrittenPoint', description: 'The numbers as the source gave them' });

const Location = z
  .object({
    lon: z.number(),
    lat: z.number(),
    radiusMetres: z.number(),
    method: z.enum(['given', 'stated', 'estimated']),
    trust: Trust,
    source: z.string().nullable(),
    licence: z.string().nullable(),
    written: WrittenPoint.nullable(),
    geometry: Geometry.nullable(),
  })
  .meta({ id: 'Location' });

export const RelativePosition = z.object({
  term: z.string(),
  topology: z.string().nullable(),
  direction: Direction.nullable().describe('Where the target lies as seen from the reference'),
  metres: z.number().nullable(),
});

export const PlaceRelation = RelativePosition.extend({ reference: z.string(), referenceId: z.int().nullable() }).meta({
  id: 'PlaceRelation',
});

export const PlaceSource = z
  .object({ source: z.string(), sentence: z.string().nullable(), licence: z.string().nullable() })
  .meta({ id: 'PlaceSource' });
export type PlaceSource = z.infer<typeof PlaceSource>;

export const NameKind = z.enum(['main', 'short', 'alias', 'former']);

export const PlaceSummary = z
  .object({
    id: z.int(),
    name: z.string(),
    type: PlaceType.nullable(),
    level: z.enum(DIVISION_LEVELS).nullable(),
    code: z.string().nullable(),
    parentId: z.int().nullable(),
    location: Location.nullable(),
    validTo: z.string().nullable(),
  })
  .meta({ id: 'PlaceSummary' });
export type PlaceSummary = z.infer<typeof PlaceSummary>;

export const Place = PlaceSummary.extend({
  parents: z.array(z.string()).describe('Largest first'),
  names: z.array(
    z.object({
      name: z.string(),
      kind: NameKind,
      standard: z.boolean(),
      trust: Trust,
      validFrom: z.string().nullable(),
      validTo: z.string().nullable(),
    }),
  ),
  relations: z.array(PlaceRelation),
  sources: z.array(PlaceSource),
  externalIds: z.record(z.string(), z.string()),
  columns: z.record(z.string(), z.string()),
  internal: z.boolean(),
  validFrom: z.string().nullable(),
}).meta({ id: 'Place' });
export type Place = z.infer<typeof Place>;
