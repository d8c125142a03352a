import type { PlaceType } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { territoryOf } from '../review/territory.js';
import { BARE_NAME, TermChooser } from './terms.js';

/** Which places a maintenance run asks about. Every condition given must hold, as must the territory. */
export interface SeedScope {
  /** This place and all inside it. */
  withinId?: number;
  types?: readonly PlaceType[];
  placeIds?: readonly number[];
}

export type AskReason = 'just-accepted' | 'no-location' | 'never-asked' | 'other-term' | 'stale';

interface PlannedAsk {
  placeId: number;
  term: string;
  reason: AskReason;
}

const DAY_MILLIS = 86_400_000;

const SEEDS_SQL = `
WITH RECURSIVE
  region (id) AS (SELECT @withinId UNION SELECT places.id FROM places JOIN region ON parent_id = region.id),
  territory (id) AS (
    SELECT value FROM json_each(@territoryIds) UNION SELECT places.id FROM places JOIN territory ON parent_id = territory.id),
  asked AS MATERIALIZED (
    SELECT place_id, max(asked_at) AS last_at, count(DISTINCT term) FILTER (WHERE asked_at > @staleAt) AS recent
    FROM asks WHERE asked_at IS NOT NULL GROUP BY place_id),
  accepted AS MATERIALIZED (
    SELECT other_id AS place_id, max(recorded_at) AS last_at FROM decisions JOIN batches ON batches.id = batch_id
    WHERE action IN ('accept', 'merge') AND undone_by IS NULL GROUP BY other_id)
SELECT id, coalesce(accepted.last_at > coalesce(asked.last_at, ''), 0) AS isJustAccepted,
  lon IS NULL OR method = 'estimated' AS lacksLocation, asked.last_at AS lastAskedAt, coalesce(recent, 0) AS recent
FROM places LEFT JOIN asked ON asked.place_id = id LEFT JOIN accepted ON accepted.place_id = id
WHERE NOT internal AND merged_into IS NULL AND valid_to IS NULL AND coalesce(recent, 0) < @termCount
  AND (@withinId IS NULL OR id IN region) AND (@territoryIds = '[]' OR id IN territory)
  AND (@types = '[]' OR type IN (SELECT value FROM json_each(@types)))
  AND (@placeIds IS NULL OR id IN (SELECT value FROM json_each(@placeIds)))
-- Pages about a whole province or prefecture seldom place a village, so those come after the smaller places.
ORDER BY isJustAccepted DESC, coalesce(recent, 0), lastAskedAt IS NOT NULL, lacksLocation DESC,
  coalesce(level IN ('province', 'prefecture'), 0), lastAskedAt, id
LIMIT @limit`;

interface Seed {
  id: number;
  isJustAccepted: number;
  lacksLocation: number;
  lastAskedAt: string | null;
  recent: number;
}

/** What to ask next, most needed first: one query a place, and further terms for them if the scope is small. */
export function planAsks({ db, gazetteer, settings }: Workspace, scope: SeedScope): PlannedAsk[] {
  const chooser = new TermChooser(db, settings.lexicons);
  const staleAt = new Date(Date.now() - settings.staleDays * DAY_MILLIS).toISOString();
  const seeds = db.sql<Seed>(SEEDS_SQL).all({
    withinId: scope.withinId ?? null,
    territoryIds: JSON.stringify(territoryOf(settings, gazetteer).divisionIds),
    types: JSON.stringify(scope.types ?? []),
    placeIds: scope.placeIds === undefined ? null : JSON.stringify(scope.placeIds),
    termCount: chooser.terms.length,
    limit: settings.maxQueries,
    staleAt,
  });
  const spentTerms = db.sql<string>('SELECT term FROM asks WHERE place_id = ? AND asked_at > ?').pluck();
  const spent = new Map(seeds.map(({ id }) => [id, spentTerms.all(id, staleAt)]));
  const plan: PlannedAsk[] = [];
  for (let round = 0; round < chooser.terms.length; round++) {
    for (const seed of seeds) {
      if (plan.length === settings.maxQueries) return plan;
      const used = spent.get(seed.id) as string[];
      // The pages about a place itself are the ones that say where it is.
      const term = seed.lacksLocation && !used.includes(BARE_NAME) ? BARE_NAME : chooser.choose(used);
      if (term === null) continue;
      used.push(term);
      plan.push({ placeId: seed.id, term, reason: round === 0 ? reasonFor(seed) : 'other-term' });
    }
  }
  return plan;
}

function reasonFor({ isJustAccepted, lacksLocation, lastAskedAt, recent }: Seed): AskReason {
  if (isJustAccepted) return 'just-accepted';
  if (recent > 0) return 'other-term';
  if (lacksLocation) return 'no-location';
  return lastAskedAt === null ? 'never-asked' : 'stale';
}
