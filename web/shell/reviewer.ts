import { useStatus } from '../api/client.js';
import { usePreferences } from './preferences.js';

/** The name that this browser's changes are logged under. */
export function useReviewer(): string | undefined {
  const status = useStatus();
  return usePreferences().reviewer || status?.reviewer;
}
