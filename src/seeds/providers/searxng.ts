import querystring from 'node:querystring';
import { z } from 'zod';
import type { Settings } from '../../settings/settings.js';
import { endpointOf, Outage, readJson, type SearchService, withParameters } from './service.js';

const REPLY = z.object({
  results: z.array(z.object({ url: z.string().nullish(), title: z.string().nullish() })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

export function searxng(settings: Settings): SearchService {
  const endpoint = endpointOf(settings, 'searxngUrl');
  endpoint.pathname = endpoint.pathname.replace(/(\/search)?\/?$/, '/search');
  // Unlike decodeURIComponent, this takes a password with a bare %.
  const login = Buffer.from(querystring.unescape(`${endpoint.username}:${endpoint.password}`)).toString('base64');
  return {
    title: 'SearXNG',
    // Each call goes on to the engines behind it, which block a client that hurries.
    intervalMillis: settings.delay * 1000,
    ask(words, _limit, cursor) {
      // A word that starts with one of these would be a command.
      const q = words.flatMap((word) => word.replace(/^[!:<]+/, '') || []).join(' ');
      const url = withParameters(endpoint, { q, format: 'json', language: 'zh-CN', pageno: 1, ...cursor });
      return endpoint.username === '' ? { url } : { url, headers: { authorization: `Basic ${login}` } };
    },
    read(reply, cursor) {
      if (reply.status === 403) throw new Outage('answered HTTP 403; add json to search.formats in its settings.yml');
      const { results, unresponsive_engines: silent } = readJson(reply, REPLY);
      if (results.length === 0 && silent.length > 0) {
        throw new Outage(`got no answer from its engines (${silent.map((pair) => pair.join(': ')).join(', ')})`);
      }
      const hits = results.map(({ url, title }) => ({ url: url ?? '', title: title ?? '' }));
      return { hits, next: { pageno: Number(cursor?.pageno ?? 1) + 1 } };
    },
  };
}
