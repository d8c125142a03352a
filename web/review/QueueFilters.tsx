import type { ReactNode } from 'react';
import type { QueueSites, QueueSummary } from '../../src/server/schemas/candidate.js';
import type { Paged } from '../../src/server/schemas/common.js';
import type { Run } from '../../src/server/schemas/run.js';
import { useApiList, useApiOnce } from '../api/client.js';
import { common } from '../i18n/common.js';
import { formatCount, formatPercent } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { kindLabels, typeLabels } from '../i18n/vocabulary.js';
import { Button } from '../ui/Button.js';
import { PlacePicker } from '../ui/PlacePicker.js';
import { SearchBox } from '../ui/SearchBox.js';
import { Select } from '../ui/Select.js';
import type { UpdateUrlState, UrlState } from '../ui/url-state.js';
import { reviewText, setAsideLabels, statusLabels } from './messages.js';

const text = defineMessages({
  search: ['Search candidates', '搜索候选地名'],
  status: ['Status', '状态'],
  kind: ['Kind of change', '变更类型'],
  anyKind: ['Any change', '全部变更类型'],
  anyConfidence: ['Any confidence', '全部置信度'],
  site: ['Site', '站点'],
  anySite: ['Any site', '全部站点'],
  run: ['Run', '运行'],
  anyRun: ['Any run', '全部运行'],
});

export const FILTER_KEYS = ['search', 'withinId', 'kind', 'type', 'minConfidence', 'site', 'runId'] as const;
export const NO_FILTERS = Object.fromEntries(FILTER_KEYS.map((key) => [key, null]));

interface FilterProps {
  state: UrlState;
  onChange: UpdateUrlState;
}

export function QueueFilters({ state, onChange }: FilterProps): ReactNode {
  const sites = useApiOnce<QueueSites>('/api/queue/sites')?.items ?? [];
  const runs = useApiOnce<Paged<Run>>('/api/runs')?.items ?? [];
  const bound = (key: string): { value: string | undefined; onChange: (value: string) => void } => ({
    value: state[key],
    onChange: (value) => onChange({ [key]: value }),
  });
  const confidences = [0.9, 0.8, 0.7, 0.5].map((least) => [String(least), `≥ ${formatPercent(least)}`] as const);
  return (
    <search className="toolbar">
      <SearchBox label={text.search} value={state.search} onSearch={(search) => onChange({ search })} />
      <PlacePicker
        label={common.region}
        placeId={Number(state.withinId) || null}
        onChange={(withinId) => onChange({ withinId })}
      />
      <Select label={text.kind} none={text.anyKind} options={kindLabels} {...bound('kind')} />
      <Select label={common.type} none={common.anyType} options={typeLabels} {...bound('type')} />
      <Select
        label={reviewText.confidence}
        none={text.anyConfidence}
        options={confidences}
        {...bound('minConfidence')}
      />
      <Select
        label={text.site}
        none={text.anySite}
        options={sites.map(({ site }) => [site, site])}
        {...bound('site')}
      />
      <Select
        label={text.run}
        none={text.anyRun}
        options={runs.map(({ id, label }) => [String(id), `#${id} ${label.slice(0, 30)}`])}
        {...bound('runId')}
      />
      {FILTER_KEYS.some((key) => state[key]) && (
        <Button tone="quiet" onClick={() => onChange(NO_FILTERS)}>
          {common.clearFilters}
        </Button>
      )}
    </search>
  );
}

/** The queue, the other statuses, and what was set aside, each with its count. */
export function StatusSelect({ state, onChange }: FilterProps): ReactNode {
  const counts = useApiList<QueueSummary>('/api/queue/counts').data;
  const option = (value: string, label: string, count?: number): [string, string] => [
    value,
    count === undefined ? label : `${label} (${formatCount(count)})`,
  ];
  const statuses = (['pending', 'deferred', 'accepted', 'rejected'] as const).map((status) =>
    option(status, statusLabels[status], counts?.statuses[status]),
  );
  const reasons = (Object.keys(setAsideLabels) as (keyof typeof setAsideLabels)[]).map((reason) =>
    option(reason, `${statusLabels['set-aside']} · ${setAsideLabels[reason]}`, counts?.setAside[reason]),
  );
  return (
    <Select
      label={text.status}
      options={[...statuses, ...reasons]}
      value={state.setAside ?? state.status ?? 'pending'}
      onChange={(value) =>
        onChange(value in setAsideLabels ? { status: null, setAside: value } : { status: value, setAside: null })
      }
    />
  );
}
