import { z } from 'zod';
import { ToposcoutError } from '../domain/errors.js';
import type { HttpClient } from '../net/http-client.js';
import type { Settings } from '../settings/settings.js';
import { distanceMetres } from '../spatial/geometry.js';
import { nameKey } from '../text/fold.js';
import { type MapFeature, type MapSource, PacedService } from './map-source.js';

/** Wikimedia allows 200 calls a minute to a client that names its operator. */
const INTERVAL_MILLIS = 350;
const EARTH = /\/Q2$/;
const METRES_A_DEGREE = 111_000;
const MIN_RADIUS_METRES = 200;

const COORDINATE = z.object({
  latitude: z.number(),
  longitude: z.number(),
  precision: z.number().nullish(),
  globe: z.string(),
});
const STATEMENT = z.object({
  rank: z.string().optional(),
  mainsnak: z.object({ datavalue: z.object({ value: COORDINATE }).optional() }),
});
const REPLY = z.union([
  z.object({ error: z.object({ code: z.string() }) }),
  z.object({
    search: z.array(
      z.object({
        id: z.string().regex(/^Q\d+$/),
        description: z.string().optional(),
        match: z.object({ text: z.string() }),
      }),
    ),
  }),
  // An entity without statements has an empty list in place of the object.
  z.object({
    entities: z.record(
      z.string(),
      z.object({ claims: z.union([z.object({ P625: z.array(STATEMENT).optional() }), z.tuple([])]).optional() }),
    ),
  }),
]);

export function wikidata(client: HttpClient, settings: Settings, signal?: AbortSignal): MapSource {
  const endpoint = URL.parse(settings.wikidataUrl);
  if (endpoint === null)
    throw new ToposcoutError('invalid', '--wikidata-url must be a URL, such as https://www.wikidata.org/w/api.php.');
  if (settings.contact === null)
    throw new ToposcoutError('invalid', 'Wikidata requires that you name its operator. Give --contact.');
  const service = new PacedService(client, REPLY, {
    title: 'Wikidata',
    intervalMillis: INTERVAL_MILLIS,
    maxWaitMillis: settings.maxWait * 1000,
    faultOf: (reply) =>
      'error' in reply
        ? { cause: `reported ${reply.error.code}`, isPassing: /maxlag|ratelimited/.test(reply.error.code) }
        : null,
  });
  const call = (parameters: Record<string, string>): Promise<z.infer<typeof REPLY>> =>
    service.call(new URL(`?${new URLSearchParams({ ...parameters, format: 'json', maxlag: '5' })}`, endpoint).href, {
      signal,
    });

  return {
    name: 'wikidata',
    licence: 'CC0 (Wikidata)',
    async named(name, area) {
      const found = await call({
        action: 'wbsearchentities',
        search: name,
        language: 'zh',
        uselang: 'zh',
        limit: '20',
      });
      const hits = 'search' in found ? found.search.filter(({ match }) => nameKey(match.text) === nameKey(name)) : [];
      if (hits.length === 0) return [];
      const read = await call({ action: 'wbgetentities', ids: hits.map(({ id }) => id).join('|'), props: 'claims' });
      return hits.flatMap(({ id, description = '' }): MapFeature[] => {
        const claims = 'entities' in read ? read.entities[id]?.claims : undefined;
        const statements = claims === undefined || Array.isArray(claims) ? [] : (claims.P625 ?? []);
        const best =
          statements.find(({ rank }) => rank === 'preferred') ?? statements.find(({ rank }) => rank !== 'deprecated');
        const value = best?.mainsnak.datavalue?.value;
        if (value === undefined || !EARTH.test(value.globe)) return [];
        const point = { lon: value.longitude, lat: value.latitude };
        if (distanceMetres(point, area) > area.radiusMetres) return [];
        const radiusMetres = Math.max(MIN_RADIUS_METRES, Math.round((value.precision ?? 0) * METRES_A_DEGREE));
        return [{ url: `https://www.wikidata.org/wiki/${id}`, name, otherNames: [], description, point, radiusMetres }];
      });
    },
  };
}
