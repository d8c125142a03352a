import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { PlaceType } from '../../domain/place.js';
import { parseWorldDate } from '../world-date.js';

export interface Selection {
  /** This place and all inside it. */
  withinId?: number;
  types?: readonly PlaceType[];
  /** Only places created or changed since: a local date, or an ISO 8601 instant. */
  changedSince?: string;
  /** Leave out the starter places that no import, decision or edit has changed. */
  withoutStarter?: boolean;
}

export function selectedIds(db: Database, { withinId, types, changedSince, withoutStarter }: Selection): number[] {
  const changed = 'SELECT 1 FROM changes JOIN batches ON batches.id = batch_id WHERE place_id = places.id';
  return db
    .sql<number>(
      `WITH RECURSIVE inside (id) AS (SELECT @withinId UNION SELECT places.id FROM places JOIN inside ON parent_id = inside.id)
       SELECT id FROM places WHERE merged_into IS NULL
         AND (@withinId IS NULL OR id IN inside)
         AND (@types IS NULL OR type IN (SELECT value FROM json_each(@types)))
         AND (@since IS NULL OR EXISTS (${changed} AND recorded_at >= @since))
         AND (NOT @withoutStarter OR EXISTS (${changed} AND undone_by IS NULL AND kind != 'undo'))
       ORDER BY id`,
    )
    .pluck()
    .all({
      withinId: withinId ?? null,
      types: types?.length ? JSON.stringify(types) : null,
      since: changedSince === undefined ? null : instantOf(changedSince),
      withoutStarter: Number(withoutStarter ?? false),
    });
}

function instantOf(text: string): string {
  const date = parseWorldDate(text);
  const [year, month = 1, day = 1] = date?.split('-').map(Number) ?? [];
  const instant = /^\d{4}-\d\d-\d\d[T ]\d/.test(text) ? new Date(text) : new Date(year, month - 1, day);
  if (!Number.isNaN(instant.getTime())) return instant.toISOString();
  throw new ToposcoutError('invalid', `"${text}" is not a date. Give one such as 2026-03-21 or 2026-03-21T08:00.`);
}
