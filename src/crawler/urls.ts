import { PageFailure } from '../domain/fetched-page.js';
import type { Settings } from '../settings/settings.js';

const TRACKING_PARAMETER = /^(amp;)?(utm_\w+|spm|gclid|fbclid|msclkid|jsessionid|phpsessid|aspsessionid\w*)=/i;
const UNRESERVED = /[\w.~-]/;

/** One spelling for each address; null if it is not http or https. Parameters keep their order and their bytes. */
export function normaliseUrl(text: string): string | null {
  const url = URL.parse(text);
  if (url === null || (url.protocol !== 'http:' && url.protocol !== 'https:')) return null;
  const path = normaliseEscapes(url.pathname).replace(/;jsessionid=[^/;]*/gi, '');
  const parameters = normaliseEscapes(url.search.slice(1)).split('&');
  const search = parameters.filter((pair) => pair !== '' && !TRACKING_PARAMETER.test(pair)).join('&');
  const origin = `${url.protocol}//${url.hostname.replace(/\.$/, '')}${url.port && `:${url.port}`}`;
  return URL.parse(search === '' ? origin + path : `${origin}${path}?${search}`)?.href ?? null;
}

export function normaliseEscapes(text: string): string {
  // A stray % is escaped, or it could join what follows into a new escape.
  return text.replace(/%([0-9a-f]{2})?/gi, (escaped) => {
    if (escaped === '%') return '%25';
    const character = String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return UNRESERVED.test(character) ? character : escaped.toUpperCase();
  });
}

/** Why the allow and deny lists rule a normalised URL out, or null. */
export function listRefusal(url: string, { allow, deny }: Pick<Settings, 'allow' | 'deny'>): PageFailure | null {
  if (deny.some((site) => isUnderSite(url, site))) return new PageFailure('denied', 'it is on the deny list');
  if (allow.length === 0 || allow.some((site) => isUnderSite(url, site))) return null;
  return new PageFailure('denied', 'it is not on the allow list');
}

/** `site` is a host, which covers its subdomains, with or without a scheme, a port and the start of a path. */
export function isUnderSite(url: string, site: string): boolean {
  const listed = URL.parse(normaliseUrl(`http://${site.replace(/^(\w+:\/\/)?(\*?\.)?/, '')}`) ?? '');
  if (listed === null) return false;
  const { hostname, port, pathname, search } = new URL(url);
  return (
    (hostname === listed.hostname || hostname.endsWith(`.${listed.hostname}`)) &&
    (listed.port === '' || listed.port === port) &&
    (pathname + search).startsWith(listed.pathname + listed.search)
  );
}
