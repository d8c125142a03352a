import { badUrlFailure, MAX_REDIRECTS, redirectLoopFailure } from '../net/http-client.js';
import { type HttpReply, isSuccess, redirectTarget, statusFailure } from '../net/reply.js';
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
  let target = address;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const url = normaliseUrl(target);
    if (url === null) throw badUrlFailure();
    const turn = politeness.turns.take(new URL(url).host);
    const reply = await politeness.send(url, turn, () => exchange(url), signal).finally(() => turn.release());
    if (isSuccess(reply)) return reply;
    const next = redirectTarget(reply);
    if (next === null) throw statusFailure(reply);
    target = next;
  }
  throw redirectLoopFailure();
}
