import { setImmediate } from 'node:timers/promises';
import type { Context, MiddlewareHandler } from 'hono';
import { cors } from 'hono/cors';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { ToposcoutError } from '../../domain/errors.js';
import { PLACE_TYPE_LABELS } from '../../domain/place.js';
import type { Gazetteer } from '../../gazetteer/gazetteer.js';
import { isLoopback } from '../access.js';
import { checked } from '../invalid-request.js';
import { searchPlaces } from '../place-search.js';
import { type Api, jsonReply } from '../routing.js';
import { ANY_PLACE, entityOf, matchesOf, ReconcileQuery } from './match.js';
import { PROPERTIES } from './properties.js';

const MAX_BATCH = 1_000;
const SUGGESTIONS = 10;

const Queries = z
  .record(z.string(), ReconcileQuery)
  .refine((queries) => Object.keys(queries).length <= MAX_BATCH, `send at most ${MAX_BATCH} queries at once`);
const Extension = z.object({
  ids: z.array(z.string()).max(MAX_BATCH),
  properties: z.array(z.object({ id: z.string() })).max(PROPERTIES.size * 2),
});

const TYPES = [ANY_PLACE, ...Object.entries(PLACE_TYPE_LABELS).map(([id, name]) => ({ id, name }))];
const PROPERTY_NAMES = [...PROPERTIES].map(([id, { name }]) => ({ id, name }));

/**
 * The protocol requires CORS. Open to all, it would let any site that the user visits read the gazetteer, so without a
 * token it is open to pages on this computer, as OpenRefine's are, and to the origins listed.
 */
export function reconcileCors(hasToken: boolean, origins: readonly string[]): MiddlewareHandler {
  const allowAll = cors();
  const listed = origins.map((origin) => URL.parse(origin)?.origin ?? origin);
  return (context, next) => {
    const origin = context.req.header('origin');
    const isOwn = origin === undefined || isLoopback(URL.parse(origin)?.hostname ?? '');
    if (hasToken || isOwn || listed.includes(origin) || listed.includes('*')) return allowAll(context, next);
    throw new HTTPException(403, { message: 'This site may not call the service. Allow it with --reconcile-origins.' });
  };
}

/** The Reconciliation Service API 0.2, with suggestions and data extension. */
export function addReconcileService(api: Api, gazetteer: Gazetteer): void {
  for (const method of ['get', 'post'] as const) {
    const fields = z.object({ queries: z.string().optional(), extend: z.string().optional() });
    api.openAPIRegistry.registerPath({
      method,
      path: '/reconcile',
      tags: ['Reconciliation'],
      summary: 'Reconciliation Service API 0.2: the manifest, or the answer to `queries` or `extend`',
      request:
        method === 'get'
          ? { query: fields }
          : { body: { content: { 'application/x-www-form-urlencoded': { schema: fields } } } },
      responses: jsonReply(z.record(z.string(), z.unknown())),
    });
  }

  api.on(['GET', 'POST'], ['/reconcile', '/reconcile/'], async (context) => {
    const { queries, extend } = { ...context.req.query(), ...(await context.req.parseBody()) };
    if (extend !== undefined) return context.json(extended(gazetteer, parsed(Extension, 'extend', extend)));
    if (queries === undefined) return context.json(manifestOf(context));
    const answers: [string, unknown][] = [];
    for (const [key, query] of Object.entries(parsed(Queries, 'queries', queries))) {
      answers.push([key, { result: matchesOf(gazetteer, query) }]);
      // A long batch must not hold up the reviewers.
      await setImmediate();
    }
    return context.json(Object.fromEntries(answers));
  });

  api.get('/reconcile/suggest/entity', (context) => {
    const offset = Math.min(MAX_BATCH, Math.max(0, Math.trunc(Number(context.req.query('cursor'))) || 0));
    const search = context.req.query('prefix')?.trim();
    const places = search ? searchPlaces(gazetteer, { search, limit: SUGGESTIONS, offset }).items : [];
    return context.json({ result: places.map(entityOf) });
  });
  for (const [path, choices] of Object.entries({ type: TYPES, property: PROPERTY_NAMES })) {
    api.get(`/reconcile/suggest/${path}`, (context) => {
      const prefix = context.req.query('prefix')?.toLowerCase() ?? '';
      return context.json({ result: choices.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(prefix)) });
    });
  }
  api.get('/reconcile/properties', (context) =>
    context.json({ type: context.req.query('type') ?? ANY_PLACE.id, properties: PROPERTY_NAMES }),
  );
}

function parsed<Value>(schema: z.ZodType<Value>, field: string, json: unknown): Value {
  let value: unknown;
  try {
    value = JSON.parse(String(json));
  } catch {
    throw new ToposcoutError('invalid', `"${field}" is not valid JSON.`);
  }
  return checked(schema, value);
}

function manifestOf(context: Context): object {
  const { origin } = new URL(context.req.url);
  // OpenRefine cannot send a header, so a token that came in the URL goes on in the URLs.
  const token = context.req.query('token');
  const service = (path: string): object => ({
    service_url: `${origin}/reconcile`,
    service_path: token === undefined ? path : `${path}?token=${encodeURIComponent(token)}`,
  });
  return {
    versions: ['0.2'],
    name: 'toposcout gazetteer',
    identifierSpace: `${origin}/gazetteer/`,
    schemaSpace: `${origin}/reconcile/properties`,
    defaultTypes: TYPES,
    view: { url: `${origin}/gazetteer/{{id}}` },
    suggest: {
      entity: service('/suggest/entity'),
      type: service('/suggest/type'),
      property: service('/suggest/property'),
    },
    extend: { propose_properties: service('/properties'), property_settings: [] },
  };
}

function extended(gazetteer: Gazetteer, { ids, properties }: z.infer<typeof Extension>): object {
  const rowOf = (id: string): object => {
    const place = /^\d{1,15}$/.test(id) ? gazetteer.get(Number(id)) : null;
    return Object.fromEntries(
      properties.map((one) => [one.id, (place && PROPERTIES.get(one.id)?.valuesOf(place)) ?? []]),
    );
  };
  return {
    meta: properties.map(({ id }) => ({ id, name: PROPERTIES.get(id)?.name ?? id })),
    rows: Object.fromEntries(ids.map((id) => [id, rowOf(id)])),
  };
}
