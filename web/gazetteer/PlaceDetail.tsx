import { List, Pencil, Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Paged } from '../../src/server/schemas/common.js';
import type { HistoryEntry } from '../../src/server/schemas/history.js';
import type { Place } from '../../src/server/schemas/place.js';
import { urlOf, useApi } from '../api/client.js';
import { common } from '../i18n/common.js';
import { formatDistance, formatParents, formatPoint } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { relationPhrase } from '../i18n/relations.js';
import { datumLabels, levelLabels, methodLabels, nameKindLabels, trustLabels, typeLabels } from '../i18n/vocabulary.js';
import { Button } from '../ui/Button.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { Loaded } from '../ui/states.js';
import { Badge, Facts, Section, SourceLink } from '../ui/text.js';
import { BatchLine, Changes, Sources } from './HistoryEntry.js';

const text = defineMessages({
  edit: ['Edit', '修改'],
  inside: ['Places inside', '下辖地名'],
  ask: ['Ask about it', '查询此地'],
  code: ['Code', '区划代码'],
  written: ['As written', '原始坐标'],
  positionSource: ['Position from', '位置来源'],
  since: ['Exists since', '设立时间'],
  abolished: [(date: string) => `Abolished ${date}`, (date: string) => `已于 ${date} 撤销`],
  internal: ['Internal', '内部地名'],
  standard: ['Standard name', '标准地名'],
  names: ['Names', '名称'],
  relations: ['Relations', '空间关系'],
  sources: ['Sources', '来源'],
  history: ['History', '变更历史'],
});

export function PlaceDetail({ place, onEdit }: { place: Place; onEdit: () => void }): ReactNode {
  const { id, name, parents, parentId, type, level, location, names, relations, sources } = place;
  const history = useApi<Paged<HistoryEntry>>(`/api/places/${id}/history?limit=500`);
  const written = location?.written;
  useShortcuts({ e: onEdit });
  return (
    <>
      <article className="scroll padded stack">
        <header className="row">
          <h1>{name}</h1>
          {level && <Badge>{levelLabels[level]}</Badge>}
          {place.internal && <Badge tone="violet">{text.internal}</Badge>}
          {place.validTo && <Badge tone="warning">{text.abolished(place.validTo)}</Badge>}
          <small className="grow end">#{id}</small>
        </header>
        <div className="card tinted">
          <Facts
            rows={[
              [common.parent, parentId && <Link href={`/gazetteer/${parentId}`}>{formatParents(parents)}</Link>],
              [common.type, type && typeLabels[type]],
              [text.code, place.code],
              [
                common.position,
                location
                  ? `${formatPoint(location)} ±${formatDistance(location.radiusMetres)} · ${methodLabels[location.method]}`
                  : common.noPosition,
              ],
              [
                text.written,
                written &&
                  (written.datum === 'gcj02' || written.datum === 'bd09') &&
                  `${formatPoint(written)} · ${datumLabels[written.datum]}`,
              ],
              [text.positionSource, location?.source && <SourceLink url={location.source} />],
              [text.since, place.validFrom],
              ...Object.entries({ ...place.externalIds, ...place.columns }),
            ]}
          />
        </div>
        <Section title={text.names}>
          {names.map((one) => (
            <p key={`${one.kind} ${one.name} ${one.validTo}`} className="row">
              {one.name}
              <Badge tone={one.standard ? 'accent' : undefined}>
                {one.standard ? text.standard : nameKindLabels[one.kind]}
              </Badge>
              <small className="grow">
                {(one.validFrom || one.validTo) && `${one.validFrom ?? ''} – ${one.validTo ?? ''}`}
              </small>
              <small>{trustLabels[one.trust]}</small>
            </p>
          ))}
        </Section>
        {relations.length > 0 && (
          <Section title={text.relations}>
            {relations.map((relation) => (
              <p key={JSON.stringify(relation)}>
                {relation.referenceId ? (
                  <Link href={`/gazetteer/${relation.referenceId}`}>{relationPhrase(relation)}</Link>
                ) : (
                  relationPhrase(relation)
                )}
              </p>
            ))}
          </Section>
        )}
        {sources.length > 0 && (
          <Section title={text.sources}>
            <Sources sources={sources} />
          </Section>
        )}
        <Section title={text.history}>
          <Loaded query={history}>
            {({ items }) =>
              items.map((entry) => (
                <div key={`${entry.batch.id} ${entry.placeId}`} className="card">
                  <BatchLine batch={entry.batch} />
                  <Changes changes={entry.changes} />
                </div>
              ))
            }
          </Loaded>
        </Section>
      </article>
      <div className="pane-bar bottom">
        <Button icon={Pencil} shortcut="E" onClick={onEdit}>
          {text.edit}
        </Button>
        <Link className="button" href={`/gazetteer/${id}?parentId=${id}`}>
          <List size={15} />
          {text.inside}
        </Link>
        {!place.internal && (
          <Link className="button" href={urlOf('/ask', { q: name })}>
            <Radar size={15} />
            {text.ask}
          </Link>
        )}
      </div>
    </>
  );
}
