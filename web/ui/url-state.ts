import { navigate, useSearch } from 'wouter/use-browser-location';
import { type UrlParameters, urlOf } from '../api/client.js';

export type UrlState = Readonly<Record<string, string | undefined>>;
export type UpdateUrlState = (changes: UrlParameters, options?: { replace?: boolean }) => void;

/** A view keeps its state in the URL's query, so that it can be reloaded, bookmarked and sent to a colleague. */
export function useUrlState(): [UrlState, UpdateUrlState] {
  return [
    Object.fromEntries([...new URLSearchParams(useSearch())].filter(([, value]) => value !== '')),
    updateUrlState,
  ];
}

const updateUrlState: UpdateUrlState = (changes, { replace = true } = {}) => {
  const state = Object.fromEntries(new URLSearchParams(location.search));
  navigate(urlOf(location.pathname, { ...state, ...changes }), { replace });
};
