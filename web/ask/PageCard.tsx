import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { JobPage } from '../../src/server/schemas/job.js';
import { urlOf } from '../api/client.js';
import { defineMessages, labelOf } from '../i18n/messages.js';
import { ClaimLine, groupedBy } from '../review/ClaimLine.js';
import { pageOutcomeLabels, pageReasonLabels } from '../runs/messages.js';
import { Badge, Meter, readableUrl } from '../ui/text.js';

const text = defineMessages({
  relevance: ['Relevance', '相关度'],
  more: [
    (count: number) => `and ${count} more read from this page`,
    (count: number) => `此网页另有 ${count} 条识别结果`,
  ],
});

const TONES: Readonly<Record<string, string>> = { kept: 'accent', failed: 'danger', refused: 'warning' };

/** A page as the run met it: its score, and the tagged sentences of one that was kept. */
export function PageCard({ page }: { page: JobPage }): ReactNode {
  const { url, title, outcome, reason, detail, score, contentId, claims, claimCount } = page;
  const name = title || readableUrl(url);
  return (
    <article className="card stack tight">
      <header className="row">
        <Badge tone={TONES[outcome]}>{labelOf(pageOutcomeLabels, outcome)}</Badge>
        <span className="grow clip" title={url}>
          {contentId === null ? (
            name
          ) : (
            <Link href={urlOf(`/archive/${contentId}`, { node: claims[0]?.evidence.node })}>{name}</Link>
          )}
          {title && <small> {URL.parse(url)?.hostname}</small>}
        </span>
        {score === null ? (
          <small title={detail}>{labelOf(pageReasonLabels, reason)}</small>
        ) : (
          <Meter value={score} label={`${text.relevance}: ${detail}`}>
            {score.toFixed(2)}
          </Meter>
        )}
      </header>
      {groupedBy(claims, ({ evidence }) => evidence.sentence).map((ofSentence) => (
        <div key={ofSentence[0].id}>
          <ClaimLine claims={ofSentence} />
        </div>
      ))}
      {claimCount > claims.length && <small>{text.more(claimCount - claims.length)}</small>}
    </article>
  );
}
