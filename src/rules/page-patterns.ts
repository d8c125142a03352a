import { getDomain } from 'tldts';

/** The pattern for the addresses of a page's siblings: parts with digits, and the last, become `*`. */
export function pagePatternOf(address: string): string | null {
  const url = URL.parse(address);
  if (url === null || url.hostname === '') return null;
  const parts = url.pathname.split('/').slice(1);
  return [url.hostname, ...parts.map((part, at) => (at === parts.length - 1 || /\d/.test(part) ? '*' : part))].join(
    '/',
  );
}

/** Whether an address is one that a pattern describes. */
export function fitsPattern(url: URL, pattern: string): boolean {
  const parts = `${url.hostname}${url.pathname}`.split('/');
  const wanted = pattern.split('/');
  return parts.length === wanted.length && wanted.every((part, at) => part === '*' || part === parts[at]);
}

/** Whether an address is on a pattern's site, subdomains included. */
export function sharesSite(url: URL, pattern: string): boolean {
  const host = pattern.split('/')[0];
  return url.hostname === host || (getDomain(url.hostname) ?? url.hostname) === getDomain(host);
}
