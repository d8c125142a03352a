import { Archive, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ArchiveHits, ArchiveState } from '../../src/server/schemas/archive-search.js';
import { urlOf, useApi, useApiList } from '../api/client.js';
import { useJobFor } from '../api/jobs.js';
import { common } from '../i18n/common.js';
import { counted, formatCount } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Facet } from '../ui/Facet.js';
import { JobStatus } from '../ui/JobStatus.js';
import { PAGE_SIZE, Pager } from '../ui/Pager.js';
import { SearchBox } from '../ui/SearchBox.js';
import { Empty, Loaded } from '../ui/states.js';
import { Badge, Marked, readableUrl } from '../ui/text.js';
import { useUrlState } from '../ui/url-state.js';

const text = defineMessages({
  search: ['Words, label:word, or an XPath', '词语、“标签:词语”或 XPath'],
  pages: [
    (count: number) => `${counted(count, 'page')} archived`,
    (count: number) => `已存档 ${formatCount(count)} 个网页`,
  ],
  intro: ['Search every page that was fetched', '检索抓取过的全部网页'],
  introAdvice: [
    'Hits are grouped by the label that they stand under. AND, OR, NOT and "phrases" work, and a query that starts with / is an XPath.',
    '结果按所在标签分组。支持 AND、OR、NOT 和“"短语"”；以 / 开头则按 XPath 查询。',
  ],
  empty: ['The archive is empty', '存档中还没有网页'],
  emptyAdvice: [
    'Ask about a place first. Every page read is kept here.',
    '请先查询一个地名，读过的网页都会保存在这里。',
  ],
  noHit: ['Nothing found', '没有找到'],
  noHitAdvice: ['Try fewer words, or leave out the label.', '请减少词语，或去掉标签限定。'],
  labels: ['Under the label', '所在标签'],
  unlabelled: ['(none)', '（无标签）'],
  indexing: ['Indexing new pages…', '正在为新网页建立索引…'],
  selecting: ['Reading pages…', '正在逐页查找…'],
  cut: ['There are more hits than these. Narrow the query to see them.', '结果不止这些，请缩小查询范围。'],
});

const EXAMPLES = ['仙林', '地址:南京', '宾馆 NOT 酒店', '//table//th'];

export function ArchiveView(): ReactNode {
  const [{ q, group, offset = '0' }, update] = useUrlState();
  const archive = useApi<ArchiveState>('/api/archive').data;
  const indexing = useJobFor('/api/jobs/index', archive?.unindexed ? {} : null).data;
  const query = { q, group, offset: Number(offset), limit: PAGE_SIZE };
  const isXPath = /^[\s(]*\//.test(q ?? '');
  const byWords = useApiList<ArchiveHits>(q && !isXPath ? urlOf('/api/archive/search', query) : null);
  const byXPath = useJobFor<ArchiveHits>('/api/jobs/xpath', isXPath ? query : null);
  const search = (typed: string): void => update({ q: typed, group: null, offset: null }, { replace: false });

  let content: ReactNode;
  if (archive?.pages === 0) content = <Empty icon={Archive} title={text.empty} advice={text.emptyAdvice} />;
  else if (!q) {
    content = (
      <Empty icon={Archive} title={text.intro} advice={text.introAdvice}>
        {EXAMPLES.map((example) => (
          <Button key={example} onClick={() => search(example)}>
            {example}
          </Button>
        ))}
      </Empty>
    );
  } else if (!isXPath) content = <Loaded query={byWords}>{(hits) => <Hits hits={hits} />}</Loaded>;
  else {
    content = (
      <Loaded query={byXPath}>
        {(job) =>
          job.result ? (
            <Hits hits={job.result} />
          ) : (
            <div className="padded">
              <JobStatus job={job} doing={text.selecting} />
            </div>
          )
        }
      </Loaded>
    );
  }
  return (
    <>
      <search className="toolbar wide-search">
        <SearchBox label={text.search} value={q} onEnterOnly onSearch={search} />
        <span className="grow" />
        {archive && <small>{text.pages(archive.pages)}</small>}
      </search>
      <div className="pane grow">
        {indexing && indexing.status !== 'finished' && (
          <div className="padded">
            <JobStatus job={indexing} doing={text.indexing} />
          </div>
        )}
        {content}
      </div>
    </>
  );
}

function Hits({ hits: { items, groups, total, isCut } }: { hits: ArchiveHits }): ReactNode {
  const [state, update] = useUrlState();
  if (groups.length === 0) return <Empty icon={SearchX} title={text.noHit} advice={text.noHitAdvice} />;
  return (
    <div className="panes list-detail">
      <div className="scroll padded">
        <Facet
          title={text.labels}
          values={groups.map(({ name, count }) => ({ value: name, label: name || text.unlabelled, count }))}
          chosen={state.group}
          onChoose={(group) => update({ group, offset: null })}
        />
      </div>
      <div className="pane">
        <div key={state.offset} className="scroll">
          {items.map(({ contentId, node, url, title, label, path, matches, ...hit }) => (
            <Link
              key={`${contentId} ${node} ${path}`}
              className="list-item hit"
              href={`/archive/${contentId}?node=${node}`}
            >
              <span className="row top">
                {label && <Badge tone="info">{label}</Badge>}
                <Marked text={hit.text} marks={matches} />
              </span>
              <small className="clip" title={path}>
                {title || common.untitled} · {readableUrl(url)}
              </small>
            </Link>
          ))}
          {isCut && <p className="padded muted">{text.cut}</p>}
        </div>
        <Pager
          total={total}
          hasMore={isCut && items.length === PAGE_SIZE}
          offset={Number(state.offset ?? 0)}
          onChange={(offset) => update({ offset })}
        />
      </div>
    </div>
  );
}
