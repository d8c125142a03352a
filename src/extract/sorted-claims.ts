import type {
  ChangeClaim,
  Claim,
  CoordinateClaim,
  MentionClaim,
  NameClaim,
  PageClaims,
  RelationClaim,
} from '../domain/claim.js';
import type { WorldDate } from '../domain/place.js';

/** Its `evidence` is the sentence; `where` holds the rest of the claim's evidence. */
type Shown<Kind extends Claim> = Omit<Kind, 'kind' | 'evidence'> & {
  evidence: string;
  where: Omit<Kind['evidence'], 'sentence'>;
};

/** A page's claims by kind, as `extract --json` prints them. */
export interface SortedClaims {
  title: string;
  publishedAt: WorldDate | null;
  places: (Shown<MentionClaim> & { name: string })[];
  coordinates: (Shown<CoordinateClaim> & { lon: number; lat: number })[];
  relations: (Shown<RelationClaim> & { target: string })[];
  names: (Omit<Shown<NameClaim>, 'nameKind'> & { kind: NameClaim['nameKind'] })[];
  changes: (Omit<Shown<ChangeClaim>, 'change'> & { kind: ChangeClaim['change'] })[];
}

export function sortClaims({ title, publishedAt, claims }: PageClaims): SortedClaims {
  const sorted: SortedClaims = {
    title,
    publishedAt,
    places: [],
    coordinates: [],
    relations: [],
    names: [],
    changes: [],
  };
  for (const claim of claims) {
    if (claim.kind === 'mention') sorted.places.push({ name: claim.place, ...shown(claim) });
    else if (claim.kind === 'coordinate') sorted.coordinates.push({ ...claim.point, ...shown(claim) });
    else if (claim.kind === 'relation') sorted.relations.push({ target: claim.place, ...shown(claim) });
    else if (claim.kind === 'name') {
      const { nameKind, ...rest } = shown(claim);
      sorted.names.push({ kind: nameKind, ...rest });
    } else {
      const { change, ...rest } = shown(claim);
      sorted.changes.push({ kind: change, ...rest });
    }
  }
  return sorted;
}

function shown<Kind extends Claim>({ kind: _kind, evidence, ...rest }: Kind): Shown<Kind> {
  const { sentence, ...where } = evidence;
  return { ...rest, evidence: sentence, where } as Shown<Kind>;
}
