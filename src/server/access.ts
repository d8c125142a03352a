import { createHash, timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { HTTPException } from 'hono/http-exception';
import ipaddr from 'ipaddr.js';

const COOKIE_MAX_AGE_SECONDS = 30 * 24 * 3600;

export function isLoopback(host: string): boolean {
  const bare = host.replace(/^\[|\]$/g, '');
  return bare === 'localhost' || (ipaddr.isValid(bare) && ipaddr.process(bare).range() === 'loopback');
}

/** A site can point its own name at 127.0.0.1, and so read a server that answers to any name. */
export const requireLoopbackHost: MiddlewareHandler = async (context, next) => {
  if (!isLoopback(new URL(context.req.url).hostname)) {
    const message = 'This server answers to localhost only. To reach it by another name, start it with --token.';
    throw new HTTPException(403, { message });
  }
  await next();
};

/** Other sites may link to the app, and do nothing else with it. */
export const requireOwnOrigin: MiddlewareHandler = async (context, next) => {
  const origin = context.req.header('origin');
  const fetchedBy = context.req.header('sec-fetch-site') ?? 'none';
  const isLink = context.req.method === 'GET' && context.req.header('sec-fetch-dest') === 'document';
  const isOwn =
    origin === undefined
      ? isLink || fetchedBy === 'same-origin' || fetchedBy === 'none'
      : URL.parse(origin)?.host === context.req.header('host');
  if (!isOwn) {
    const message = 'Requests from other sites are refused. If a proxy stands in front, make it pass the Host header.';
    throw new HTTPException(403, { message });
  }
  await next();
};

/** Takes the token as a bearer, as `?token=` or as the cookie that a browser gets for it. */
export function requireToken(token: string): MiddlewareHandler {
  return async (context, next) => {
    const url = new URL(context.req.url);
    // Cookies ignore the port, and one computer may serve several gazetteers.
    const cookieName = `toposcout-token-${url.port}`;
    const inUrl = url.searchParams.get('token');
    const given = inUrl ?? context.req.header('authorization')?.match(/^Bearer +(.+)$/i)?.[1];
    const isPage = !/^\/(api\/|reconcile|openapi\.json)/.test(url.pathname);
    if (!matches(given ?? getCookie(context, cookieName) ?? '', token)) {
      context.header('WWW-Authenticate', 'Bearer');
      if (isPage) return signInPage(context, inUrl !== null);
      throw new HTTPException(401, { message: 'Send the server’s token as "Authorization: Bearer TOKEN".' });
    }
    if (!isPage || inUrl === null) return next();
    setCookie(context, cookieName, token, { httpOnly: true, sameSite: 'Lax', maxAge: COOKIE_MAX_AGE_SECONDS });
    url.searchParams.delete('token');
    // A path that starts with two slashes would name another host.
    return context.redirect(url.pathname.replace(/^\/+/, '/') + url.search);
  };
}

function matches(given: string, token: string): boolean {
  const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digestOf(given), digestOf(token));
}

function signInPage(context: Context, wasWrong: boolean): Response {
  return context.html(
    `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>toposcout</title>
<link rel="icon" href="data:,">
<form style="font:15px/1.6 system-ui,sans-serif;max-width:26em;margin:20vh auto;display:grid;gap:.7em">
<h1 style="margin:0">toposcout</h1>
${wasWrong ? '<strong role="alert">令牌不正确。That token is wrong.</strong>' : ''}
<label for="token">请输入启动服务时显示的访问令牌。<br>Enter the token shown when the server started.</label>
<input id="token" name="token" type="password" required autofocus style="font:inherit;padding:.4em">
<button style="font:inherit;padding:.4em">进入 · Sign in</button></form>`,
    401,
  );
}
