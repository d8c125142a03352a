import { z } from 'zod';
import type { Settings } from '../../settings/settings.js';
import { endpointOf, jsonPost, keyOf, Outage, readJson, type SearchService } from './service.js';

const MAX_HITS = 50;

const WEB_PAGES = z.object({
  value: z.array(z.object({ url: z.string().nullish(), name: z.string().nullish() })).nullish(),
});
const REPLY = z.object({
  code: z.coerce.string().nullish(),
  data: z.object({ webPages: WEB_PAGES.nullish() }),
});

export function bocha(settings: Settings): SearchService {
  const endpoint = endpointOf(settings, 'bochaUrl');
  const key = keyOf(settings, 'bochaKey');
  return {
    title: 'Bocha',
    paidCalls: () => 1,
    intervalMillis: 1_000,
    ask: (words, limit) =>
      jsonPost(endpoint, key, {
        query: words.join(' '),
        freshness: 'noLimit',
        summary: false,
        count: Math.min(limit, MAX_HITS),
      }),
    read(reply) {
      const { code, data } = readJson(reply, REPLY);
      if (code && code !== '200') throw new Outage(`reported error ${code}`);
      const hits = (data.webPages?.value ?? []).map(({ url, name }) => ({ url: url ?? '', title: name ?? '' }));
      return { hits, next: null };
    },
  };
}
