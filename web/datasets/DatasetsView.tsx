import { Database, Radar, SearchX } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { FACETS } from '../../src/datasets/profile.js';
import type { Wgs84Box } from '../../src/domain/location.js';
import type { DatasetResults } from '../../src/server/schemas/dataset.js';
import { urlOf, useApiList } from '../api/client.js';
import { startJob, useJob } from '../api/jobs.js';
import { common } from '../i18n/common.js';
import { counted } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { MapView } from '../map/MapView.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Facet } from '../ui/Facet.js';
import { Check, Field, Form } from '../ui/Form.js';
import { JobStatus } from '../ui/JobStatus.js';
import { PAGE_SIZE, Pager } from '../ui/Pager.js';
import { SearchBox } from '../ui/SearchBox.js';
import { Empty, Loaded } from '../ui/states.js';
import { type UpdateUrlState, useUrlState } from '../ui/url-state.js';
import { DatasetCard } from './DatasetCard.js';
import { datasetScene } from './dataset-scene.js';

const facetLabels = defineMessages({
  place: ['Place', '地区'],
  keyword: ['Keyword', '关键词'],
  publisher: ['Publisher', '发布机构'],
  licence: ['Licence', '许可'],
  format: ['Format', '格式'],
  year: ['Year', '年份'],
  site: ['Site', '站点'],
});

const text = defineMessages({
  search: ['Search the data sets found', '搜索已发现的数据集'],
  inView: ['Only within the map', '仅限地图范围内'],
  discover: ['Discover on the web', '从网上发现'],
  subject: ['Subject', '主题词'],
  subjectHint: ['Such as “land use” or 土壤湿度', '例如“土地利用”“土壤湿度”'],
  start: ['Start', '开始'],
  discovering: [
    (count: number) => `Looking: ${counted(count, 'data set')} so far…`,
    (count: number) => `正在查找，已发现 ${count} 个数据集…`,
  ],
  discovered: [
    (count: number) => `${counted(count, 'data set')} found on the web.`,
    (count: number) => `本次从网上发现 ${count} 个数据集。`,
  ],
  empty: ['No data sets yet', '还没有数据集'],
  emptyAdvice: [
    'Give a subject, and the web is searched for data sets on it.',
    '输入一个主题词，系统会在网上查找相关数据集并整理其信息。',
  ],
  noMatch: ['No data set matches', '没有符合条件的数据集'],
  noMatchAdvice: ['Use fewer words and facets, or widen the map.', '请减少关键词或筛选条件，或扩大地图范围。'],
});

const SHOWN_FACET_VALUES = 7;
const NO_FILTERS = Object.fromEntries(['search', 'bbox', ...FACETS].map((key) => [key, null]));

export function DatasetsView(): ReactNode {
  const [{ id, job: jobId, ...filters }, update] = useUrlState();
  const results = useApiList<DatasetResults>(urlOf('/api/datasets', { ...filters, limit: PAGE_SIZE }));
  const job = useJob(jobId).data;
  const [subject, setSubject] = useState<string | null>(null);
  const view = useRef('');
  const filter: UpdateUrlState = (changes) => update({ ...changes, offset: null, id: null });
  const onView = (box: Wgs84Box): void => {
    view.current = box.map((edge) => edge.toFixed(3)).join();
    if (filters.bbox) update({ bbox: view.current, offset: null });
  };
  const discover = async (): Promise<void> => {
    update({ job: await startJob('/api/jobs/discover', { keyword: subject }) });
    setSubject(null);
  };

  const { items = [], facets } = results.data ?? {};
  const open = items.find((dataset) => String(dataset.id) === id);
  // While the map is the filter, only the user moves it.
  const sceneKey = useRef('');
  if (!filters.bbox || sceneKey.current === '')
    sceneKey.current = open ? `open ${id}` : items.map((one) => one.id).join();
  const foundCount = job?.pages.filter(({ outcome }) => outcome === 'kept').length ?? 0;
  const isFiltered = Object.keys(NO_FILTERS).some((key) => filters[key]);
  const clear = <Button onClick={() => filter(NO_FILTERS)}>{common.clearFilters}</Button>;
  const start = (
    <Button tone="primary" icon={Radar} onClick={() => setSubject(filters.search ?? '')}>
      {text.discover}
    </Button>
  );
  return (
    <>
      <search className="toolbar wide-search">
        <SearchBox label={text.search} value={filters.search} onSearch={(typed) => filter({ search: typed })} />
        <Check
          label={text.inView}
          checked={Boolean(filters.bbox)}
          onChange={(isOn) => filter({ bbox: isOn ? view.current : null })}
        />
        {isFiltered && clear}
        <span className="grow" />
        {start}
      </search>
      <div className="panes facets-list-map">
        <div className="pane">
          <div className="scroll padded stack">
            {FACETS.map((facet) => (
              <Facet
                key={facet}
                title={facetLabels[facet]}
                values={
                  facets?.[facet].filter(({ value }, at) => at < SHOWN_FACET_VALUES || value === filters[facet]) ?? []
                }
                chosen={filters[facet]}
                onChoose={(value) => filter({ [facet]: value })}
              />
            ))}
          </div>
        </div>
        <div className="pane">
          {job && (
            <div className="padded stack tight">
              <JobStatus job={job} doing={text.discovering(foundCount)} />
              {job.status === 'finished' && <p className="note accent">{text.discovered(foundCount)}</p>}
            </div>
          )}
          <Loaded query={results}>
            {({ total }) =>
              total > 0 ? (
                <>
                  <div className="scroll">
                    {items.map((one) => (
                      <DatasetCard
                        key={one.id}
                        dataset={one}
                        isOpen={one === open}
                        onToggle={() => update({ id: one === open ? null : one.id })}
                      />
                    ))}
                  </div>
                  <Pager
                    total={total}
                    offset={Number(filters.offset ?? 0)}
                    onChange={(offset) => update({ offset, id: null })}
                  />
                </>
              ) : isFiltered ? (
                <Empty icon={SearchX} title={text.noMatch} advice={text.noMatchAdvice}>
                  {clear}
                </Empty>
              ) : (
                <Empty icon={Database} title={text.empty} advice={text.emptyAdvice}>
                  {start}
                </Empty>
              )
            }
          </Loaded>
        </div>
        <MapView
          scene={datasetScene(sceneKey.current, items, open)}
          onPick={(picked) => update({ id: picked })}
          onView={onView}
        />
      </div>
      {subject !== null && (
        <Dialog title={text.discover} onClose={() => setSubject(null)}>
          <Form submitLabel={text.start} onSubmit={discover} onCancel={() => setSubject(null)}>
            <Field label={text.subject} hint={text.subjectHint}>
              <input required value={subject} onChange={(event) => setSubject(event.target.value)} />
            </Field>
          </Form>
        </Dialog>
      )}
    </>
  );
}
