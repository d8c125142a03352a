import { type Dispatcher, EnvHttpProxyAgent } from 'undici';
import { messageOf, ToposcoutError } from '../domain/errors.js';
import { PageFailure } from '../domain/fetched-page.js';
import { packageVersion } from '../domain/package-files.js';
import type { Settings } from '../settings/settings.js';
import { isPrivateHost, privateAddressFailure, publicLookup } from './addresses.js';
import { decompress, type HttpReply, maxBytesOf, redirectTarget, tooLargeFailure } from './reply.js';

/** The name that robots.txt groups address. */
export const PRODUCT_TOKEN = 'toposcout';
export const MAX_REDIRECTS = 10;
const MAX_TIMER_LAG_MILLIS = 100;

type HttpSettings = Pick<Settings, 'contact' | 'timeout' | 'maxMegabytes' | 'allowPrivate'>;

export interface HttpRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** Keep only this many bytes of a longer reply, instead of failing at the size limit. */
  firstBytes?: number;
}

/** Every request of the product goes through here: proxy variables, address guard, caps on size and time. */
export class HttpClient {
  readonly userAgent: string;
  private readonly dispatcher: Dispatcher;

  constructor(private readonly settings: HttpSettings) {
    const version = packageVersion();
    const contact = settings.contact?.replace(/[^\x20-\x7e]+/gu, (text) =>
      encodeURIComponent(Buffer.from(text).toString()),
    );
    this.userAgent = `${PRODUCT_TOKEN}/${version}${contact ? ` (${contact})` : ''}`;
    this.dispatcher = createDispatcher(settings);
  }

  /**
   * One exchange, whatever its status; a redirect is not followed.
   * @throws PageFailure if no whole reply came, or the signal's reason
   */
  async request(url: string, request: HttpRequest = {}): Promise<HttpReply> {
    const target = this.checkedUrl(url);
    request.signal?.throwIfAborted();
    const stopper = new AbortController();
    const stop = (): void => stopper.abort(request.signal?.reason);
    const { timeout } = this.settings;
    const cancelTimer = patientTimer(timeout * 1000, () => stopper.abort(timeoutFailure(timeout)));
    request.signal?.addEventListener('abort', stop);
    try {
      // undici does not notice an abort while it is still connecting.
      const stopped = new Promise<never>((_, reject) => stopper.signal.addEventListener('abort', reject));
      return await Promise.race([this.exchange(target, request, stopper.signal), stopped]);
    } catch (error) {
      stopper.signal.throwIfAborted();
      throw error instanceof PageFailure ? error : connectionFailure(target, error, timeout);
    } finally {
      cancelTimer();
      request.signal?.removeEventListener('abort', stop);
    }
  }

  /** As `request`, but follows a GET's redirects. The headers, which may hold a key, go to the first origin only. */
  async follow(url: string, request: HttpRequest = {}): Promise<HttpReply> {
    let reply = await this.request(url, request);
    for (let hops = 0; request.method !== 'POST'; hops++) {
      const target = redirectTarget(reply);
      if (target === null) break;
      if (hops === MAX_REDIRECTS) throw redirectLoopFailure();
      const isSameOrigin = new URL(target).origin === new URL(url).origin;
      reply = await this.request(target, isSameOrigin ? request : { ...request, headers: {} });
    }
    return reply;
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }

  private checkedUrl(url: string): URL {
    const target = URL.parse(url);
    if (target === null || !/^https?:$/.test(target.protocol)) throw badUrlFailure();
    if (!this.settings.allowPrivate && isPrivateHost(target.hostname)) throw privateAddressFailure(target.hostname);
    return target;
  }

  private async exchange(target: URL, request: HttpRequest, signal: AbortSignal): Promise<HttpReply> {
    const response = await this.dispatcher.request({
      origin: target.origin,
      path: target.pathname + target.search,
      method: request.method ?? 'GET',
      headers: { 'user-agent': this.userAgent, accept: '*/*', 'accept-encoding': 'gzip, br', ...request.headers },
      body: request.body,
      signal,
    });
    const headers: HttpReply['headers'] = {};
    for (const [name, value] of Object.entries(response.headers)) {
      headers[name] = Array.isArray(value) ? value.at(-1) : value;
    }
    const maxBytes = Math.max(maxBytesOf(this.settings), request.firstBytes ?? 0);
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      length += chunk.length;
      if (request.firstBytes !== undefined && length >= request.firstBytes) break;
      if (length > maxBytes || (!request.firstBytes && Number(headers['content-length']) > maxBytes)) {
        throw tooLargeFailure(maxBytes);
      }
    }
    const body = await decompress(Buffer.concat(chunks, length), headers['content-encoding'], maxBytes);
    return { url: target.href, status: response.statusCode, headers, body: body.subarray(0, request.firstBytes) };
  }
}

/** For the operator's own search providers and map sources, which may well be on a private address. */
export function createServiceClient(settings: HttpSettings): HttpClient {
  return new HttpClient({ ...settings, allowPrivate: true });
}

export function badUrlFailure(): PageFailure {
  return new PageFailure('bad-url', 'it is, or leads to, something other than an http or https address');
}

export function redirectLoopFailure(): PageFailure {
  return new PageFailure('redirect-loop', `it redirects in a circle, or over ${MAX_REDIRECTS} times`);
}

/** If this process was itself busy or asleep when time ran out, the reply may be waiting unread: it gets once more. */
function patientTimer(millis: number, onTimeUp: () => void): () => void {
  const dueAt = Date.now() + millis;
  let timer = setTimeout(() => {
    if (Date.now() - dueAt < MAX_TIMER_LAG_MILLIS) onTimeUp();
    else timer = setTimeout(onTimeUp, millis);
  }, millis);
  return () => clearTimeout(timer);
}

function createDispatcher({ allowPrivate, timeout }: HttpSettings): Dispatcher {
  try {
    return new EnvHttpProxyAgent({
      // The lookup serves direct connections only: the proxy is exempt, and resolves the names that it is given.
      connect: { timeout: timeout * 1000, autoSelectFamily: true, ...(allowPrivate ? {} : { lookup: publicLookup }) },
      // Many proxies refuse to tunnel to port 80.
      proxyTunnel: false,
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  } catch {
    // The cause is left out, as it quotes the variable and any password in it.
    throw new ToposcoutError('invalid', 'HTTP_PROXY or HTTPS_PROXY is not a URL. Write it as http://host:port.');
  }
}

export function timeoutFailure(seconds: number): PageFailure {
  return new PageFailure('timeout', `no whole reply came within ${seconds} s; --timeout sets this`);
}

function connectionFailure({ host }: URL, error: unknown, timeoutSeconds: number): PageFailure {
  const code = String((error as NodeJS.ErrnoException).code);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return timeoutFailure(timeoutSeconds);
  const failure = (reason: string, what: string): PageFailure =>
    new PageFailure(reason, `${what} (${messageOf(error).split('\n')[0] || code})`, { cause: error });
  if (/CERT|TLS|SSL|SIGNATURE/.test(code)) return failure('tls', `no secure connection to ${host} can be made`);
  if (/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/.test(code)) {
    return failure('cut-off', `${host} closed the connection early`);
  }
  if (/^HPE_|HEADERS_OVERFLOW/.test(code) || (error as Error).name === 'HTTPParserError') {
    return failure('bad-reply', `${host} did not answer in HTTP`);
  }
  return failure('unreachable', `${host} cannot be reached`);
}
