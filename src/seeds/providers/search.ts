import { archiveProvider } from '../../archive/provider.js';
import { normaliseUrl } from '../../crawler/urls.js';
import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Query } from '../../domain/query.js';
import type { SearchHit, SearchProvider } from '../../domain/search.js';
import type { ProviderName } from '../../settings/search.js';
import type { Settings } from '../../settings/settings.js';
import { bocha } from './bocha.js';
import { brave } from './brave.js';
import { mediawiki } from './mediawiki.js';
import { qianfan } from './qianfan.js';
import { searxng } from './searxng.js';
import { ServiceProvider } from './service-provider.js';

const SERVICES = { searxng, qianfan, bocha, brave, mediawiki };
/** After failing, a provider is asked last for this long. */
const REST_MILLIS = 10 * 60_000;

export interface FoundHit extends SearchHit {
  /** A provider's name, or `start-url`. */
  provider: string;
  /** The provider's terms let the hit be held only while it is used. */
  isTransient: boolean;
}

export interface Search extends SearchProvider {
  /** In fail-over order, for checking each alone; empty where only start URLs are used. */
  providers: readonly SearchProvider[];
  /** The most paid calls that one query takes, as long as the first provider answers. */
  paidCalls(limit: number): number;
  search(query: Query, limit: number, signal?: AbortSignal): Promise<FoundHit[]>;
}

/**
 * The start URLs and providers that the settings name, as one. `warn` hears of each fail-over.
 * @throws ToposcoutError where a chosen provider lacks its address or key
 */
export function createSearch(db: Database, settings: Settings, warn?: (message: string) => void): Search {
  const startHits = settings.startUrl.map(startHitOf);
  const providers = providerNames(settings).map((name): SearchProvider => {
    if (name === 'archive') return archiveProvider(db);
    return new ServiceProvider(name, SERVICES[name](settings), db, settings);
  });
  const restsUntil = new Map<SearchProvider, number>();

  async function searchInTurn(query: Query, limit: number, signal: AbortSignal | undefined): Promise<FoundHit[]> {
    const isResting = (provider: SearchProvider): number => Number((restsUntil.get(provider) ?? 0) > Date.now());
    const causes: string[] = [];
    for (const provider of providers.toSorted((a, b) => isResting(a) - isResting(b))) {
      try {
        const hits = await provider.search(query, limit, signal);
        if (causes.length > 0) warn?.(`${causes.join('; ')}. Searched with ${provider.name} instead.`);
        const isTransient = provider instanceof ServiceProvider && provider.service.isTransient === true;
        return hits.map((hit) => ({ ...hit, provider: provider.name, isTransient }));
      } catch (error) {
        if (!(error instanceof ToposcoutError)) throw error;
        restsUntil.set(provider, Date.now() + REST_MILLIS);
        causes.push(error.message);
      }
    }
    const advice = 'Try again later, or give another --provider or a --start-url.';
    throw new ToposcoutError('unavailable', `${causes.join('; ')}. ${advice}`);
  }

  const [first] = providers;
  return {
    name: providers.map(({ name }) => name).join(', ') || 'start URLs',
    providers,
    paidCalls: (limit) => (first instanceof ServiceProvider ? (first.service.paidCalls?.(limit) ?? 0) : 0),
    search: async (query, limit, signal) => [...startHits, ...(first ? await searchInTurn(query, limit, signal) : [])],
  };
}

function providerNames(settings: Settings): ProviderName[] {
  if (settings.provider.length > 0 || settings.startUrl.length > 0) return [...new Set(settings.provider)];
  const { searxngUrl, qianfanKey, bochaKey, braveKey } = settings;
  const setUp = Object.entries({ searxng: searxngUrl, qianfan: qianfanKey, bocha: bochaKey, brave: braveKey });
  const names = setUp.flatMap(([name, value]) => (value === null ? [] : [name as ProviderName]));
  return names.length > 0 ? names : ['mediawiki'];
}

function startHitOf(address: string): FoundHit {
  const url = normaliseUrl(address);
  if (url === null)
    throw new ToposcoutError('invalid', `The start URL ${address} must begin with http:// or https://.`);
  return { url, title: '', provider: 'start-url', isTransient: false };
}
