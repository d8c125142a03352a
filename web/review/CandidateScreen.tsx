import { Copy, Info } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CandidateDetail } from '../../src/server/schemas/candidate-detail.js';
import type { Decision } from '../../src/server/schemas/decision.js';
import { common } from '../i18n/common.js';
import { counted, formatDistance, formatParents, formatPercent, formatTime } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { useReviewer } from '../shell/reviewer.js';
import { Badge, Meter } from '../ui/text.js';
import type { NotedVerdict } from './decisions.js';
import { Evidence } from './Evidence.js';
import { Conflicts, LocatingSteps } from './locating.js';
import { outcomeLabels, reasonLabels, reviewText, setAsideLabels } from './messages.js';
import { ProposedChange } from './ProposedChange.js';
import { KindBadge, titleOf } from './QueueList.js';

const text = defineMessages({
  agreeing: [
    (count: number) => (count === 1 ? 'One site only' : `${counted(count, 'independent site')} agree`),
    (count: number) => (count === 1 ? '仅 1 个站点' : `${count} 个独立站点佐证`),
  ],
  duplicates: ['Possibly the same place', '疑似重复'],
  namesakes: ['The pages do not say which of these is meant', '网页未说明是哪一处同名地点'],
  known: ['in the gazetteer', '已入库'],
  queued: ['in the queue', '候选'],
  mergeInto: ['Merge into it', '并入此地名'],
  combine: ['Take in its evidence', '归入本候选'],
  thisOne: ['This one', '是这一处'],
  setAside: ['Set aside', '已搁置'],
});

export function isOpen({ status }: Pick<CandidateDetail, 'status'>): boolean {
  return status === 'pending' || status === 'deferred';
}

interface CandidateScreenProps {
  detail: CandidateDetail;
  /** Stands in for the proposed change while it is being edited. */
  editForm: ReactNode;
  onDecide: (verdict: NotedVerdict) => void;
  /** Combines another candidate into this one, which keeps its name. */
  onTakeIn: (candidateId: number) => void;
  onUndo: (batchId: number) => void;
  onOpenClaim: (claimId: number) => void;
}

export function CandidateScreen({
  detail,
  editForm,
  onDecide,
  onTakeIn,
  onUndo,
  onOpenClaim,
}: CandidateScreenProps): ReactNode {
  const lastDecision = detail.decisions.findLast(({ undone, action }) => !undone && action !== 'split');
  return (
    <article className="scroll padded stack">
      <header>
        <div className="row">
          <h1>{titleOf(detail)}</h1>
          <KindBadge kind={detail.kind} />
          <small className="grow end">#{detail.id}</small>
        </div>
        <div className="row">
          <small>{reviewText.confidence}</small>
          <Meter value={detail.confidence} label={reviewText.confidence}>
            {formatPercent(detail.confidence)}
          </Meter>
          <Badge tone={detail.sites > 1 ? 'accent' : undefined}>{text.agreeing(detail.sites)}</Badge>
          {detail.setAside && isOpen(detail) && (
            <Badge tone="warning">
              {text.setAside} · {setAsideLabels[detail.setAside]}
            </Badge>
          )}
        </div>
      </header>
      {lastDecision && <DecisionNote decision={lastDecision} onUndo={onUndo} />}
      <div className="card tinted">{editForm || <ProposedChange detail={detail} />}</div>
      <Conflicts conflicts={detail.conflicts} />
      {isOpen(detail) && <SamePlaces detail={detail} onDecide={onDecide} onTakeIn={onTakeIn} />}
      <Evidence
        claims={detail.claims}
        onOpen={onOpenClaim}
        onSplit={isOpen(detail) ? (claimIds) => onDecide({ action: 'split', claimIds }) : undefined}
      />
      <LocatingSteps steps={detail.steps} />
    </article>
  );
}

function DecisionNote({ decision, onUndo }: { decision: Decision } & Pick<CandidateScreenProps, 'onUndo'>): ReactNode {
  const { batchId, action, reason, note, reviewer, decidedAt } = decision;
  const isOwn = reviewer === useReviewer();
  return (
    <div className={`note ${action === 'reject' ? 'danger' : action === 'defer' ? 'warning' : 'accent'}`}>
      <Info size={16} />
      <p className="grow">
        <strong>{outcomeLabels[action]}</strong> {[reason && reasonLabels[reason], note].filter(Boolean).join(' · ')}
      </p>
      {reviewer} · {formatTime(decidedAt)}
      {isOwn && (
        <button type="button" className="link" onClick={() => onUndo(batchId)}>
          {common.undo}
        </button>
      )}
    </div>
  );
}

function SamePlaces({
  detail,
  onDecide,
  onTakeIn,
}: Pick<CandidateScreenProps, 'detail' | 'onDecide' | 'onTakeIn'>): ReactNode {
  const { namesakes, duplicates } = detail;
  if (namesakes.length + duplicates.length === 0) return null;
  const action = (label: string, onClick: () => void): ReactNode => (
    <button type="button" className="link nowrap" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div className="note info">
      <Copy size={16} />
      <div className="grow">
        <strong>{namesakes.length > 0 ? text.namesakes : text.duplicates}</strong>
        {namesakes.map(({ id, name, parents }) => (
          <p key={id} className="row">
            <Link href={`/gazetteer/${id}`}>{name}</Link>
            <small className="grow clip">{formatParents(parents)}</small>
            {action(text.thisOne, () => onDecide({ action: 'merge', placeId: id }))}
          </p>
        ))}
        {duplicates.map(({ of, id, name, parent, distanceMetres }) => (
          <p key={of + id} className="row">
            <Link href={of === 'place' ? `/gazetteer/${id}` : `/review?id=${id}`}>{name}</Link>
            <small className="grow clip">
              {[
                of === 'place' ? text.known : text.queued,
                parent,
                distanceMetres !== null && formatDistance(distanceMetres),
              ]
                .filter(Boolean)
                .join(' · ')}
            </small>
            {of === 'place'
              ? action(text.mergeInto, () => onDecide({ action: 'merge', placeId: id }))
              : action(text.combine, () => onTakeIn(id))}
          </p>
        ))}
      </div>
    </div>
  );
}
