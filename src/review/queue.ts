import type { Database } from '../db/database.js';
import type { Candidate, CandidateKind, CandidateStatus, SetAsideReason, SourcedClaim } from '../domain/candidate.js';
import { ToposcoutError } from '../domain/errors.js';
import type { PlaceType } from '../domain/place.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { nameKey } from '../text/fold.js';
import { claimsOfCandidate } from './claims.js';
import { delimited } from './refresh.js';
import { updateQueue } from './settle.js';

/** Every condition given must hold. */
export interface QueueFilter {
  /** Default: pending. */
  status?: CandidateStatus;
  /** Lists what was set aside for this reason, or for any, instead of the queue. */
  setAside?: SetAsideReason | 'any';
  kind?: CandidateKind;
  type?: PlaceType;
  /** Inside this place, at any depth. */
  withinId?: number;
  /** With evidence from this run. */
  runId?: number;
  site?: string;
  minConfidence?: number;
  minSites?: number;
  /** Part of the name, in either script. */
  search?: string;
  limit?: number;
  offset?: number;
}

/** A list shows the strongest evidence; `candidateDetail` has the rest. */
const LISTED_CLAIMS = 20;

const CANDIDATE_COLUMNS = `id, revision, kind, status, set_aside AS setAside, name, value, type, place_id AS placeId,
  parent_id AS parentId, confidence, proposed, sites, lon, lat, radius_metres AS radiusMetres`;

type CandidateRow = Omit<Candidate, 'parents' | 'location' | 'claims' | 'proposed'> & {
  proposed: number;
  lon: number | null;
  lat: number;
  radiusMetres: number;
};

function conditionOf(filter: QueueFilter): { where: string; values: unknown[] } {
  const { status = 'pending', setAside, withinId, runId, site, search } = filter;
  const listed = (item: string | number | undefined): string | undefined =>
    item === undefined ? undefined : delimited([item]);
  const parts: [string, unknown][] = [
    ['status = ?', status],
    setAside === 'any' ? ['set_aside IS NOT ?', null] : ['set_aside IS ?', setAside ?? null],
    ['kind = ?', filter.kind],
    ['type = ?', filter.type],
    ['instr(region_ids, ?)', listed(withinId)],
    ['instr(run_ids, ?)', listed(runId)],
    ['instr(site_names, ?)', listed(site?.toLowerCase())],
    ['confidence >= ?', filter.minConfidence],
    ['sites >= ?', filter.minSites],
    ['instr(name_key, ?)', search === undefined ? undefined : nameKey(search)],
  ];
  // A deferred candidate is the reviewer's own reminder, whatever became of it since.
  const given = parts.filter(
    ([sql, value]) => value !== undefined && !(status === 'deferred' && sql.startsWith('set_aside')),
  );
  return { where: given.map(([sql]) => sql).join(' AND '), values: given.map(([, value]) => value) };
}

/** The ids of the candidates that pass a filter, best first. */
export function candidateIds(workspace: Workspace, filter: QueueFilter = {}): number[] {
  updateQueue(workspace);
  const { where, values } = conditionOf(filter);
  return workspace.db
    .sql<number>(
      `SELECT id FROM candidates WHERE ${where} AND revision > 0 ORDER BY rank DESC, topic, parent_id LIMIT ? OFFSET ?`,
    )
    .pluck()
    .all(...values, filter.limit ?? -1, filter.offset ?? 0);
}

function countCandidates(workspace: Workspace, filter: QueueFilter = {}): number {
  updateQueue(workspace);
  const { where, values } = conditionOf(filter);
  return (
    workspace.db
      .sql<number>(`SELECT count(*) FROM candidates WHERE ${where} AND revision > 0`)
      .pluck()
      .get(...values) ?? 0
  );
}

/** A page of the queue, best first. */
export function listCandidates(workspace: Workspace, filter: QueueFilter = {}): { total: number; items: Candidate[] } {
  const items = candidateIds(workspace, { limit: 50, ...filter }).map((id) => readCandidate(workspace, id));
  return { total: countCandidates(workspace, filter), items };
}

export function readCandidate({ db, gazetteer }: Workspace, id: number, claimLimit = LISTED_CLAIMS): Candidate {
  const row = db.sql<CandidateRow>(`SELECT ${CANDIDATE_COLUMNS} FROM candidates WHERE id = ? AND revision > 0`).get(id);
  if (row === undefined)
    throw new ToposcoutError('not-found', `No candidate has the id ${id}. See: toposcout review list`);
  const { lon, lat, radiusMetres, ...candidate } = row;
  const parent = row.parentId === null ? null : gazetteer.summaryOf(row.parentId);
  const claims = claimsOfCandidate(db, id, claimLimit);
  return {
    ...candidate,
    proposed: row.proposed === 1,
    parents: parent === null ? [] : [parent, ...gazetteer.ancestorsOf(parent.id)].map(({ name }) => name).reverse(),
    location: lon === null ? null : { lon, lat, radiusMetres },
    claims: claims.length > 0 ? claims : decidedEvidence(db, id).slice(0, claimLimit),
  };
}

/** The copies that a decision took, for when a new reading of the archive has dropped the claims. */
function decidedEvidence(db: Database, candidateId: number): SourcedClaim[] {
  return db
    .sql<string>(
      `SELECT body FROM decision_evidence WHERE decision_id = (
         SELECT max(id) FROM decisions JOIN decision_evidence ON decision_id = id WHERE candidate_id = ?)`,
    )
    .pluck()
    .all(candidateId)
    .map((body) => JSON.parse(body));
}

export interface QueueCounts {
  /** `pending` leaves out what was set aside. */
  statuses: Record<CandidateStatus, number>;
  setAside: Record<SetAsideReason, number>;
}

export function queueCounts(workspace: Workspace): QueueCounts {
  updateQueue(workspace);
  const counts: QueueCounts = {
    statuses: { pending: 0, deferred: 0, accepted: 0, rejected: 0, combined: 0 },
    setAside: { 'outside-territory': 0, historical: 0, outdated: 0, 'nothing-new': 0 },
  };
  const rows = workspace.db.sql<[CandidateStatus, SetAsideReason | null, number]>(
    'SELECT status, set_aside, count(*) FROM candidates GROUP BY 1, 2',
  );
  for (const [status, setAside, count] of rows.raw().all()) {
    if (status === 'pending' && setAside !== null) counts.setAside[setAside] += count;
    else counts.statuses[status] += count;
  }
  return counts;
}

/** The sites behind the queue's candidates, those with most first. */
export function queueSites({ db }: Workspace, limit = 200): { site: string; candidates: number }[] {
  const counts = new Map<string, number>();
  const rows = db.sql<[string, number]>(
    "SELECT site_names, count(*) FROM candidates WHERE status = 'pending' AND set_aside IS NULL GROUP BY 1",
  );
  for (const [names, count] of rows.raw().all()) {
    for (const site of names.split(' ').filter(Boolean)) counts.set(site, (counts.get(site) ?? 0) + count);
  }
  return [...counts]
    .map(([site, candidates]) => ({ site, candidates }))
    .sort((a, b) => b.candidates - a.candidates)
    .slice(0, limit);
}
