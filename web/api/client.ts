import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Failure } from '../../src/server/schemas/common.js';
import type { Status } from '../../src/server/schemas/status.js';

export class ApiFailure extends Error {
  constructor(
    readonly code: Failure['code'] | 'unreachable',
    message: string,
  ) {
    super(message);
  }
}

export type UrlParameters = Record<string, string | number | boolean | null | undefined>;

// The server is usually on this computer, so the browser's being offline says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', staleTime: 2_000 },
    mutations: { networkMode: 'always' },
  },
});

/** Empty parameters are left out. */
export function urlOf(path: string, parameters: UrlParameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? '') !== '');
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return search === '' ? path : `${path}?${search}`;
}

/** Sends a file as it is, and any other body as JSON. */
export async function request<Reply>(method: string, url: string, body?: object): Promise<Reply> {
  const isFile = body instanceof File;
  const response = await fetch(url, {
    method,
    headers: body && { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' },
    body: isFile ? body : JSON.stringify(body),
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response || !reply) throw new ApiFailure('unreachable', '');
  if (!response.ok) throw new ApiFailure(reply.error.code, reply.error.message);
  return reply;
}

export function queryOf<Reply>(url: string): { queryKey: string[]; queryFn: () => Promise<Reply> } {
  return { queryKey: [url], queryFn: () => request<Reply>('GET', url) };
}

/** Asks nothing while `url` is null. */
export function useApi<Reply>(url: string | null): UseQueryResult<Reply> {
  return useQuery({ ...queryOf<Reply>(url ?? ''), enabled: url !== null });
}

/** Keeps the last reply on screen while the next page or filter loads. */
export function useApiList<Reply>(url: string | null): UseQueryResult<Reply> {
  const placeholderData = url === null ? undefined : keepPreviousData;
  return useQuery({ ...queryOf<Reply>(url ?? ''), enabled: url !== null, placeholderData });
}

/** Asked once as a view opens, and not again after each decision. */
export function useApiOnce<Reply>(url: string): Reply | undefined {
  return useQuery({ ...queryOf<Reply>(url), staleTime: 'static', gcTime: 0 }).data;
}

export function useStatus(): Status | undefined {
  return useApiOnce<Status>('/api/status');
}

/** After a change: what is on screen is fetched again, and what is not is forgotten. */
export function refreshAll(): Promise<void> {
  queryClient.removeQueries({ type: 'inactive' });
  return queryClient.invalidateQueries();
}
