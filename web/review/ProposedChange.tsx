import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CandidateDetail } from '../../src/server/schemas/candidate-detail.js';
import { distanceMetres } from '../../src/spatial/geometry.js';
import { common } from '../i18n/common.js';
import { formatDistance, formatParents, formatPoint } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { relationPhrase } from '../i18n/relations.js';
import { methodLabels, nameKindLabels, typeLabels } from '../i18n/vocabulary.js';
import { Badge, Facts } from '../ui/text.js';
import { valueLabels } from './EditForm.js';
import { reviewText } from './messages.js';

const text = defineMessages({
  record: ['Record', '现有记录'],
  unrecorded: ['None yet: accepting also adds the place', '尚未入库，采纳时将一并新增'],
  otherNames: ['Other names', '其他名称'],
  relations: ['Relations', '空间关系'],
  code: ['Code', '区划代码'],
  date: ['Takes effect', '生效日期'],
  document: ['Document', '文号'],
  effect: ['Effect', '结果'],
  abolished: ['Closed as abolished; it stays on record', '标记为已撤销，记录仍予保留'],
  proposed: ['Only proposed so far', '尚在公示，未正式生效'],
  moved: [(distance: string) => `moves ${distance}`, (distance: string) => `移动 ${distance}`],
  vague: ['None: the pages are too vague', '不记位置：网页描述过于笼统'],
});

const SHOWN_RELATIONS = 4;

/** What accepting would write, beside what it would replace. */
export function ProposedChange({ detail }: { detail: CandidateDetail }): ReactNode {
  const { kind, place, value, type, parents, relations, otherNames } = detail;
  const isNew = kind === 'new';
  const hasValue = kind !== 'name' && kind in valueLabels;
  const replaced = kind === 'rename' ? detail.name : kind === 'transfer' ? place?.parents.at(-1) : undefined;
  const phrases = [...new Set(relations.map(relationPhrase))];
  return (
    <Facts
      rows={[
        [
          text.record,
          place ? (
            <Link href={`/gazetteer/${place.id}`}>{formatParents([...place.parents, place.name])}</Link>
          ) : (
            !isNew && detail.namesakes.length === 0 && text.unrecorded
          ),
        ],
        [
          hasValue ? valueLabels[kind as keyof typeof valueLabels] : text.effect,
          hasValue ? (
            <Replacement before={replaced}>{value}</Replacement>
          ) : (
            kind === 'abolish' && <ins>{text.abolished}</ins>
          ),
        ],
        [common.parent, !place && (formatParents(parents) || <span className="muted">{reviewText.noRegion}</span>)],
        [common.type, isNew && (type ? typeLabels[type] : <span className="muted">{common.unknown}</span>)],
        [text.code, detail.code],
        [common.position, (isNew || kind === 'location') && <ProposedPosition detail={detail} />],
        [
          text.otherNames,
          otherNames.length > 0 && (
            <span className="row wrap">
              {otherNames.map((other) => (
                <span key={other.name}>
                  <ins>{other.name}</ins> <small>{nameKindLabels[other.kind]}</small>
                </span>
              ))}
            </span>
          ),
        ],
        [
          text.relations,
          phrases.length > 0 && (
            <span title={phrases.join('\n')}>
              {phrases.slice(0, SHOWN_RELATIONS).join(' · ')}
              {phrases.length > SHOWN_RELATIONS && <small> +{phrases.length - SHOWN_RELATIONS}</small>}
            </span>
          ),
        ],
        [text.date, detail.proposed ? <Badge tone="warning">{text.proposed}</Badge> : detail.date],
        [text.document, detail.documentNumber],
      ]}
    />
  );
}

function Replacement({ before, children }: { before: string | undefined; children: ReactNode }): ReactNode {
  return (
    <>
      {before && <del>{before}</del>}
      {before && ' → '}
      <ins>{children}</ins>
    </>
  );
}

function ProposedPosition({ detail }: { detail: CandidateDetail }): ReactNode {
  const { location, locationMethod, estimate, place, status } = detail;
  if (location === null) return <span className="muted">{estimate ? text.vague : common.noPosition}</span>;
  const before = status === 'accepted' ? null : place?.location;
  const remarks = [
    `±${formatDistance(location.radiusMetres)}`,
    locationMethod && methodLabels[locationMethod],
    before && text.moved(formatDistance(distanceMetres(before, location))),
  ];
  return (
    <>
      <Replacement before={before ? formatPoint(before) : undefined}>{formatPoint(location)}</Replacement>{' '}
      <small>{remarks.filter(Boolean).join(' · ')}</small>
    </>
  );
}
