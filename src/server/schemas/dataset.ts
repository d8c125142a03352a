import { z } from 'zod';
import { FACETS, type Facet } from '../../datasets/profile.js';
import { BoxInUrl, Paging, pageOf, ShortText } from './common.js';

const facetFilters = Object.fromEntries(FACETS.map((facet) => [facet, ShortText.optional()]));

export const DatasetQuery = Paging.extend({
  search: ShortText.optional(),
  bbox: BoxInUrl.optional(),
  ...(facetFilters as Record<Facet, z.ZodOptional<typeof ShortText>>),
});

const Dataset = z
  .object({
    id: z.int(),
    contentId: z.int(),
    url: z.string(),
    title: z.string(),
    summary: z.string().nullable(),
    keywords: z.array(z.string()),
    publisher: z.string().nullable(),
    publishedAt: z.string().nullable(),
    updatedAt: z.string().nullable(),
    period: z.string().nullable(),
    thumbnail: z.string().nullable(),
    licence: z.string().nullable(),
    downloads: z.array(z.object({ url: z.string(), format: z.string().nullable() })),
    places: z.array(
      z.object({
        name: z.string(),
        placeId: z.int().nullable(),
        point: z.object({ lon: z.number(), lat: z.number() }).nullable(),
      }),
    ),
    bbox: z.array(z.number()).nullable().describe('West, south, east, north'),
  })
  .meta({ id: 'Dataset' });
export type Dataset = z.infer<typeof Dataset>;

export const DatasetResults = pageOf(Dataset).extend({
  facets: z.record(z.enum(FACETS), z.array(z.object({ value: z.string(), count: z.int() }))),
});
export type DatasetResults = z.infer<typeof DatasetResults>;
