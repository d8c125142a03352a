import type { Database } from '../db/database.js';
import type { SourcedClaim } from '../domain/candidate.js';
import type { Claim } from '../domain/claim.js';
import { sourcedClaims } from './claims.js';

export const CLAIM_COLUMNS = [
  ...['id', 'kind', 'place', 'placeId', 'parentId', 'type', 'code', 'lon', 'lat', 'radiusMetres', 'writtenDatum'],
  ...['reference', 'referenceId', 'term', 'topology', 'direction', 'metres', 'other', 'nameKind'],
  ...['change', 'from', 'to', 'date', 'documentNumber', 'proposed', 'historical', 'method', 'confidence'],
  ...['evidence', 'url', 'publishedAt', 'fetchedAt', 'goneAt', 'licence'],
] as const;

export type ClaimRow = Record<(typeof CLAIM_COLUMNS)[number], string | number | boolean | null>;

/** Every stored claim as one flat row, for research. Positions are WGS-84. */
export function* claimRows(
  db: Database,
  { kind, runId }: { kind?: Claim['kind']; runId?: number } = {},
): Generator<ClaimRow> {
  const condition =
    'claims.kind = coalesce(@kind, claims.kind) AND (@runId IS NULL OR run_id = @runId) ORDER BY claims.id';
  for (const claim of sourcedClaims(db, condition, { kind: kind ?? null, runId: runId ?? null })) {
    const fields: Record<string, unknown> = flatten(claim);
    yield Object.fromEntries(CLAIM_COLUMNS.map((column) => [column, fields[column] ?? null])) as ClaimRow;
  }
}

function flatten(claim: SourcedClaim): Record<string, unknown> {
  return {
    ...claim,
    ...claim.about,
    ...(claim.kind === 'coordinate' && { ...claim.point, writtenDatum: claim.written.datum }),
    ...(claim.kind === 'relation' && { referenceId: claim.referenceAbout.placeId }),
    evidence: claim.evidence.sentence,
  };
}
