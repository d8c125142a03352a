import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { packageFile } from '../domain/package-files.js';
import type { Settings } from '../settings/settings.js';

/** The search engine does not know this page, so that the demo has a link to follow. */
const REACHED_BY_LINK = '/nearby.html';

export interface SampleSite {
  origin: string;
  /** What a query needs to search and crawl it. */
  settings: Partial<Settings>;
  close(): Promise<void>;
}

/** Serves the made-up pages of `data/sample-site` on loopback, with a search engine that answers as SearXNG does. */
export async function serveSampleSite(): Promise<SampleSite> {
  const folder = packageFile('data/sample-site');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /\.(html|txt)$/.test(path));
  const files = new Map(
    paths.sort().map((path) => [`/${path.replaceAll('\\', '/')}`, readFileSync(join(folder, path), 'utf8')]),
  );
  const server = createServer((request, response) => {
    const { pathname, searchParams } = URL.parse(request.url ?? '', origin) ?? new URL(origin);
    if (pathname === '/search') {
      const words = searchParams.get('pageno') === '1' ? (searchParams.get('q') ?? '').split(' ') : [];
      const hits = [...files].filter(
        ([path, text]) => path !== REACHED_BY_LINK && words.some((word) => text.includes(word)),
      );
      const results = hits.map(([path]) => ({ url: origin + path, title: path }));
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ results, unresponsive_engines: [] }));
      return;
    }
    const type = pathname.endsWith('.txt') ? 'text/plain' : 'text/html';
    response
      .writeHead(files.has(pathname) ? 200 : 404, { 'content-type': `${type}; charset=utf-8` })
      .end(files.get(pathname));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin: string = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    settings: { provider: ['searxng'], searxngUrl: origin, allowPrivate: true, delay: 0.1, contact: 'demo' },
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
