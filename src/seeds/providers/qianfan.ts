import { z } from 'zod';
import type { Settings } from '../../settings/settings.js';
import { endpointOf, jsonPost, keyOf, Outage, readJson, type SearchService } from './service.js';

const MAX_HITS = 50;
/** The limit is 72 units, and a Chinese character counts two. */
const MAX_QUERY_CHARACTERS = 36;

const REPLY = z
  .object({
    request_id: z.string().nullish(),
    code: z.union([z.string(), z.number()]).nullish(),
    message: z.string().nullish(),
    references: z.array(z.object({ url: z.string().nullish(), title: z.string().nullish() })).nullish(),
  })
  .refine((reply) => reply.request_id || reply.code || reply.references);

export function qianfan(settings: Settings): SearchService {
  const endpoint = endpointOf(settings, 'qianfanUrl');
  const key = keyOf(settings, 'qianfanKey');
  return {
    title: 'Baidu Qianfan',
    paidCalls: () => 1,
    intervalMillis: 350,
    ask: (words, limit) =>
      jsonPost(endpoint, key, {
        messages: [{ role: 'user', content: [...words.join(' ')].slice(0, MAX_QUERY_CHARACTERS).join('') }],
        search_source: 'baidu_search_v2',
        resource_type_filter: [{ type: 'web', top_k: Math.min(limit, MAX_HITS) }],
      }),
    read(reply) {
      const { code, message, references } = readJson(reply, REPLY);
      if (code && code !== '0') throw new Outage(`reported error ${code} (${message ?? 'no cause given'})`);
      return { hits: (references ?? []).map(({ url, title }) => ({ url: url ?? '', title: title ?? '' })), next: null };
    },
  };
}
