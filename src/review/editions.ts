import type { Database } from '../db/database.js';
import type { SourcedClaim } from '../domain/candidate.js';
import type { ChangeClaim, MentionClaim } from '../domain/claim.js';
import { parentCodesOf } from '../domain/division-code.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import { unknownReferent } from '../domain/mention.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { foldText } from '../text/fold.js';
import { addClaims, EDITIONS_METHOD, markStale, sourcedClaims } from './claims.js';
import { compareEditions, type EditionChange, type Listing } from './edition-changes.js';

/** A list does not say why it changed: codes are also reused, and entries left out by mistake. */
const CONFIDENCES = { rename: 0.7, transfer: 0.6, abolish: 0.45 };

interface ListedClaim extends Listing {
  claim: SourcedClaim & MentionClaim;
}

/** Compares the editions of code lists wherever new ones were read, and stores what changed as claims. */
export function proposeEditionChanges({ db, gazetteer }: Pick<Workspace, 'db' | 'gazetteer'>): void {
  for (const area of db.sql<string>('SELECT area FROM uncompared_areas').pluck().all()) {
    db.write(() => {
      const listings = listingsIn(db, area);
      const changes = compareEditions(listings);
      const byContent = new Map<number, (ChangeClaim | MentionClaim)[]>();
      const store = (contentId: number, claim: ChangeClaim | MentionClaim): void => {
        if (!byContent.get(contentId)?.push(claim)) byContent.set(contentId, [claim]);
      };
      for (const change of changes) {
        const claim = changeClaimOf(change, gazetteer);
        if (claim !== null) store(change.later.claim.contentId, claim);
      }
      dropWithdrawnChanges(
        db,
        area,
        [...byContent].flatMap(([id, claims]) =>
          claims.map(({ evidence }) => `${id} ${evidence.node} ${evidence.sentence}`),
        ),
      );
      // An entry that a later edition has overtaken is no new place.
      const overtaken = new Set(changes.flatMap(({ superseded }) => superseded));
      for (const listing of listings) {
        const historical = overtaken.has(listing);
        if (historical !== (listing.claim.historical ?? false)) {
          store(listing.claim.contentId, { ...storedMention(db, listing.claim.id), historical });
        }
      }
      const runOf = db.sql<number | null>('SELECT max(run_id) FROM claims WHERE content_id = ?').pluck();
      for (const [contentId, claims] of byContent)
        addClaims(db, gazetteer, contentId, runOf.get(contentId) ?? null, claims);
      db.sql('DELETE FROM uncompared_areas WHERE area = ?').run(area);
    });
  }
}

function listingsIn(db: Database, area: string): ListedClaim[] {
  const claims = [...sourcedClaims(db, 'claims.id IN (SELECT claim_id FROM coded_claims WHERE area = ?)', area)];
  return claims.flatMap((claim) => {
    if (claim.kind !== 'mention' || claim.code === undefined) return [];
    const { code, place: name, method } = claim;
    const edition = editionOf(claim);
    return edition === null
      ? []
      : { code, name, edition, series: method, listCode: parentCodesOf(code)[0] ?? '', claim };
  });
}

const YEAR = /(?<!\d)(?:19[5-9]|20\d)\d(?!\d)/;

/** The year that a page's title or address names, else its date. A saved file's own date says nothing. */
function editionOf({ pageTitle, url, site, publishedAt, fetchedAt }: SourcedClaim): string | null {
  const folders = url.split('/').slice(3, -1).reverse();
  const year = YEAR.exec(foldText(pageTitle))?.[0] ?? folders.find((folder) => YEAR.exec(folder)?.[0] === folder);
  return year ?? publishedAt ?? (site === 'local' ? null : fetchedAt.slice(0, 10));
}

function storedMention(db: Database, claimId: number): MentionClaim {
  return JSON.parse(db.sql<string>('SELECT body FROM claims WHERE id = ?').pluck().get(claimId) as string);
}

/** `standing` names each change that still holds by its content, node and sentence. */
function dropWithdrawnChanges(db: Database, area: string, standing: readonly string[]): void {
  // A change's sentence starts with its code.
  const dropped = db
    .sql<number | null>(
      `DELETE FROM claims WHERE kind = 'change' AND body ->> 'method' = '${EDITIONS_METHOD}'
       AND content_id IN (SELECT content_id FROM coded_claims JOIN claims ON id = claim_id WHERE area = @area)
       AND body ->> '$.evidence.sentence' GLOB @area || iif(length(@area) = 2, '????000000*', '*')
       AND concat_ws(' ', content_id, body ->> '$.evidence.node', body ->> '$.evidence.sentence')
         NOT IN (SELECT value FROM json_each(@standing))
       RETURNING candidate_id`,
    )
    .pluck()
    .all({ area, standing: JSON.stringify(standing) });
  for (const candidateId of dropped) markStale(db, candidateId);
}

function changeClaimOf(
  { kind, earlier, later }: EditionChange<ListedClaim>,
  gazetteer: GazetteerView,
): ChangeClaim | null {
  const before = `${earlier.code} ${earlier.name}（${earlier.edition}）→ `;
  const after = { rename: later.name, transfer: `${later.code} ${later.name}`, abolish: '未列出' }[kind];
  const start = earlier.code.length + 1;
  const newParent = later.claim.about.parentId === null ? null : gazetteer.summaryOf(later.claim.about.parentId);
  // Without the new parent in the gazetteer, there is nothing that accepting the transfer could do.
  if (kind === 'transfer' && newParent?.code !== later.listCode) return null;
  return {
    kind: 'change',
    change: kind,
    place: earlier.name,
    from: earlier.name,
    to: kind === 'rename' ? later.name : kind === 'transfer' ? (newParent?.name ?? null) : null,
    type: earlier.claim.type,
    about: earlier.claim.about,
    toAbout:
      kind === 'rename'
        ? later.claim.about
        : { ...unknownReferent(), placeId: kind === 'transfer' ? later.claim.about.parentId : null },
    date: later.edition,
    documentNumber: null,
    proposed: false,
    method: EDITIONS_METHOD,
    confidence: CONFIDENCES[kind],
    evidence: {
      ...later.claim.evidence,
      sentence: `${before}${after}（${later.edition}）`,
      marks: [{ role: 'target', start, end: start + earlier.name.length }],
    },
  };
}
