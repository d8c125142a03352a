import { pageCounts } from '../crawler/crawls.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { checkPolicy } from '../review/policy.js';
import { queryAbout } from '../seeds/known-query.js';
import { type AskReason, planAsks, type SeedScope } from '../seeds/plan.js';
import { createSearch, type Search } from '../seeds/providers/search.js';
import { queryLabel } from '../seeds/query.js';
import { loadSpatialLexicon } from '../spatial/relations/lexicon.js';
import { concludeRun, NO_CONTACT, type RunSummary } from './conclude.js';
import { crawlQuery, crawlSite, revisitDue } from './crawl.js';
import { type Run, type RunOptions, withRun } from './run.js';
import { foundByCrawls, IS_QUEUED } from './run-candidates.js';

/** Old evidence must not use up the night before any new question is asked. */
const REVISIT_SHARE = 0.25;

export interface MaintenancePlan {
  queries: { query: string; placeId: number; reason: AskReason | 'resumed' }[];
  provider: string;
  /** At most, as long as the first provider answers. */
  paidCalls: number;
}

/** The queries that a maintenance run would send. It sends and stores nothing. */
export function planMaintenance(workspace: Workspace, scope: SeedScope = {}): MaintenancePlan {
  const { db, gazetteer, settings } = workspace;
  const search = createSearch(db, settings);
  const lexicon = loadSpatialLexicon(settings.lexicons);
  const unfinishedId = db
    .sql<number>(
      `SELECT id FROM runs WHERE status != 'finished' AND id IN (SELECT run_id FROM asks)
         AND id = (SELECT max(id) FROM runs WHERE kind = 'maintenance' AND label = ?)`,
    )
    .pluck()
    .get(labelOf(workspace, scope));
  const asks =
    unfinishedId === undefined
      ? planAsks(workspace, scope)
      : unaskedOf(workspace, unfinishedId).map((ask) => ({ ...ask, reason: 'resumed' as const }));
  const queries = asks.flatMap(({ placeId, term, reason }) => {
    const query = queryAbout(placeId, term || null, lexicon, gazetteer);
    return query === null ? [] : { query: queryLabel(query), placeId, reason };
  });
  return { queries, provider: search.name, paidCalls: queries.length * search.paidCalls(settings.maxResults) };
}

/** Reads the watched sites, revisits old evidence, then asks about the places that need it most, within the budget. */
export async function runMaintenance(
  workspace: Workspace,
  scope: SeedScope = {},
  options: RunOptions = {},
): Promise<RunSummary & { queries: number }> {
  const { db, settings } = workspace;
  checkPolicy(settings);
  const search = createSearch(db, settings, options.onNote);
  return withRun(workspace, { ...options, kind: 'maintenance', label: labelOf(workspace, scope) }, async (run) => {
    db.write(() => {
      if (db.sql('SELECT 1 FROM asks WHERE run_id = ?').get(run.id)) return;
      for (const { placeId, term } of planAsks(workspace, scope)) {
        db.sql('INSERT INTO asks (run_id, place_id, term) VALUES (?, ?, ?)').run(run.id, placeId, term);
      }
    });
    // On Node 20, an AbortSignal.timeout that only AbortSignal.any holds can be collected before it fires.
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), settings.maxMinutes * 60_000);
    run.signal.addEventListener('abort', () => clearTimeout(timer));
    const signal = AbortSignal.any([run.signal, deadline.signal]);
    for (const url of settings.watch) {
      const maxPages = pagesLeft(run, url, settings.maxPages);
      if (maxPages > 0 && !signal.aborted) await crawlSite(run, url, { signal, maxPages });
    }
    const maxPages = pagesLeft(run, null, Math.ceil(settings.maxRunPages * REVISIT_SHARE));
    if (maxPages > 0 && !signal.aborted) await revisitDue(run, { signal, maxPages });
    await askPlanned(run, search, signal);
    if (settings.contact === null) run.note(NO_CONTACT);
    // What the budget did not reach is first in line next time.
    if (!run.signal.aborted) db.sql('DELETE FROM asks WHERE run_id = ? AND asked_at IS NULL').run(run.id);
    const queries = db.sql<number>('SELECT count(asked_at) FROM asks WHERE run_id = ?').pluck().get(run.id) as number;
    return { ...(await concludeRun(run)), queries };
  });
}

/** What is left of a run's plan, within today's budget. */
function unaskedOf({ db, settings }: Workspace, runId: number): { id: number; placeId: number; term: string }[] {
  return db
    .sql<{ id: number; placeId: number; term: string }>(
      `SELECT id, place_id AS placeId, term FROM asks WHERE run_id = @runId AND asked_at IS NULL ORDER BY id
       LIMIT max(0, @most - (SELECT count(asked_at) FROM asks WHERE run_id = @runId))`,
    )
    .all({ runId, most: settings.maxQueries });
}

async function askPlanned(run: Run, search: Search, signal: AbortSignal): Promise<void> {
  const { db, gazetteer, settings } = run.workspace;
  const lexicon = loadSpatialLexicon(settings.lexicons);
  for (const { id, placeId, term } of unaskedOf(run.workspace, run.id)) {
    const query = queryAbout(placeId, term || null, lexicon, gazetteer);
    if (query === null) continue;
    const maxPages = pagesLeft(run, queryLabel(query), settings.maxPages);
    if (maxPages <= 0 || signal.aborted) return;
    const { crawlId, isComplete } = await crawlQuery(run, query, search, { signal, maxPages });
    if (!isComplete) return;
    db.sql(
      `UPDATE asks SET asked_at = @now, found = (SELECT count(*) FROM candidates
         WHERE ${IS_QUEUED} AND first_run_id = @runId AND lon IS NOT NULL AND ${foundByCrawls('@crawlId')})
       WHERE id = @id`,
    ).run({ id, crawlId, runId: run.id, now: new Date().toISOString() });
  }
}

/** The budget of one crawl. What a resumed crawl has fetched already counts in its own budget, not twice. */
function pagesLeft({ workspace: { db, settings }, id }: Run, label: string | null, most: number): number {
  const spent = (scope: Parameters<typeof pageCounts>[1]): number => {
    const { fetched, failed } = pageCounts(db, scope);
    return fetched + failed;
  };
  const crawlId = db
    .sql<number>("SELECT id FROM crawls WHERE run_id = ? AND iif(kind = 'revisit', NULL, label) IS ?")
    .pluck()
    .get(id, label);
  return Math.min(most, settings.maxRunPages - spent({ runId: id }) + (crawlId === undefined ? 0 : spent({ crawlId })));
}

/** The same scope resumes the same unfinished run. */
function labelOf({ gazetteer }: Workspace, { withinId, types = [], placeIds }: SeedScope): string {
  const nameOf = (id: number): string => `${gazetteer.summaryOf(id)?.name} (${id})`;
  const listed =
    placeIds &&
    (placeIds.length > 3 ? `${placeIds.length} places from ${nameOf(placeIds[0])}` : placeIds.map(nameOf).join(', '));
  return [withinId && nameOf(withinId), ...types, listed].filter(Boolean).join(', ') || 'the whole gazetteer';
}
