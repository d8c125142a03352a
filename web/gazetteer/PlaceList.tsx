import { ChevronLeft, MapPin, SearchX } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Place } from '../../src/server/schemas/place.js';
import { urlOf, useApi, useApiList } from '../api/client.js';
import { common } from '../i18n/common.js';
import { formatParents } from '../i18n/format.js';
import { defineMessages } from '../i18n/messages.js';
import { levelLabels, typeLabels } from '../i18n/vocabulary.js';
import { Button } from '../ui/Button.js';
import { PAGE_SIZE, Pager } from '../ui/Pager.js';
import { useShortcuts } from '../ui/shortcuts.js';
import { Empty, Loaded } from '../ui/states.js';
import { useUrlState } from '../ui/url-state.js';

const text = defineMessages({
  up: ['One level up', '返回上一级'],
  none: ['No place here', '没有符合条件的地名'],
  noneAdvice: [
    'A search matches the start of a name, its pinyin or its code. Try fewer characters.',
    '可按名称开头、拼音或区划代码搜索，请减少字数再试。',
  ],
});

interface PlaceListProps {
  currentId: number | null;
  hrefOf: (placeId: number) => string;
  onOpen: (placeId: number) => void;
}

/** What the search finds; without one, the hierarchy from the top. */
export function PlaceList({ currentId, hrefOf, onOpen }: PlaceListProps): ReactNode {
  const [{ search, withinId, type, parentId, ...state }, update] = useUrlState();
  const offset = Number(state.offset ?? 0);
  const filters = search || withinId || type ? { search, withinId, type } : { parentId: parentId ?? 'none' };
  const places = useApiList<{ items: Place[]; more: boolean }>(
    urlOf('/api/places', { ...filters, offset, limit: PAGE_SIZE }),
  );
  const parent = useApi<Place>(parentId && 'parentId' in filters ? `/api/places/${parentId}` : null).data;
  const items = places.data?.items ?? [];
  const at = items.findIndex(({ id }) => id === currentId);
  const step = (by: number) => (): void => items[at + by] && onOpen(items[at + by].id);
  useShortcuts({ j: step(1), k: step(-1), ArrowDown: step(1), ArrowUp: step(-1) });
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView({ block: 'nearest' });
  }, [at]);
  return (
    <div className="pane">
      {parent && (
        <div className="pane-bar">
          <Button
            tone="quiet"
            icon={ChevronLeft}
            label={text.up}
            onClick={() => update({ parentId: parent.parentId, offset: null })}
          />
          <strong className="clip">{parent.name}</strong>
        </div>
      )}
      <Loaded query={places}>
        {({ more }) => (
          <>
            <div ref={list} className="scroll">
              {items.map(({ id, name, parents, level, type: ownType, location, validTo }) => (
                <Link key={id} className="list-item" tabIndex={-1} href={hrefOf(id)} aria-current={id === currentId}>
                  <span className="grow">
                    <span className="row">
                      <strong className="grow clip">{validTo ? <del>{name}</del> : name}</strong>
                      <small className="clip">{level ? levelLabels[level] : ownType && typeLabels[ownType]}</small>
                      {location && <MapPin size={12} className="muted" aria-label={common.position} />}
                    </span>
                    {!parent && <small className="row clip">{formatParents(parents)}</small>}
                  </span>
                </Link>
              ))}
              {items.length === 0 && <Empty icon={SearchX} title={text.none} advice={text.noneAdvice} />}
            </div>
            <Pager
              total={offset + items.length}
              hasMore={more}
              offset={offset}
              onChange={(moved) => update({ offset: moved })}
            />
          </>
        )}
      </Loaded>
    </div>
  );
}
