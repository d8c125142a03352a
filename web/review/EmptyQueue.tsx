import { Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { common } from '../i18n/common.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Empty } from '../ui/states.js';
import type { UpdateUrlState, UrlState } from '../ui/url-state.js';
import { FILTER_KEYS, NO_FILTERS } from './QueueFilters.js';

const text = defineMessages({
  empty: ['Nothing to review', '没有待审核的候选'],
  emptyAdvice: [
    'Ask about a place, or let “toposcout run” work through your territory. What they find arrives here.',
    '可以查询一个地名，或运行 toposcout run 巡查维护范围，发现的候选会出现在这里。',
  ],
  ask: ['Ask about a place', '查询地名'],
  noMatch: ['No candidate matches', '没有符合条件的候选'],
  noMatchAdvice: ['Loosen the filters, or pick another status.', '请放宽筛选条件，或选择其他状态。'],
});

export function EmptyQueue({ state, onChange }: { state: UrlState; onChange: UpdateUrlState }): ReactNode {
  if (FILTER_KEYS.some((key) => state[key]) || state.setAside || (state.status ?? 'pending') !== 'pending') {
    return (
      <Empty icon={SearchX} title={text.noMatch} advice={text.noMatchAdvice}>
        <Button onClick={() => onChange({ ...NO_FILTERS, status: null, setAside: null })}>{common.clearFilters}</Button>
      </Empty>
    );
  }
  return (
    <Empty icon={Inbox} title={text.empty} advice={text.emptyAdvice}>
      <Link className="button primary" href="/ask">
        {text.ask}
      </Link>
    </Empty>
  );
}
