import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Job } from '../../src/server/schemas/job.js';
import { toastFailure } from '../ui/toasts.js';
import { ApiFailure, queryClient, refreshAll, request, urlOf } from './client.js';

const POLL_MILLIS = 400;

/** Follows a job on the server until it ends. Each poll brings only the pages that are new. */
export function useJob<Result>(id: string | null | undefined): UseQueryResult<Job<Result>> {
  const query = useQuery({
    queryKey: ['job', id],
    enabled: Boolean(id),
    queryFn: async (): Promise<Job<Result>> => {
      const known = queryClient.getQueryData<Job<Result>>(['job', id])?.pages ?? [];
      const job = await request<Job<Result>>('GET', urlOf(`/api/jobs/${id}`, { after: known.length }));
      return { ...job, pages: [...known, ...job.pages] };
    },
    refetchInterval: ({ state }) => (state.data?.status === 'running' && !state.error ? POLL_MILLIS : false),
  });
  const hasEnded = query.data !== undefined && query.data.status !== 'running';
  useEffect(() => {
    if (hasEnded) void refreshAll();
  }, [hasEnded]);
  return query;
}

/** Runs a job for as long as a view wants it: it starts when `body` is given, and is cancelled when that changes. */
export function useJobFor<Result>(path: string, body: object | null): UseQueryResult<Job<Result>> {
  const key = body && JSON.stringify(body);
  const [started, setStarted] = useState<{ key: string; id: string } | null>(null);
  useEffect(() => {
    if (key === null) return;
    const starting = startJob(path, JSON.parse(key));
    starting.then((id) => setStarted({ key, id }), toastFailure);
    // Nobody waits for it any more, so a failure to cancel it is no news.
    return () => void starting.then((id) => request('DELETE', `/api/jobs/${id}`)).catch(() => {});
  }, [path, key]);
  return useJob<Result>(started?.key === key ? started.id : null);
}

export async function startJob(path: string, body: object): Promise<string> {
  return (await request<Job>('POST', path, body)).id;
}

/** Waits for a job that needs no progress shown. */
export async function jobResult(id: string): Promise<unknown> {
  for (;;) {
    const { status, result, error } = await request<Job>('GET', `/api/jobs/${id}`);
    if (error) throw new ApiFailure(error.code, error.message);
    if (status !== 'running') return result;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
  }
}
