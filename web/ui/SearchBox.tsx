import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useShortcuts } from './shortcuts.js';

const TYPING_PAUSE_MILLIS = 200;

interface SearchBoxProps {
  label: string;
  value: string | undefined;
  /** Waits for Enter, where half a query would be a malformed one. */
  onEnterOnly?: boolean;
  onSearch: (text: string) => void;
}

/** Searches as one types, but not on the Latin letters that an input method shows before the characters. */
export function SearchBox({ label, value = '', onEnterOnly = false, onSearch }: SearchBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef(0);
  const [typed, setTyped] = useState(value);
  useEffect(() => setTyped((text) => (text.trim() === value ? text : value)), [value]);
  useEffect(() => () => clearTimeout(timer.current), []);
  useShortcuts({ '/': () => input.current?.select() });

  const searchSoon = (text: string): void => {
    clearTimeout(timer.current);
    if (!onEnterOnly || text === '')
      timer.current = window.setTimeout(() => onSearch(text.trim()), TYPING_PAUSE_MILLIS);
  };
  return (
    <div className="search-box">
      <Search size={15} />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={typed}
        onChange={(event) => {
          setTyped(event.target.value);
          if (!(event.nativeEvent as InputEvent).isComposing) searchSoon(event.target.value);
        }}
        onCompositionEnd={(event) => searchSoon(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
          event.preventDefault();
          clearTimeout(timer.current);
          if (typed.trim() !== value && event.key === 'Enter') onSearch(typed.trim());
          event.currentTarget.blur();
        }}
      />
      <kbd aria-hidden>/</kbd>
    </div>
  );
}
