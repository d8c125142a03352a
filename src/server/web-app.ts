import { existsSync } from 'node:fs';
import { serveStatic } from '@hono/node-server/serve-static';
import type { MiddlewareHandler } from 'hono';
import { ToposcoutError } from '../domain/errors.js';
import { packageFile } from '../domain/package-files.js';
import type { Api } from './routing.js';
import type { TileLayer } from './schemas/status.js';

/** The browser itself holds the app to loading nothing from outside, the operator's map tiles apart. */
export function safetyHeaders(tiles: TileLayer | null): MiddlewareHandler {
  const tileOrigins = [...new Set(tiles?.sources.flat().map((url) => new URL(url).origin))].join(' ');
  const policy = [
    "default-src 'self'",
    `connect-src 'self' ${tileOrigins}`,
    `img-src 'self' data: blob: ${tileOrigins}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
  return async (context, next) => {
    // A route's own header, set later, replaces one of these.
    context.header('Content-Security-Policy', policy);
    context.header('X-Content-Type-Options', 'nosniff');
    // Tile servers want to know the origin that asks.
    context.header('Referrer-Policy', 'strict-origin');
    context.header('Cache-Control', 'no-store');
    await next();
  };
}

/** Every path that is not a file gets the app, which picks its view from the URL. */
export function addWebApp(api: Api): void {
  const root = packageFile('dist/web');
  if (!existsSync(root)) throw new ToposcoutError('unavailable', 'The web app is not built. Run "npm run build".');
  api.get(
    '/assets/*',
    (context, next) => {
      // Their names carry a hash of their content.
      context.header('Cache-Control', 'private, max-age=31536000, immutable');
      return next();
    },
    serveStatic({ root }),
    (context) => context.notFound(),
  );
  api.get('/api/*', (context) => context.notFound());
  api.get('*', serveStatic({ root, path: 'index.html' }));
}
