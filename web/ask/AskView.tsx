import { Radar } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { QueryResult } from '../../src/server/schemas/answer.js';
import type { Job } from '../../src/server/schemas/job.js';
import { startJob, useJob } from '../api/jobs.js';
import { counted } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { relationCaption } from '../i18n/relations.js';
import { MapView } from '../map/MapView.js';
import type { MapScene } from '../map/scene.js';
import { runText } from '../runs/messages.js';
import { Button } from '../ui/Button.js';
import { Figures } from '../ui/Figures.js';
import { JobStatus } from '../ui/JobStatus.js';
import { StartBar } from '../ui/StartBar.js';
import { Empty, Loaded } from '../ui/states.js';
import { MarkLegend, Section } from '../ui/text.js';
import { useUrlState } from '../ui/url-state.js';
import { AnswerCard } from './AnswerCard.js';
import { PageCard } from './PageCard.js';

const text = defineMessages({
  query: ['A place name, or name+direction', '地名，或“地名+方位词”'],
  ask: ['Ask', '查询'],
  intro: ['What lies around a place?', '某地周边有什么？'],
  introAdvice: [
    'Type a name, with a direction or another spatial term after a plus sign. The web is searched and read, and new places go to the queue.',
    '输入地名，可在加号后写上方位词或其他空间关系词。系统将搜索并阅读网页，新发现的地名会进入审核队列。',
  ],
  searching: ['Searching…', '正在搜索…'],
  reading: ['Reading pages…', '正在阅读网页…'],
  pages: ['Relevant pages', '相关网页'],
  claims: ['Facts read', '识别结果'],
  others: [(count: number) => `${counted(count, 'other page')}`, (count: number) => `其他 ${count} 个网页`],
});

const EXAMPLES = ['南京师范大学仙林宾馆+西北', '莫高窟+东南', '栖霞山+附近'];

export function AskView(): ReactNode {
  const [state, update] = useUrlState();
  const job = useJob<QueryResult>(state.job);
  const [example, setExample] = useState<string>();
  const ask = async (query: string): Promise<void> => {
    update({ q: query, job: await startJob('/api/jobs/query', { text: query }) }, { replace: false });
  };
  return (
    <>
      <StartBar
        key={state.q ?? example}
        label={text.query}
        action={text.ask}
        initial={state.q ?? example}
        isBusy={job.data?.status === 'running' && !job.error}
        onStart={ask}
      />
      <div className="panes detail-map">
        <div className="pane">
          {state.job === undefined ? (
            <Empty icon={Radar} title={text.intro} advice={text.introAdvice}>
              {EXAMPLES.map((one) => (
                <Button key={one} onClick={() => setExample(one)}>
                  {one}
                </Button>
              ))}
            </Empty>
          ) : (
            <Loaded query={job}>{(loaded) => <LiveRun job={loaded} />}</Loaded>
          )}
        </div>
        <MapView scene={sceneOf(job.data)} />
      </div>
    </>
  );
}

function LiveRun({ job }: { job: Job<QueryResult> }): ReactNode {
  const { pages, result, status } = job;
  const countOf = (...outcomes: string[]): number => pages.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const kept = pages.filter(({ outcome }) => outcome === 'kept').sort((a, b) => Number(b.score) - Number(a.score));
  const others = pages.filter(({ outcome }) => outcome !== 'kept' && outcome !== 'redirected');
  return (
    <div className="scroll padded stack">
      <JobStatus job={job} doing={pages.length === 0 ? text.searching : text.reading} />
      {pages.length > 0 && (
        <Figures
          figures={[
            [runText.fetched, result?.pages.fetched ?? countOf('kept', 'dropped')],
            [runText.relevant, result?.pages.relevant ?? kept.length],
            [runText.failed, result?.pages.failed ?? countOf('failed')],
            [text.claims, kept.reduce((sum, { claimCount }) => sum + claimCount, 0)],
          ]}
        />
      )}
      {result && <AnswerCard result={result} />}
      {kept.length > 0 && (
        <Section title={text.pages} aside={<MarkLegend />}>
          {kept.map((page) => (
            <PageCard key={page.url} page={page} />
          ))}
        </Section>
      )}
      {others.length > 0 && (
        <details open={status === 'running' || kept.length === 0}>
          <summary>{text.others(others.length)}</summary>
          <div className="stack tight">
            {others.map((page) => (
              <PageCard key={page.url} page={page} />
            ))}
          </div>
        </details>
      )}
    </div>
  );
}

/** While it runs, the coordinates that pages state; at the end, the answer around its landmark. */
function sceneOf(job: Job<QueryResult> | undefined): MapScene {
  if (job === undefined) return { key: '' };
  const { landmark, around = [] } = job.result?.answer ?? {};
  const references = around.flatMap(({ name, location, ...relation }) =>
    location ? [{ ...location, name, caption: relationCaption(relation) }] : [],
  );
  if (landmark?.location || references.length > 0) {
    return { key: job.id, subject: landmark?.location && { ...landmark.location, name: landmark.name }, references };
  }
  const claims = job.pages.flatMap((page) => page.claims);
  const points = claims.flatMap((claim) =>
    claim.kind === 'coordinate' ? [{ ...claim.point, name: claim.place }] : [],
  );
  return { key: `${job.id} ${points.length}`, points };
}
