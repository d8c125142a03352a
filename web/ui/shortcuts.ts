import { useEffect, useEffectEvent } from 'react';

/** Only moving about repeats while a key is held: a held key must never decide one candidate after another. */
const REPEATING_KEYS = new Set(['j', 'k', 'ArrowDown', 'ArrowUp']);

const OWN_KEYS = 'input:not([type=checkbox]), textarea, select, dialog';

/** Single-key shortcuts, by `KeyboardEvent.key`. They rest while a field has the focus or a dialog is open. */
export function useShortcuts(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const action = actions[key];
    const target = event.target as HTMLElement;
    if (action === undefined || event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.closest(OWN_KEYS) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.has(key)) action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
