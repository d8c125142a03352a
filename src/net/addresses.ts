import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { PageFailure } from '../domain/fetched-page.js';

/** Names that only a local network resolves: those of one label, and the suffixes set aside for it. */
const LOCAL_NAME = /^[^.]*\.?$|\.(localhost|local|localdomain|internal|lan|home\.arpa)\.?$/;

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  // An IPv6-only network reaches IPv4 hosts through NAT64, whose addresses end in the real one.
  if (parsed.range() === 'rfc6052') return ipaddr.fromByteArray(parsed.toByteArray().slice(-4)).range() === 'unicast';
  // Global IPv6 addresses all lie in 2000::/3.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.toByteArray()[0] >> 5 === 1);
}

/** What can be told of a URL's host without resolving it: all that is checked behind a proxy. */
export function isPrivateHost(hostname: string): boolean {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(bare) ? !isPublicAddress(bare) : LOCAL_NAME.test(bare);
}

export function privateAddressFailure(hostname: string): PageFailure {
  return new PageFailure('private-address', `${hostname} is a private address; --allow-private permits it`);
}

/** Checks the very addresses that a socket is about to use, so that a name cannot change in between. */
export const publicLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    if (error) callback(error, []);
    else if (!found.every(({ address }) => isPublicAddress(address))) callback(privateAddressFailure(hostname), []);
    else if (options.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  });
};
