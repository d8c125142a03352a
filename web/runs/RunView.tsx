import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { RunReport } from '../../src/server/schemas/run.js';
import { useApi } from '../api/client.js';
import { formatParents, formatPercent, formatTime } from '../i18n/format.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { serverMessage } from '../i18n/server-messages.js';
import { KindBadge, titleOf } from '../review/QueueList.js';
import { usePreferences } from '../shell/preferences.js';
import { CountTable, Figures } from '../ui/Figures.js';
import { Loaded } from '../ui/states.js';
import { Section } from '../ui/text.js';
import { pageOutcomeLabels, pageReasonLabels, runKindLabels, runText } from './messages.js';
import { RunStatus } from './RunsView.js';

const text = defineMessages({
  runs: ['Runs', '运行记录'],
  accepted: ['Accepted', '已采纳'],
  outside: ['Outside the territory', '范围之外'],
  best: ['Best candidates', '最可信的候选'],
  sites: ['Sites', '站点'],
  site: ['Site', '站点'],
  pages: ['Pages', '网页'],
  crawls: ['Queries and sites visited', '查询与巡查项'],
  crawl: ['Asked', '查询内容'],
  outcomes: ['What became of the pages', '网页处理结果'],
  outcome: ['Outcome', '结果'],
});

function attentionInChinese({ kind, subject, count, text: english }: RunReport['attention'][number]): string {
  const wordings: Record<string, string> = {
    unfinished: `本次运行未完成，再次执行同一命令即可继续。${subject}`,
    'failing-site': `${subject} 的 ${count} 个网页全部抓取失败。`,
    'unreadable-attachments': `${count} 个附件无法读取，请自行打开：${subject}`,
    'no-hits': `${count} 项查询没有搜索到网页，例如“${subject}”。`,
    'evidence-gone': `已采纳地名所依据的网页中，有 ${count} 个已改动或失效；存档中保留了原文。`,
  };
  return wordings[kind] ?? english;
}

export function RunView(): ReactNode {
  const report = useApi<RunReport>(`/api/runs/${useParams().id}`);
  return (
    <div className="pane grow">
      <div className="scroll">
        <Loaded query={report}>{(loaded) => <Report report={loaded} />}</Loaded>
      </div>
    </div>
  );
}

function Report({ report }: { report: RunReport }): ReactNode {
  const { language } = usePreferences();
  const { id, kind, label, status, startedAt, finishedAt, pages, candidates, best, sites, crawls, outcomes } = report;
  return (
    <article className="sheet stack">
      <header className="row">
        <div className="grow">
          <small>
            <Link href="/runs">{text.runs}</Link> › #{id}
          </small>
          <h1 className="clamp">{serverMessage(label)}</h1>
          <p className="row muted">
            <RunStatus status={status} />
            {labelOf(runKindLabels, kind)} · {formatTime(startedAt)} {finishedAt && `– ${formatTime(finishedAt)}`}
          </p>
        </div>
        {candidates > 0 && (
          <Link className="button primary" href={`/review?runId=${id}`}>
            {runText.review(candidates)}
          </Link>
        )}
      </header>
      {report.attention.map((item) => (
        <p key={item.text} className="note warning">
          <TriangleAlert size={16} />
          {language === 'zh' ? attentionInChinese(item) : item.text}
        </p>
      ))}
      <Figures
        figures={[
          [runText.fetched, pages.fetched],
          [runText.relevant, pages.relevant],
          [runText.failed, pages.failed],
          [runText.found, report.found],
          [text.accepted, report.accepted],
          [text.outside, report.outsideTerritory],
        ]}
      />
      <div className="columns">
        <div className="stack">
          {best.length > 0 && (
            <Section title={text.best}>
              {best.map((candidate) => (
                <p key={candidate.id} className="row">
                  <KindBadge kind={candidate.kind} />
                  <Link href={`/review?runId=${id}&id=${candidate.id}`}>{titleOf(candidate)}</Link>
                  <small className="grow clip">{formatParents(candidate.parents)}</small>
                  <small>{formatPercent(candidate.confidence)}</small>
                </p>
              ))}
            </Section>
          )}
          <Section title={text.outcomes}>
            <CountTable
              headers={[text.outcome, text.pages]}
              rows={outcomes.map((row) => [
                `${labelOf(pageOutcomeLabels, row.outcome)} · ${labelOf(pageReasonLabels, row.reason)}`,
                row.pages,
              ])}
            />
          </Section>
          {crawls.length > 1 && (
            <Section title={text.crawls}>
              <CountTable
                headers={[text.crawl, runText.fetched, runText.relevant, runText.found]}
                rows={crawls.map((crawl) => [
                  serverMessage(crawl.label),
                  crawl.pages.fetched,
                  crawl.pages.relevant,
                  crawl.found,
                ])}
              />
            </Section>
          )}
        </div>
        <Section title={text.sites}>
          <CountTable
            headers={[text.site, text.pages, runText.relevant, runText.failed, runText.found]}
            rows={sites.map((site) => [site.site, site.pages, site.kept, site.failed, site.found])}
          />
        </Section>
      </div>
    </article>
  );
}
