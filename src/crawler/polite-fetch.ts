import { badUrlFailure, MAX_REDIRECTS, redirectLoopFailure } from '../net/http-client.js';
import { type HttpReply, isSuccess, type ReplyHead, redirectTarget, statusFailure } from '../net/reply.js';
import type { Politeness } from './politeness.js';
import { normaliseUrl } from './urls.js';

/**
 * One URL outside any frontier, with robots.txt and the delay on every redirect hop.
 * @throws PageFailure unless the last reply is a success
 */
export async function fetchPolitely(
  politeness: Politeness,
  address: string,
  exchange: (url: string) => Promise<HttpReply>,
  signal?: AbortSignal,
): Promise<HttpReply> {
  let url = webUrlOf(address);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const turn = politeness.turns.take(new URL(url).host);
    const reply = await politeness.send(url, turn, () => exchange(url), signal).finally(() => turn.release());
    if (isSuccess(reply)) return reply;
    const next = redirectUrl(reply);
    if (next === null) throw statusFailure(reply);
    url = next;
  }
  throw redirectLoopFailure();
}

/** The normalised URL that a redirect leads to; null for any other reply. @throws PageFailure if it is no web address */
export function redirectUrl(reply: ReplyHead): string | null {
  const target = redirectTarget(reply);
  return target === null ? null : webUrlOf(target);
}

function webUrlOf(address: string): string {
  const url = normaliseUrl(address);
  if (url === null) throw badUrlFailure();
  return url;
}
