import { FileSearch, Split } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SourcedClaim } from '../../src/server/schemas/claim.js';
import { common } from '../i18n/common.js';
import { formatDay } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { Button } from '../ui/Button.js';
import { Badge, MarkLegend, Section, SourceLink } from '../ui/text.js';
import { ClaimLine, groupedBy } from './ClaimLine.js';

const text = defineMessages({
  evidence: ['Evidence', '证据'],
  published: [(date: string) => `published ${date}`, (date: string) => `发布于 ${date}`],
  fetched: [(date: string) => `undated, fetched ${date}`, (date: string) => `无发布日期，抓取于 ${date}`],
  gone: ['The page no longer says so', '原网页已无此内容'],
  open: ['Open the archived page here', '打开存档网页并定位到此句'],
  split: ['This page is about a namesake: split it off', '此网页说的是同名的另一处：拆为单独的候选'],
});

interface EvidenceProps {
  claims: readonly SourcedClaim[];
  onOpen: (claimId: number) => void;
  onSplit?: (claimIds: number[]) => void;
}

/** The sentences, page by page, strongest first. */
export function Evidence({ claims, onOpen, onSplit }: EvidenceProps): ReactNode {
  const pages = groupedBy(claims, ({ contentId }) => contentId);
  return (
    <Section title={text.evidence} aside={<MarkLegend />}>
      {pages.map((ofPage) => {
        const { contentId, url, site, pageTitle, publishedAt, fetchedAt, goneAt } = ofPage[0];
        // The name on its own adds nothing to a sentence of the same page.
        const telling = ofPage.filter(
          (claim) => claim.kind !== 'mention' || claim.code || claim.evidence.sentence !== claim.place,
        );
        return (
          <article key={contentId} className="card stack tight">
            <small className="row">
              <strong className="nowrap">
                <SourceLink url={url}>{site}</SourceLink>
              </strong>
              <span className="grow clip">{pageTitle || common.untitled}</span>
              {goneAt && <Badge tone="warning">{text.gone}</Badge>}
              {publishedAt ? text.published(publishedAt) : text.fetched(formatDay(fetchedAt))}
              {onSplit && pages.length > 1 && (
                <Button
                  tone="quiet"
                  icon={Split}
                  label={text.split}
                  onClick={() => onSplit(ofPage.map(({ id }) => id))}
                />
              )}
            </small>
            {groupedBy(telling.length > 0 ? telling : ofPage, ({ evidence }) => evidence.sentence).map((ofSentence) => (
              <div key={ofSentence[0].id} className="row top">
                <div className="grow">
                  <ClaimLine claims={ofSentence} />
                </div>
                <Button tone="quiet" icon={FileSearch} label={text.open} onClick={() => onOpen(ofSentence[0].id)} />
              </div>
            ))}
          </article>
        );
      })}
    </Section>
  );
}
