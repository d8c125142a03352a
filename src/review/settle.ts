import type { Database } from '../db/database.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { proposeEditionChanges } from './editions.js';
import { followGazetteer } from './follow-gazetteer.js';
import { groupTopic } from './grouping.js';
import { refreshCandidate } from './refresh.js';
import { type Territory, territoryOf } from './territory.js';

/** Rows a transaction: small enough that a reviewer's decision never waits long behind a run. */
const STEP_SIZE = 200;
/** A candidate of no more claims is cheap to work out again whenever it gains one. */
const FEW_CLAIMS = 10;

type UnsettledClaim = [id: number, topic: string, parentId: number | null];

interface QueueState {
  seenBatchId: number;
  lastBatchId: number;
  territory: string;
}

function stateOf(db: Database): QueueState {
  return db
    .sql<QueueState>(
      'SELECT seen_batch_id AS seenBatchId, territory, (SELECT coalesce(max(id), 0) FROM batches) AS lastBatchId FROM queue_state',
    )
    .get() as QueueState;
}

function isBehind(state: QueueState, territory: Territory): boolean {
  return state.seenBatchId !== state.lastBatchId || state.territory !== JSON.stringify(territory);
}

/** Merges the claims recorded so far into candidates, and sorts them by the territory in force. For runs. */
export function settleCandidates(workspace: Workspace): void {
  finish(settleSteps(workspace));
}

/** As `settleCandidates`, one transaction a step, so that a run can store pages in between. */
export function settleSteps(workspace: Workspace): Generator<void> {
  proposeEditionChanges(workspace);
  return catchUp(workspace, territoryOf(workspace.settings, workspace.gazetteer));
}

/** So that their revisions tell of the claims that they have gained. */
export function refreshIfStale({ db, gazetteer }: Workspace, candidateIds: readonly number[]): void {
  const isStale = db.sql('SELECT 1 FROM candidates WHERE id = ? AND stale');
  for (const id of candidateIds.filter((each) => isStale.get(each))) {
    db.write(() => refreshCandidate(db, gazetteer, JSON.parse(stateOf(db).territory), id));
  }
}

export function lastClaimId(db: Database): number {
  return db.sql<number | null>('SELECT max(id) FROM claims').pluck().get() ?? 0;
}

/**
 * The cheap part of settling: of the claims after an id, those on topics that have few so far.
 * @returns the id to go on after
 */
export function settleSmallTopics(workspace: Workspace, afterClaimId: number): number {
  const { db, settings, gazetteer } = workspace;
  const territory = territoryOf(settings, gazetteer);
  if (isBehind(stateOf(db), territory)) return afterClaimId;
  const claims = db
    .sql<UnsettledClaim>(
      `SELECT id, topic, parent_id FROM claims WHERE id > ? AND id <= ? AND +candidate_id IS NULL
         AND NOT EXISTS (SELECT 1 FROM candidates CROSS JOIN claims held ON held.candidate_id = candidates.id
           WHERE candidates.topic = claims.topic LIMIT 1 OFFSET ${FEW_CLAIMS})`,
    )
    .raw();
  const lastId = lastClaimId(db);
  const steps = Array.from(
    { length: Math.ceil((lastId - afterClaimId) / STEP_SIZE) },
    (_, n) => afterClaimId + n * STEP_SIZE,
  );
  for (const after of steps) db.write(() => group(workspace, claims.all(after, after + STEP_SIZE)));
  // No more than it may have made stale itself: a whole pass takes care of the rest, and pauses for reviewers.
  for (const _ of steps) db.write(() => refreshSome(workspace, territory));
  return lastId;
}

function finish(steps: Generator<void>): void {
  while (!steps.next().done);
}

/**
 * Makes the queue reflect the gazetteer before it is read. Without a territory of its own it keeps the last run's. It
 * writes nothing unless the gazetteer or the territory has changed, so it does not compete with a running crawl.
 */
export function updateQueue(workspace: Workspace): void {
  const { settings, gazetteer, db } = workspace;
  const state = stateOf(db);
  const hasOwn = settings.territory.length + settings.territoryTypes.length > 0;
  const territory = hasOwn ? territoryOf(settings, gazetteer) : (JSON.parse(state.territory) as Territory);
  if (isBehind(state, territory)) finish(catchUp(workspace, territory));
}

/** As `settleCandidates`, for claims that come of no run. */
export function settleUnderSameTerritory(workspace: Workspace): void {
  updateQueue(workspace);
  finish(catchUp(workspace, JSON.parse(stateOf(workspace.db).territory)));
}

function* catchUp(workspace: Workspace, territory: Territory): Generator<void> {
  const { db, gazetteer } = workspace;
  db.write(() => {
    const state = stateOf(db);
    if (state.seenBatchId !== state.lastBatchId) followGazetteer(db, gazetteer, state.seenBatchId);
    if (state.territory !== JSON.stringify(territory))
      db.sql("UPDATE candidates SET stale = 1 WHERE status IN ('pending', 'deferred')").run();
    db.sql('UPDATE queue_state SET seen_batch_id = ?, territory = ?').run(state.lastBatchId, JSON.stringify(territory));
  });
  const unsettled = db
    .sql<UnsettledClaim>(`SELECT id, topic, parent_id FROM claims WHERE candidate_id IS NULL LIMIT ${STEP_SIZE}`)
    .raw();
  while (db.write(() => group(workspace, unsettled.all()))) yield;
  while (db.write(() => refreshSome(workspace, territory))) yield;
}

/** False if there were none. */
function group({ db, gazetteer }: Workspace, claims: readonly UnsettledClaim[]): boolean {
  const topics = new Map<string, Map<number | null, number[]>>();
  for (const [id, topic, parentId] of claims) {
    const byParent = topics.get(topic) ?? new Map<number | null, number[]>();
    topics.set(topic, byParent);
    byParent.get(parentId)?.push(id) ?? byParent.set(parentId, [id]);
  }
  for (const [topic, byParent] of topics) groupTopic(db, gazetteer, topic, byParent);
  return claims.length > 0;
}

/** False if none was stale. */
function refreshSome({ db, gazetteer }: Workspace, territory: Territory): boolean {
  const ids = db.sql<number>(`SELECT id FROM candidates WHERE stale LIMIT ${STEP_SIZE}`).pluck().all();
  for (const id of ids) refreshCandidate(db, gazetteer, territory, id);
  return ids.length > 0;
}
