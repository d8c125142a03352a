import { Download, Trash2, WandSparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, Redirect } from 'wouter';
import type { Paged } from '../../src/server/schemas/common.js';
import type { RuleSummary } from '../../src/server/schemas/rule.js';
import { refreshAll, request, urlOf, useApiList } from '../api/client.js';
import { startJob, useJob } from '../api/jobs.js';
import { PageCard } from '../ask/PageCard.js';
import { formatTime } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Form } from '../ui/Form.js';
import { JobStatus } from '../ui/JobStatus.js';
import { PAGE_SIZE, Pager } from '../ui/Pager.js';
import { StartBar } from '../ui/StartBar.js';
import { Empty, Loaded } from '../ui/states.js';
import { Badge } from '../ui/text.js';
import { toastFailure } from '../ui/toasts.js';
import { useUrlState } from '../ui/url-state.js';

const text = defineMessages({
  title: ['Site rules', '站点规则'],
  url: ['The URL of a sample page', '样例网页的网址'],
  teach: ['Fetch and teach', '抓取并示教'],
  fetching: ['Fetching the page…', '正在抓取网页…'],
  empty: ['Teach a directory by example', '用一个样例教会整个名录'],
  emptyAdvice: [
    'Give the URL of one page above, or open an archived page, and click its fields. Crawls then read every page of that layout.',
    '在上方输入一个网页的网址，或打开一个存档网页，点选其中的字段。此后抓取到的同版式网页都会按规则读取。',
  ],
  archive: ['Find an archived page', '查找存档网页'],
  reread: ['Apply to archived pages', '应用到存档网页'],
  rereading: ['Reading the archive again…', '正在重新读取存档…'],
  reviewFound: ['The archive was read again. Review what was found', '存档已重新读取，前往审核'],
  rule: ['Rule', '规则'],
  fields: ['Fields', '字段'],
  pages: ['Applies to', '适用网址'],
  updated: ['Changed', '更新时间'],
  list: ['list', '列表'],
  download: ['Download its file', '下载规则文件'],
  delete: ['Delete', '删除'],
  deleteWarning: [
    'The rule and its samples go for good. Accepted places stay.',
    '规则及其样例将被永久删除，已采纳的地名不受影响。',
  ],
});

export function RulesView(): ReactNode {
  const [state, update] = useUrlState();
  const offset = Number(state.offset ?? 0);
  const rules = useApiList<Paged<RuleSummary>>(urlOf('/api/rules', { offset, limit: PAGE_SIZE }));
  const [fetchId, setFetchId] = useState<string>();
  const fetching = useJob(fetchId).data;
  const rereading = useJob<{ run: number }>(state.job).data;
  const fetchedId = fetching?.pages.find(({ contentId }) => contentId !== null)?.contentId;
  if (fetchedId) return <Redirect to={`/rules/teach?page=${fetchedId}`} />;

  const fetchPage = async (typed: string): Promise<void> =>
    setFetchId(await startJob('/api/jobs/fetch', { url: typed.includes('://') ? typed : `https://${typed}` }));
  const reread = (): void => void startJob('/api/jobs/reread', {}).then((job) => update({ job }), toastFailure);
  return (
    <>
      <StartBar
        label={text.url}
        action={text.teach}
        initial=""
        isBusy={fetching?.status === 'running'}
        onStart={fetchPage}
      />
      <div className="pane grow">
        {fetching && (
          <div className="padded stack tight">
            <JobStatus job={fetching} doing={text.fetching} />
            {fetching.pages.map((page) => (
              <PageCard key={page.url} page={page} />
            ))}
          </div>
        )}
        <Loaded query={rules}>
          {({ total, items }) =>
            total === 0 ? (
              <Empty icon={WandSparkles} title={text.empty} advice={text.emptyAdvice}>
                <Link href="/archive">{text.archive}</Link>
              </Empty>
            ) : (
              <>
                <div className="scroll">
                  <div className="sheet stack">
                    <header className="row">
                      <h1 className="grow">{text.title}</h1>
                      <Button disabled={rereading?.status === 'running'} onClick={reread}>
                        {text.reread}
                      </Button>
                    </header>
                    {rereading && <JobStatus job={rereading} doing={text.rereading} />}
                    {rereading?.result && (
                      <Link className="note accent" href="/review">
                        {text.reviewFound}
                      </Link>
                    )}
                    <RuleTable rules={items} />
                  </div>
                </div>
                <Pager total={total} offset={offset} onChange={(moved) => update({ offset: moved })} />
              </>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function RuleTable({ rules }: { rules: readonly RuleSummary[] }): ReactNode {
  const [doomed, setDoomed] = useState<string | null>(null);
  const urlOfRule = (name: string): string => `/api/rules/${encodeURIComponent(name)}`;
  const remove = async (name: string): Promise<void> => {
    await request('DELETE', urlOfRule(name));
    setDoomed(null);
    await refreshAll();
  };
  return (
    <>
      <table className="roomy">
        <thead>
          <tr>
            <th>{text.rule}</th>
            <th>{text.fields}</th>
            <th>{text.pages}</th>
            <th colSpan={2}>{text.updated}</th>
          </tr>
        </thead>
        <tbody>
          {rules.map(({ name, fields, list, pages, updatedAt }) => (
            <tr key={name}>
              <td>
                <strong>{name}</strong> {list && <Badge>{text.list}</Badge>}
              </td>
              <td>{fields.join(', ')}</td>
              <td>
                <code>{pages.join(' ')}</code>
              </td>
              <td className="nowrap">{formatTime(updatedAt)}</td>
              <td className="nowrap number">
                <a
                  className="button quiet icon-only"
                  href={urlOfRule(name)}
                  aria-label={text.download}
                  title={text.download}
                >
                  <Download size={15} />
                </a>
                <Button tone="quiet" icon={Trash2} label={text.delete} onClick={() => setDoomed(name)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {doomed !== null && (
        <Dialog title={`${text.delete} · ${doomed}`} onClose={() => setDoomed(null)}>
          <Form submitLabel={text.delete} onSubmit={() => remove(doomed)} onCancel={() => setDoomed(null)}>
            <p>{text.deleteWarning}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
