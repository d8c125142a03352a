import { MapPin } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Candidate } from '../../src/server/schemas/candidate.js';
import { common } from '../i18n/common.js';
import { formatParents, formatPercent } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { kindLabels } from '../i18n/vocabulary.js';
import { Badge, Meter } from '../ui/text.js';
import { reviewText } from './messages.js';

const text = defineMessages({
  select: [(name: string) => `Select ${name}`, (name: string) => `选择${name}`],
  proposed: ['Proposed', '公示中'],
  queue: ['Queue', '候选队列'],
});

export function KindBadge({ kind }: Pick<Candidate, 'kind'>): ReactNode {
  const tone = kind === 'new' ? 'accent' : kind === 'location' ? 'info' : kind === 'name' ? 'violet' : 'warning';
  return <Badge tone={tone}>{kindLabels[kind]}</Badge>;
}

export function titleOf({ kind, name, value }: Pick<Candidate, 'kind' | 'name' | 'value'>): string {
  return value === null ? name : `${name} ${kind === 'name' ? '=' : '→'} ${value}`;
}

interface QueueListProps {
  candidates: readonly Candidate[];
  currentId: number | undefined;
  selected: ReadonlyMap<number, Candidate>;
  onOpen: (id: number) => void;
  onToggle: (candidate: Candidate) => void;
}

export function QueueList({ candidates, currentId, selected, onOpen, onToggle }: QueueListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const currentAt = candidates.findIndex(({ id }) => id === currentId);
  useEffect(() => {
    list.current?.children[currentAt]?.scrollIntoView({ block: 'nearest' });
  }, [currentAt]);
  return (
    <ul ref={list} className="scroll" aria-label={text.queue}>
      {candidates.map((candidate) => (
        <li key={candidate.id} className="list-item" aria-current={candidate.id === currentId}>
          <input
            type="checkbox"
            tabIndex={-1}
            aria-label={text.select(candidate.name)}
            checked={selected.has(candidate.id)}
            onChange={() => onToggle(candidate)}
          />
          <button type="button" className="plain grow" tabIndex={-1} onClick={() => onOpen(candidate.id)}>
            <span className="row">
              <strong className="grow clip">{titleOf(candidate)}</strong>
              {candidate.proposed && <Badge tone="warning">{text.proposed}</Badge>}
              <KindBadge kind={candidate.kind} />
            </span>
            <small className="row">
              <span className="grow clip">{formatParents(candidate.parents.slice(-2)) || reviewText.noRegion}</span>
              {candidate.location && <MapPin size={12} aria-label={common.position} />}
              {candidate.sites > 1 && reviewText.sites(candidate.sites)}
              <Meter value={candidate.confidence} label={reviewText.confidence}>
                {formatPercent(candidate.confidence)}
              </Meter>
            </small>
          </button>
        </li>
      ))}
    </ul>
  );
}
