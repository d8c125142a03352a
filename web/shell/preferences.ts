import { useSyncExternalStore } from 'react';

/** What one browser remembers. */
interface Preferences {
  language: 'zh' | 'en';
  theme: 'light' | 'dark';
  /** Empty for the server's own reviewer. */
  reviewer: string;
}

const listeners = new Set<() => void>();

let current: Preferences = {
  language: navigator.language.startsWith('zh') ? 'zh' : 'en',
  theme: matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
  reviewer: '',
};
for (const key of Object.keys(current)) {
  const saved = localStorage.getItem(`toposcout.${key}`);
  if (saved !== null) current = { ...current, [key]: saved };
}

export function preferences(): Preferences {
  return current;
}

export function setPreference<Key extends keyof Preferences>(key: Key, value: Preferences[Key]): void {
  current = { ...current, [key]: value };
  localStorage.setItem(`toposcout.${key}`, value);
  for (const listener of listeners) listener();
}

export function usePreferences(): Preferences {
  return useSyncExternalStore(subscribe, preferences);
}

/** To spread into a request that changes something. */
export function signature(): { reviewer?: string } {
  return current.reviewer === '' ? {} : { reviewer: current.reviewer };
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
