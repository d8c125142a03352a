import { hash } from 'node:crypto';
import type { Database } from '../db/database.js';
import type { CandidateStatus } from '../domain/candidate.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { nameKey } from '../text/fold.js';
import { appraise } from './appraisal.js';
import { claimsOfCandidate, markStale } from './claims.js';
import { proposalOf } from './proposal.js';
import type { Territory } from './territory.js';

/** Works out a candidate's row again from its claims. */
export function refreshCandidate(db: Database, gazetteer: Gazetteer, territory: Territory, id: number): void {
  const row = db
    .sql<{ topic: string; parentId: number | null; status: CandidateStatus; combinedInto: number | null }>(
      'SELECT topic, parent_id AS parentId, status, combined_into AS combinedInto FROM candidates WHERE id = ?',
    )
    .get(id);
  if (row === undefined) return;
  markStale(db, row.combinedInto);
  const isOpen = row.status === 'pending' || row.status === 'deferred';
  const claims = isOpen ? claimsOfCandidate(db, id) : [];
  if (claims.length === 0) {
    // A decided candidate stays as it was seen; an open one without evidence goes, unless a decision refers to it.
    db.sql(
      `DELETE FROM candidates WHERE id = ? AND NOT EXISTS (SELECT 1 FROM decisions WHERE candidate_id = candidates.id)
         AND NOT EXISTS (SELECT 1 FROM candidates other WHERE other.combined_into = candidates.id)`,
    ).run(id);
    db.sql("UPDATE candidates SET stale = 0, set_aside = iif(?, 'nothing-new', NULL) WHERE id = ?").run(
      Number(isOpen),
      id,
    );
    return;
  }
  const proposal = proposalOf(row.topic, row.parentId, claims, gazetteer);
  const { confidence, rank, sites, setAside } = appraise(proposal, claims, territory, gazetteer);
  const { kind, name, value, type, place, parentId, location } = proposal;
  const holders = parentId === null ? [] : [parentId, ...gazetteer.ancestorsOf(parentId).map((holder) => holder.id)];
  const runIds = db
    .sql<number>('SELECT DISTINCT run_id FROM claims WHERE candidate_id = ? AND run_id IS NOT NULL ORDER BY 1')
    .pluck()
    .all(id);
  const seen = [
    name,
    value,
    type,
    parentId,
    location,
    proposal.relations,
    proposal.otherNames,
    claims.map((claim) => claim.id),
  ];
  const digest = hash('md5', JSON.stringify(seen), 'base64');
  db.sql(
    `UPDATE candidates SET stale = 0, revision = revision + (digest != ?), digest = ?, kind = ?, name = ?, name_key = ?,
       value = ?, type = ?, place_id = ?, set_aside = ?, confidence = ?, rank = ?, sites = ?, proposed = ?, lon = ?, lat = ?,
       radius_metres = ?, first_run_id = ?, region_ids = ?, run_ids = ?, site_names = ?
     WHERE id = ?`,
  ).run(
    ...[
      digest,
      digest,
      kind,
      name,
      nameKey(name),
      value,
      type,
      place?.id ?? null,
      setAside,
      confidence,
      rank,
      sites,
      Number(proposal.proposed),
    ],
    ...[location?.lon ?? null, location?.lat ?? null, location?.radiusMetres ?? null, runIds[0] ?? null],
    ...[
      delimited(place === null ? holders : [place.id, ...holders]),
      delimited(runIds),
      delimited([...new Set(claims.map(({ site }) => site))].sort()),
    ],
    id,
  );
}

/** A list that `instr(list, delimited([item]))` can search. */
export function delimited(items: readonly (string | number)[]): string {
  return ` ${items.join(' ')} `;
}
