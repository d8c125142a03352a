import type { Query } from './query.js';

export interface SearchHit {
  url: string;
  title: string;
}

/** Turns a query into candidate pages. An outage is an error, never an empty list. */
export interface SearchProvider {
  readonly name: string;
  search(query: Query, limit: number, signal?: AbortSignal): Promise<SearchHit[]>;
}
