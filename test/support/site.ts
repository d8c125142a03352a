import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Handler = (request: IncomingMessage, response: ServerResponse, body: string) => unknown;
/** A text or bytes are served as HTML. */
export type Route = string | Buffer | Handler;

/** Settings for crawling loopback servers in this process, without waiting. */
export const LOOPBACK = { allowPrivate: true, delay: 0, threads: 1 };

/**
 * A loopback server that closes when the test ends. Routes are found by path and query, then by path, then under `*`;
 * anything else is a 404. They can be changed while it runs.
 */
export async function serve(routes: Record<string, Route> = {}, onRequest?: () => void) {
  const requests: { path: string; at: number; headers: IncomingMessage['headers']; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const path = request.url ?? '';
    const seen = { path, at: Date.now(), headers: request.headers, body: '' };
    requests.push(seen);
    onRequest?.();
    seen.body = await text(request).catch(() => '');
    const route = routes[path] ?? routes[path.split('?')[0]] ?? (path === '/robots.txt' ? null : routes['*']);
    if (typeof route === 'function') route(request, response, seen.body);
    else response.writeHead(route ? 200 : 404, { 'content-type': 'text/html' }).end(route ?? '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, routes, requests, close, paths: () => requests.map(({ path }) => path) };
}

export function reply(status: number, headers: Record<string, string> = {}, body: string | Buffer = ''): Handler {
  return (_request, response) => response.writeHead(status, headers).end(body);
}

export function json(value: unknown, status = 200, headers: Record<string, string> = {}): Handler {
  return reply(status, { 'content-type': 'application/json', ...headers }, JSON.stringify(value));
}

export function redirect(location: string): Handler {
  return reply(302, { location });
}

/** Each handler answers once, and the last one from then on. */
export function inTurn(...handlers: Handler[]): Handler {
  return (...exchange) => (handlers.length > 1 ? (handlers.shift() as Handler) : handlers[0])(...exchange);
}

/** `links` are hrefs, or pairs of href and anchor text. */
export function html(title: string, body: string, links: (string | [string, string])[] = []) {
  const anchors = links.map((link) => (typeof link === 'string' ? [link, '详情'] : link));
  const list = anchors.map(([href, anchor]) => `<p><a href="${href}">${anchor}</a></p>`).join('');
  return `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title></head><body><p>${body}</p>${list}</body></html>`;
}
