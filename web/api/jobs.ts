import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { Job } from '../../src/server/schemas/job.js';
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
