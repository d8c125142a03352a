import { Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Finding, QueryResult } from '../../src/server/schemas/answer.js';
import { formatDistance, formatPoint } from '../i18n/format.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { relationPhrase } from '../i18n/relations.js';
import { runText } from '../runs/messages.js';
import { Badge, Marked, Section, SourceLink } from '../ui/text.js';

const text = defineMessages({
  answer: ['Answer', '查询结果'],
  whereabouts: [(name: string) => `Where ${name} lies`, (name: string) => `${name}的位置`],
  report: ['Report', '运行报告'],
  new: ['to review', '待审核'],
  known: ['known', '已入库'],
  measured: ['Worked out from the two positions', '由两地坐标推算'],
});

const emptyReasons = defineMessages({
  'no-hits': ['The search found no page. Try another spelling.', '没有搜索到网页，请换一种写法再试。'],
  'no-page-read': ['No page could be read. See why below.', '搜索到的网页都未能读取，原因见下方。'],
  'no-page-relevant': [
    'None of the pages read is about this place. Try its full name, or add its county.',
    '读到的网页都与该地名无关，请改用全称，或加上所属区县。',
  ],
  'nothing-stated': [
    'Pages name the place, but none puts another place there. Try another term, or none.',
    '网页提到了该地名，但没有写明该方位有什么。请换一个方位词，或只输入地名。',
  ],
});

export function AnswerCard({ result: { run, candidates, answer, empty } }: { result: QueryResult }): ReactNode {
  const { landmark, around, whereabouts } = answer;
  const links = (
    <span className="row">
      <Link className="button" href={`/runs/${run}`}>
        {text.report}
      </Link>
      {candidates > 0 && (
        <Link className="button primary" href={`/review?runId=${run}`}>
          {runText.review(candidates)}
        </Link>
      )}
    </span>
  );
  const position = landmark.location && (
    <small>
      {formatPoint(landmark.location)} ±{formatDistance(landmark.location.radiusMetres)}
    </small>
  );
  return (
    <>
      <Section title={text.answer} aside={links}>
        {empty && (
          <p className="note">
            <Info size={16} />
            {empty.reason in emptyReasons ? labelOf(emptyReasons, empty.reason) : empty.text}
          </p>
        )}
        <Findings findings={around} />
      </Section>
      {(whereabouts.length > 0 || position) && (
        <Section title={text.whereabouts(landmark.name)} aside={position}>
          <Findings findings={whereabouts} />
        </Section>
      )}
    </>
  );
}

function Findings({ findings }: { findings: readonly Finding[] }): ReactNode {
  return findings.map((finding) => {
    const { name, placeId, candidateId, reference, sentence, url, term } = finding;
    const href = candidateId ? `/review?id=${candidateId}` : placeId && `/gazetteer/${placeId}`;
    const marks = Object.entries({ target: name, reference, term }).flatMap(([role, words]) => {
      const start = sentence?.indexOf(words) ?? -1;
      return start < 0 ? [] : [{ role, start, end: start + words.length }];
    });
    return (
      <div key={[name, reference, term, finding.metres, finding.direction].join()} className="card">
        <div className="row">
          <strong>{href ? <Link href={href}>{name}</Link> : name}</strong>
          {href && <Badge tone={candidateId ? 'accent' : undefined}>{candidateId ? text.new : text.known}</Badge>}
          <span className="grow clip">{relationPhrase(finding)}</span>
          <small>{url ? <SourceLink url={url}>{URL.parse(url)?.hostname}</SourceLink> : text.measured}</small>
        </div>
        {sentence && <Marked text={sentence} marks={marks} />}
      </div>
    );
  });
}
