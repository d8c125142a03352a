import type { ZodType } from 'zod';
import { ToposcoutError } from '../../domain/errors.js';
import type { SearchHit } from '../../domain/search.js';
import type { HttpRequest } from '../../net/http-client.js';
import { type HttpReply, isSuccess, retryAfterMillis } from '../../net/reply.js';
import { flagOf, type SettingKey, type Settings, variableOf } from '../../settings/settings.js';

/** What to send back for the next page of results. */
export type Cursor = Record<string, string | number>;

export interface ResultPage {
  hits: SearchHit[];
  next: Cursor | null;
}

/** One search API: how to ask and how to read the reply. Paging, quotas and back-off are shared. */
export interface SearchService {
  /** As its makers write it, for messages. */
  title: string;
  /** The most calls that a search for `limit` hits is charged for; absent where the service is free. */
  paidCalls?(limit: number): number;
  /** Its terms allow results to be held only while they are used. */
  isTransient?: boolean;
  /** The least time between two calls. */
  intervalMillis: number;
  ask(words: string[], limit: number, cursor: Cursor | null): HttpRequest & { url: string };
  /** @throws Outage */
  read(reply: HttpReply, cursor: Cursor | null): ResultPage;
}

/** The service gave no results. `retryMillis` is the least wait before asking again; null where that will not help. */
export class Outage extends Error {
  constructor(
    message: string,
    readonly retryMillis: number | null = null,
  ) {
    super(message);
  }
}

/** The reply's JSON. @throws Outage for an error status, or a reply of another shape, such as a portal's page */
export function readJson<Shape>(reply: HttpReply, shape: ZodType<Shape>): Shape {
  const json = parseJson(reply);
  if (!isSuccess(reply)) {
    const isPassing = reply.status === 429 || reply.status >= 500;
    const advice = [401, 402, 403].includes(reply.status) ? '; check its key and credit' : '';
    throw new Outage(
      `answered HTTP ${reply.status}${quotedCause(json)}${advice}`,
      isPassing ? (retryAfterMillis(reply) ?? 0) : null,
    );
  }
  const { data, error } = shape.safeParse(json);
  if (error) throw new Outage(`sent something other than search results${quotedCause(json)}`);
  return data;
}

function parseJson({ body }: HttpReply): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch {
    return null;
  }
}

/** The services put their own words for an error in one of a few places. */
function quotedCause(json: unknown): string {
  const { message, msg, error } = (json ?? {}) as { message?: unknown; msg?: unknown; error?: { detail?: unknown } };
  const cause = [message, msg, error, error?.detail].find((text) => typeof text === 'string' && text !== '');
  return cause === undefined ? '' : ` (${cause})`;
}

export function endpointOf(settings: Settings, key: Extract<SettingKey, `${string}Url`>): URL {
  const url = URL.parse(String(settings[key]));
  if (url !== null && /^https?:$/.test(url.protocol)) return url;
  const where = key === 'searxngUrl' || key === 'mediawikiUrl' ? `${flagOf(key)} or ` : '';
  throw new ToposcoutError('invalid', `Set ${where}${variableOf(key)} to an address that starts with http(s)://.`);
}

export function keyOf(settings: Settings, key: Extract<SettingKey, `${string}Key`>): string {
  const value = settings[key];
  if (value !== null && /^[\x21-\x7e]+$/.test(value)) return value;
  throw new ToposcoutError('invalid', `Set ${variableOf(key)} to your API key, or choose another --provider.`);
}

export function withParameters(endpoint: URL, parameters: Cursor): string {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, String(value));
  return url.href;
}

export function jsonPost(endpoint: URL, key: string, body: object): HttpRequest & { url: string } {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return { url: endpoint.href, method: 'POST', headers, body: JSON.stringify(body) };
}
