import { setTimeout as sleep } from 'node:timers/promises';
import type { ZodType } from 'zod';
import { ToposcoutError } from '../domain/errors.js';
import { PageFailure } from '../domain/fetched-page.js';
import type { UncertainPoint, Wgs84Point } from '../domain/location.js';
import type { HttpClient, HttpRequest } from '../net/http-client.js';
import { retryAfterMillis } from '../net/reply.js';

/** A place as a map source has it. */
export interface MapFeature {
  /** Its page at the source, for a person to look at. */
  url: string;
  name: string;
  otherNames: string[];
  description: string;
  point: Wgs84Point;
  /** Wider for the centre of a line or an area. */
  radiusMetres: number;
}

export interface MapSource {
  readonly name: 'wikidata' | 'overpass';
  readonly licence: string;
  /** The features of this name inside the circle. */
  named(name: string, area: UncertainPoint): Promise<MapFeature[]>;
  /** The small named places inside the circle, where the source can list them. */
  around?(area: UncertainPoint): Promise<MapFeature[]>;
}

const MAX_ATTEMPTS = 3;
const FIRST_BACK_OFF_MILLIS = 1_000;

interface ServiceRules<Reply> {
  title: string;
  intervalMillis: number;
  maxWaitMillis: number;
  /** Why a reply under HTTP 200 is no answer, and whether asking again may help; null if it is one. */
  faultOf(reply: Reply): { cause: string; isPassing: boolean } | null;
}

/** One call at a time, spaced out, and waiting as long as the service asks. An outage is an error, never "nothing". */
export class PacedService<Reply> {
  private nextCallAt = 0;

  constructor(
    private readonly client: HttpClient,
    private readonly schema: ZodType<Reply>,
    private readonly rules: ServiceRules<Reply>,
  ) {}

  async call(url: string, request: HttpRequest): Promise<Reply> {
    const { title, intervalMillis, maxWaitMillis, faultOf } = this.rules;
    const outage = (cause: string): Error => new ToposcoutError('unavailable', `${title} ${cause}. Try again later.`);
    for (let attempt = 1; ; attempt++) {
      await sleep(Math.max(0, this.nextCallAt - Date.now()), undefined, { signal: request.signal });
      const reply = await this.client.follow(url, request).catch((error) => {
        throw error instanceof PageFailure ? outage(`failed: ${error.message}`) : error;
      });
      this.nextCallAt = Date.now() + intervalMillis;
      const data = reply.status === 200 ? this.parse(reply.body) : undefined;
      const fault =
        data === undefined
          ? {
              cause: reply.status === 200 ? 'sent a reply that cannot be read' : `answered HTTP ${reply.status}`,
              isPassing: [429, 503, 504].includes(reply.status),
            }
          : faultOf(data);
      if (fault === null) return data as Reply;
      const waitMillis = retryAfterMillis(reply) ?? FIRST_BACK_OFF_MILLIS * 2 ** (attempt - 1);
      if (!fault.isPassing || attempt === MAX_ATTEMPTS || waitMillis > maxWaitMillis) throw outage(fault.cause);
      this.nextCallAt = Math.max(this.nextCallAt, Date.now() + waitMillis);
    }
  }

  private parse(body: Uint8Array): Reply | undefined {
    try {
      return this.schema.parse(JSON.parse(new TextDecoder().decode(body)));
    } catch {
      return undefined;
    }
  }
}
