import { createRoute } from '@hono/zod-openapi';
import { z } from 'zod';
import { ToposcoutError } from '../../domain/errors.js';
import type { Workspace } from '../../gazetteer/workspace.js';
import { placesToLabel, searchPlaces } from '../place-search.js';
import { type Api, jsonReply } from '../routing.js';
import { BoxInUrl, IdInUrl, IdParameter, Paging, PlaceType, ShortText } from '../schemas/common.js';
import { Place } from '../schemas/place.js';

const tags = ['Gazetteer'];

export function addPlaceRoutes(api: Api, { gazetteer }: Workspace): void {
  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/places',
      tags,
      summary: 'Search places by a name or its start, in either script or in pinyin',
      request: {
        query: Paging.extend({
          search: ShortText.optional(),
          withinId: IdInUrl.optional(),
          parentId: z
            .union([IdInUrl, z.literal('none').transform(() => null)], 'give an id, or none')
            .optional()
            .describe('Directly under this place; `none` for the top level'),
          type: PlaceType.optional(),
        }),
      },
      responses: jsonReply(z.object({ items: z.array(Place), more: z.boolean() })),
    }),
    (context) => context.json(searchPlaces(gazetteer, context.req.valid('query'))),
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/places/{id}',
      tags,
      summary: 'A place. The id of a merged one leads to the place that it became',
      request: { params: IdParameter },
      responses: jsonReply(Place),
    }),
    (context) => {
      const { id } = context.req.valid('param');
      const place = gazetteer.get(id);
      if (place === null) throw new ToposcoutError('not-found', `No place has the id ${id}. Search for its name.`);
      return context.json(place);
    },
  );

  api.openapi(
    createRoute({
      method: 'get',
      path: '/api/map/places',
      tags,
      summary: 'The places to label on a map, larger divisions first',
      request: { query: z.object({ bbox: BoxInUrl }) },
      responses: jsonReply(
        z.object({ items: z.array(z.object({ id: z.int(), name: z.string(), lon: z.number(), lat: z.number() })) }),
      ),
    }),
    (context) => {
      const places = placesToLabel(gazetteer, context.req.valid('query').bbox);
      const items = places.flatMap(({ id, name, location }) =>
        location ? [{ id, name, lon: location.lon, lat: location.lat }] : [],
      );
      return context.json({ items });
    },
  );
}
