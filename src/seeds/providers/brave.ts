import { z } from 'zod';
import type { Settings } from '../../settings/settings.js';
import { endpointOf, keyOf, Outage, readJson, type SearchService, withParameters } from './service.js';

const PAGE_SIZE = 20;
const MAX_PAGES = 10;
const MAX_QUERY_CHARACTERS = 400;

const REPLY = z
  .object({
    type: z.literal('search').optional(),
    query: z.object({ more_results_available: z.boolean().nullish() }).optional(),
    web: z.object({ results: z.array(z.object({ url: z.string(), title: z.string().nullish() })) }).nullish(),
  })
  .refine((reply) => reply.type || reply.query || reply.web);

export function brave(settings: Settings): SearchService {
  const endpoint = endpointOf(settings, 'braveUrl');
  const headers = { 'x-subscription-token': keyOf(settings, 'braveKey'), accept: 'application/json' };
  return {
    title: 'Brave',
    paidCalls: (limit) => Math.min(MAX_PAGES, Math.ceil(limit / PAGE_SIZE)),
    isTransient: true,
    intervalMillis: 20,
    ask: (words, limit, cursor) => ({
      headers,
      url: withParameters(endpoint, {
        q: [...words.join(' ')].slice(0, MAX_QUERY_CHARACTERS).join(''),
        country: 'CN',
        search_lang: 'zh-hans',
        spellcheck: 'false',
        text_decorations: 'false',
        count: Math.min(limit, PAGE_SIZE),
        // In pages, not hits.
        offset: 0,
        ...cursor,
      }),
    }),
    read(reply, cursor) {
      if (reply.status === 429) throw new Outage('answered HTTP 429, too many calls', resetMillis(reply.headers));
      const { query, web } = readJson(reply, REPLY);
      const offset = Number(cursor?.offset ?? 0) + 1;
      return {
        hits: (web?.results ?? []).map(({ url, title }) => ({ url, title: title ?? '' })),
        next: query?.more_results_available && offset < MAX_PAGES ? { offset } : null,
      };
    },
  };
}

/** Both headers list one figure a window, such as the second and the month: wait for those that are used up. */
function resetMillis(headers: Record<string, string | undefined>): number {
  const remaining = (headers['x-ratelimit-remaining'] ?? '0').split(',').map(Number);
  const resets = (headers['x-ratelimit-reset'] ?? '').split(',').map((seconds) => Number(seconds) || 0);
  return Math.max(0, ...resets.filter((_, window) => remaining[window] === 0)) * 1000;
}
