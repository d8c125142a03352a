import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import type { Paged } from '../../src/server/schemas/common.js';
import { queryClient, queryOf, urlOf, useApiList } from '../api/client.js';
import { PAGE_SIZE } from '../ui/Pager.js';
import { type UpdateUrlState, type UrlState, useUrlState } from '../ui/url-state.js';

export interface Queue {
  state: UrlState;
  page: UseQueryResult<Paged<Candidate>>;
  items: readonly Candidate[];
  offset: number;
  /** The one in the URL, which need not be on this page; else the first. */
  currentId: number | undefined;
  /** As they were when selected: a bulk decision is on those revisions. */
  selected: ReadonlyMap<number, Candidate>;
  select: (candidates: readonly Candidate[]) => void;
  toggle: (candidate: Candidate) => void;
  /** Changes the filters or the page, and starts at the top. */
  filter: UpdateUrlState;
  open: (id: number | null) => void;
  step: (by: 1 | -1) => void;
  /** Opens the next candidate that is not among those just decided. */
  movePast: (decided: readonly Candidate[]) => void;
}

export function useQueue(): Queue {
  const [state, update] = useUrlState();
  const { id, claim: _claim, ...filters } = state;
  const url = urlOf('/api/candidates', { ...filters, limit: PAGE_SIZE });
  const page = useApiList<Paged<Candidate>>(url);
  const [selected, setSelected] = useState<ReadonlyMap<number, Candidate>>(new Map());
  const { items = [], total = 0 } = page.data ?? {};
  const offset = Number(state.offset ?? 0);
  const currentId = id === undefined ? items[0]?.id : Number(id);
  const at = items.findIndex((item) => item.id === currentId);

  const select = (candidates: readonly Candidate[]): void =>
    setSelected(new Map(candidates.map((one) => [one.id, one])));
  const open = (openedId: number | null): void => update({ id: openedId, claim: null });
  const filter: UpdateUrlState = (changes) => {
    select([]);
    update({ offset: null, id: null, ...changes });
  };

  const nextId = items[at + 1]?.id;
  useEffect(() => {
    if (nextId !== undefined && !page.isFetching) void queryClient.prefetchQuery(queryOf(`/api/candidates/${nextId}`));
  }, [nextId, page.isFetching]);
  // Deciding the last of the last page leaves it empty.
  const isPastEnd = page.isSuccess && !page.isPlaceholderData && offset > 0 && offset >= total;
  useEffect(() => {
    if (isPastEnd) update({ offset: Math.max(0, total - PAGE_SIZE) || null });
  }, [isPastEnd, total, update]);

  return {
    state,
    page,
    items,
    offset,
    currentId,
    selected,
    select,
    filter,
    open,
    toggle(candidate) {
      const others = [...selected.values()].filter((one) => one.id !== candidate.id);
      select(selected.has(candidate.id) ? others : [...others, candidate]);
    },
    step(by) {
      if (page.isPlaceholderData) return;
      if (items[at + by]) open(items[at + by].id);
      else if (by === 1 && offset + PAGE_SIZE < total) filter({ offset: offset + PAGE_SIZE });
      else if (by === -1 && offset > 0) filter({ offset: Math.max(0, offset - PAGE_SIZE) });
    },
    movePast(decided) {
      const isLeft = (item: Candidate): boolean => !decided.some((one) => one.id === item.id);
      // The list drops them at once, so that the next keystroke cannot land on one.
      queryClient.setQueryData([url], { total: Math.max(0, total - decided.length), items: items.filter(isLeft) });
      select([]);
      open((items.slice(Math.max(0, at)).find(isLeft) ?? items.findLast(isLeft))?.id ?? null);
    },
  };
}
