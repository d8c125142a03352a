// A process of its own, so that serving costs the measured process nothing. Sends its origins to its parent.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pageSource } from './pages.js';

const HOSTS = 8;

const pageOf = pageSource(process.argv[2] ?? null);
const origins: string[] = [];

const answer: RequestListener = ({ url = '' }, response) => {
  const [, kind, number] = url.match(/^\/(page|sitemap)\/(\d+)$/) ?? [];
  if (kind === 'page') return response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(Number(number)));
  if (kind === undefined) return response.writeHead(404).end();
  return response.end(Array.from({ length: Number(number) }, (_, n) => `${origins[n % HOSTS]}/page/${n}`).join('\n'));
};

for (let host = 0; host < HOSTS; host++) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  origins.push(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
}
process.on('disconnect', () => process.exit());
process.send?.(origins[0]);
