import { ChartColumn } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { Paged } from '../../src/server/schemas/common.js';
import type { Run } from '../../src/server/schemas/run.js';
import { urlOf, useApiList } from '../api/client.js';
import { formatCount, formatTime } from '../i18n/format.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { serverMessage } from '../i18n/server-messages.js';
import { PAGE_SIZE, Pager } from '../ui/Pager.js';
import { Empty, Loaded } from '../ui/states.js';
import { Badge, Section } from '../ui/text.js';
import { useUrlState } from '../ui/url-state.js';
import { runKindLabels, runStatusLabels, runText } from './messages.js';
import { YieldChart } from './YieldChart.js';

const text = defineMessages({
  title: ['Runs', '运行记录'],
  yield: ['Yield over time: new candidates of each run', '历次产出：每次运行新发现的候选数'],
  run: ['Run', '运行'],
  kind: ['Kind', '类型'],
  started: ['Started', '开始时间'],
  status: ['Status', '状态'],
  empty: ['No run yet', '还没有运行记录'],
  emptyAdvice: [
    'Ask about a place, or start maintenance with “toposcout run”. Each leaves its report here.',
    '查询一个地名，或运行 toposcout run 开始巡查，每次运行的报告都会列在这里。',
  ],
  ask: ['Ask about a place', '查询地名'],
});

export function RunStatus({ status }: Pick<Run, 'status'>): ReactNode {
  const tone =
    status === 'finished' ? 'accent' : status === 'running' ? 'info' : status === 'failed' ? 'danger' : 'warning';
  return <Badge tone={tone}>{labelOf(runStatusLabels, status)}</Badge>;
}

export function RunsView(): ReactNode {
  const [state, update] = useUrlState();
  const [, navigate] = useLocation();
  const offset = Number(state.offset ?? 0);
  const runs = useApiList<Paged<Run>>(urlOf('/api/runs', { offset, limit: PAGE_SIZE }));
  return (
    <div className="pane grow">
      <Loaded query={runs}>
        {({ total, items }) =>
          total === 0 ? (
            <Empty icon={ChartColumn} title={text.empty} advice={text.emptyAdvice}>
              <Link className="button primary" href="/ask">
                {text.ask}
              </Link>
            </Empty>
          ) : (
            <>
              <div className="scroll">
                <div className="sheet stack">
                  <h1>{text.title}</h1>
                  <Section title={text.yield}>
                    <YieldChart runs={items} onPick={(id) => navigate(`/runs/${id}`)} />
                  </Section>
                  <RunTable runs={items} />
                </div>
              </div>
              <Pager total={total} offset={offset} onChange={(moved) => update({ offset: moved })} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}

function RunTable({ runs }: { runs: readonly Run[] }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          <th>{text.run}</th>
          <th>{text.kind}</th>
          <th>{text.started}</th>
          <th>{text.status}</th>
          <th className="number">{runText.fetched}</th>
          <th className="number">{runText.relevant}</th>
          <th className="number">{runText.failed}</th>
          <th className="number">{runText.found}</th>
        </tr>
      </thead>
      <tbody>
        {runs.map(({ id, kind, label, status, startedAt, pages, found }) => (
          <tr key={id}>
            <td>
              <Link className="clamp" href={`/runs/${id}`}>
                #{id} {serverMessage(label)}
              </Link>
            </td>
            <td className="nowrap">{labelOf(runKindLabels, kind)}</td>
            <td className="nowrap">{formatTime(startedAt)}</td>
            <td>
              <RunStatus status={status} />
            </td>
            <td className="number">{formatCount(pages.fetched)}</td>
            <td className="number">{formatCount(pages.relevant)}</td>
            <td className="number">{formatCount(pages.failed)}</td>
            <td className="number">{formatCount(found)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
