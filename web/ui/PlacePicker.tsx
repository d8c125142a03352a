import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import type { Place } from '../../src/server/schemas/place.js';
import { urlOf, useApi, useApiList } from '../api/client.js';
import { common } from '../i18n/common.js';
import { formatParents } from '../i18n/format.js';
import { Button } from './Button.js';

const SHOWN_MATCHES = 8;

interface PlacePickerProps {
  label: string;
  placeId: number | null;
  onChange: (placeId: number | null) => void;
}

/** Picks a known place by typing its name or pinyin. */
export function PlacePicker({ label, placeId, onChange }: PlacePickerProps): ReactNode {
  const listId = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const chosen = useApi<Place>(placeId === null ? null : `/api/places/${placeId}`).data;
  const search = typed?.trim();
  const query = useApiList<{ items: Place[] }>(search ? urlOf('/api/places', { search, limit: SHOWN_MATCHES }) : null);
  const matches = query.data?.items;

  const pick = (id: number | null): void => {
    setTyped(null);
    onChange(id);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    if (event.nativeEvent.isComposing) return;
    if (typed === null) {
      if (event.key === 'Escape' && !event.currentTarget.form) event.currentTarget.blur();
      return;
    }
    const count = matches?.length || 1;
    if (event.key === 'ArrowDown') setActive((active + 1) % count);
    else if (event.key === 'ArrowUp') setActive((active + count - 1) % count);
    else if (event.key === 'Escape') setTyped(null);
    else if (event.key !== 'Enter') return;
    else if (!search) pick(null);
    // The list on screen may still be that of an earlier keystroke.
    else if (matches?.[active] && !query.isPlaceholderData) pick(matches[active].id);
    event.preventDefault();
  };
  return (
    <div className="picker">
      <input
        role="combobox"
        aria-label={label}
        aria-expanded={matches !== undefined}
        aria-controls={listId}
        aria-activedescendant={matches?.[active] && `${listId}-${active}`}
        autoComplete="off"
        placeholder={label}
        className={chosen ? 'is-set' : undefined}
        title={chosen && formatParents([...chosen.parents, chosen.name])}
        value={typed ?? chosen?.name ?? ''}
        onChange={(event) => {
          setTyped(event.target.value);
          setActive(0);
        }}
        onBlur={() => (search === '' ? pick(null) : setTyped(null))}
        onKeyDown={onKeyDown}
      />
      {placeId !== null && (
        <Button tone="quiet" icon={X} label={common.clear} tabIndex={-1} onClick={() => pick(null)} />
      )}
      {matches && (
        <div id={listId} role="listbox" aria-label={label} tabIndex={-1}>
          {matches.map((place, at) => (
            <div
              key={place.id}
              id={`${listId}-${at}`}
              role="option"
              className="option"
              tabIndex={-1}
              aria-selected={at === active}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(place.id);
              }}
            >
              {place.name}
              <small className="clip">{formatParents(place.parents)}</small>
            </div>
          ))}
          {matches.length === 0 && <small className="option">{common.noMatchingPlace}</small>}
        </div>
      )}
    </div>
  );
}
