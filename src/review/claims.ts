import type { Database } from '../db/database.js';
import type { SourcedClaim } from '../domain/candidate.js';
import type { Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { Timestamp, WorldDate } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { filingOf, NO_TOPIC, statementOf } from './filing.js';
import { DOUBTFUL_BELOW, weightOf } from './weight.js';

/** The `candidate_id` of a claim that supports none. */
export const NO_CANDIDATE = 0;

/** The `method` of a name that a reviewer marked; no reading of the page replaces it. */
export const MARKED_BY_REVIEWER = 'marked';

/** The `method` of a change found by comparing the editions of a code list. */
export const EDITIONS_METHOD = 'editions';

export function keyOf(claim: Claim): string {
  return `${claim.kind}|${claim.evidence.node}|${claim.evidence.offset}|${nameKey(claim.place)}|${statementOf(claim)}`;
}

/** Most of a page's names are provinces and cities that everyone knows; storing those would only cost time. */
export function isWorthStoring(claim: Claim, gazetteer: GazetteerView): boolean {
  if (claim.kind !== 'mention' || claim.isSubject || claim.code !== undefined) return true;
  if (claim.about.placeId === null) return claim.about.ambiguousIds.length === 0 && claim.confidence >= DOUBTFUL_BELOW;
  // A small place is new again if the import or decision that made it is undone.
  return (gazetteer.summaryOf(claim.about.placeId)?.level ?? 'village') === 'village';
}

/** Adds claims to those of a content. One that is stored already keeps its id. */
export function addClaims(
  db: Database,
  gazetteer: GazetteerView,
  contentId: number,
  runId: number | null,
  claims: readonly Claim[],
): void {
  const stored = new Map(
    db.sql<[string, number]>('SELECT key, id FROM claims WHERE content_id = ?').raw().all(contentId),
  );
  const added = new Set<string>();
  for (const claim of claims) {
    const key = keyOf(claim);
    if (added.has(key)) continue;
    added.add(key);
    const id = stored.get(key);
    if (id !== undefined) {
      db.sql('UPDATE claims SET body = ?, weight = ? WHERE id = ?').run(JSON.stringify(claim), weightOf(claim), id);
      refileClaim(db, gazetteer, id);
      continue;
    }
    const { topic, placeId, parentId } = filingOf(claim, gazetteer);
    db.sql(
      `INSERT INTO claims (content_id, key, kind, body, weight, run_id, name_key, reference_key, place_id, parent_id, topic, candidate_id)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      contentId,
      key,
      claim.kind,
      JSON.stringify(claim),
      weightOf(claim),
      runId,
      nameKey(claim.place),
      claim.kind === 'relation' ? nameKey(claim.reference) : null,
      placeId,
      parentId,
      topic,
      topic === NO_TOPIC ? NO_CANDIDATE : null,
    );
  }
}

/** Works out again what a claim is about. It stays with a candidate that is decided, or that a reviewer put it in. */
export function refileClaim(db: Database, gazetteer: GazetteerView, claimId: number): void {
  const row = db
    .sql<{ body: string; topic: string; parentId: number | null; candidateId: number | null; isFixed: number }>(
      `SELECT body, claims.topic, claims.parent_id AS parentId, candidate_id AS candidateId,
              pinned OR coalesce(status NOT IN ('pending', 'deferred'), 0) AS isFixed
       FROM claims LEFT JOIN candidates ON candidates.id = candidate_id WHERE claims.id = ?`,
    )
    .get(claimId);
  if (row === undefined) return;
  markStale(db, row.candidateId);
  if (row.isFixed) return;
  const { topic, placeId, parentId } = filingOf(JSON.parse(row.body), gazetteer);
  if (topic === row.topic && parentId === row.parentId) return;
  db.sql('UPDATE claims SET topic = ?, place_id = ?, parent_id = ?, candidate_id = ? WHERE id = ?').run(
    topic,
    placeId,
    parentId,
    topic === NO_TOPIC ? NO_CANDIDATE : null,
    claimId,
  );
}

export function markStale(db: Database, candidateId: number | null): void {
  db.sql('UPDATE candidates SET stale = 1 WHERE id = ? AND NOT stale').run(candidateId);
}

type SourcedRow = [number, number, string, string, string, string, WorldDate | null, Timestamp, Timestamp | null];

/** Claims with their page: of the URLs that served it, a web address that still does comes first. */
const SOURCED_CLAIMS = `
  SELECT claims.id, claims.content_id, body, url, site, title, published_at, last_seen_at, gone_at
  FROM claims CROSS JOIN contents ON contents.id = claims.content_id
  CROSS JOIN captures ON captures.content_id = claims.content_id AND url = (
    SELECT url FROM captures WHERE content_id = claims.content_id
    ORDER BY gone_at IS NOT NULL, site = 'local', url LIMIT 1)`;

function sourcedClaimOf([
  id,
  contentId,
  body,
  url,
  site,
  pageTitle,
  publishedAt,
  fetchedAt,
  goneAt,
]: SourcedRow): SourcedClaim {
  return Object.assign(JSON.parse(body) as Claim, {
    id,
    contentId,
    url,
    site,
    pageTitle,
    publishedAt,
    fetchedAt,
    goneAt,
  });
}

export function* sourcedClaims(db: Database, condition: string, ...parameters: unknown[]): Generator<SourcedClaim> {
  for (const row of db
    .sql<SourcedRow>(`${SOURCED_CLAIMS} WHERE ${condition}`)
    .raw()
    .iterate(...parameters))
    yield sourcedClaimOf(row);
}

/** A name in a site's footer has a claim from every page; past this many, more add nothing. */
export const MAX_CLAIMS_A_CANDIDATE = 200;

// SQLite compiles a statement again on every run if its LIMIT is a bare parameter.
const CLAIMS_OF_CANDIDATE = `${SOURCED_CLAIMS} WHERE candidate_id = ? ORDER BY weight DESC LIMIT ? + 0`;

/** The strongest claims of a candidate and of those combined into it, in an order that ids play no part in. */
export function claimsOfCandidate(db: Database, candidateId: number, limit = MAX_CLAIMS_A_CANDIDATE): SourcedClaim[] {
  const ids = [candidateId];
  for (const id of ids)
    ids.push(...db.sql<number>('SELECT id FROM candidates WHERE combined_into = ?').pluck().all(id));
  return ids
    .flatMap((id) => db.sql<SourcedRow>(CLAIMS_OF_CANDIDATE).raw().all(id, limit).map(sourcedClaimOf))
    .sort((a, b) => weightOf(b) - weightOf(a) || compareText(a.url, b.url) || compareText(keyOf(a), keyOf(b)));
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
