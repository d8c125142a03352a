import type { Candidate, SourcedClaim } from '../domain/candidate.js';
import type { RelationClaim } from '../domain/claim.js';
import type { UncertainPoint } from '../domain/location.js';
import type { Referent } from '../domain/mention.js';
import type { PlaceSummary } from '../domain/place.js';
import type { Query } from '../domain/query.js';
import type { RelativePosition } from '../domain/relation.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { isWithin } from '../spatial/containment.js';
import { directionFrom, distanceMetres, oppositeOf } from '../spatial/geometry.js';
import { extentOf } from '../spatial/locate/extent.js';
import type { TermMeaning } from '../spatial/relations/lexicon.js';
import { nameKey } from '../text/fold.js';
import { sourcedClaims } from './claims.js';
import { landmarkTest } from './landmark.js';
import { placeMeant } from './late-match.js';
import { readCandidate } from './queue.js';
import { weightOf } from './weight.js';

/** A place in an answer: known (`placeId`), new (`candidateId`), or known with a change waiting for review. */
export interface AnswerPlace {
  name: string;
  placeId: number | null;
  candidateId: number | null;
  parentId: number | null;
  location: UncertainPoint | null;
}

/** Where one place lies as seen from another. */
export interface Finding extends AnswerPlace, RelativePosition {
  reference: string;
  /** Null where it was worked out from the gazetteer's own positions. */
  sentence: string | null;
  url: string | null;
}

export interface Answer {
  landmark: AnswerPlace;
  /** The places that stand to the landmark as the query's term says. */
  around: Finding[];
  /** Where the landmark itself lies. */
  whereabouts: Finding[];
  /** The landmark's coordinates, as pages state them. */
  coordinates: { lon: number; lat: number; sentence: string; url: string }[];
}

const MAX_FROM_POSITIONS = 10;
const MAX_NEIGHBOURS = 300;
const MIN_REACH_METRES = 5_000;

/** What the pages that a query kept, and the gazetteer, say about it. Rejected candidates are left out. */
export function answerOf(
  workspace: Workspace,
  query: Query,
  meaning: TermMeaning | null,
  contentIds: readonly number[],
): Answer {
  const { db, gazetteer } = workspace;
  const isLive = `claims.content_id = ? AND NOT EXISTS (SELECT 1 FROM candidates WHERE id = candidate_id AND status = 'rejected')`;
  const claims = [...new Set(contentIds)]
    .flatMap((id) => [...sourcedClaims(db, isLive, id)])
    .sort((a, b) => weightOf(b) - weightOf(a));
  const isLandmark = landmarkTest(query, claims, gazetteer);
  const candidateNamed = openCandidatesOf(workspace, claims);
  const placeOf = (name: string, about: Referent): AnswerPlace => {
    const place = placeMeant(name, about, gazetteer);
    const candidate = candidateNamed(name);
    const location = candidate?.location ?? place?.location ?? null;
    return {
      name,
      placeId: place?.id ?? null,
      candidateId: candidate?.id ?? null,
      parentId: place?.parentId ?? candidate?.parentId ?? about.parentId,
      location: location && pointOf(location),
    };
  };

  const own = claims.filter((claim) => isLandmark(claim.place, claim.about));
  const [known] = query.hintIds
    .flatMap((id) => gazetteer.summaryOf(id) ?? [])
    .filter(({ name }) => isLandmark(name, referentTo(query.hintIds[0])));
  const landmark =
    own.length > 0 ? placeOf(own[0].place, own[0].about) : placeOf(query.name, referentTo(known?.id ?? null));
  const relations = claims.filter(
    (claim): claim is SourcedClaim & RelationClaim => claim.kind === 'relation' && !claim.historical,
  );
  const whereabouts: Finding[] = [];
  const around: Finding[] = [];
  for (const claim of relations) {
    const { place, reference, term, topology, direction, metres, evidence, url } = claim;
    const said = { term, topology, direction, metres, sentence: evidence.sentence, url };
    const [isTarget, isReference] = [isLandmark(place, claim.about), isLandmark(reference, claim.referenceAbout)];
    if (isReference && !isTarget) around.push({ ...placeOf(place, claim.about), ...said, reference });
    if (!isTarget || isReference) continue;
    whereabouts.push({ ...landmark, ...said, name: place, reference });
    // "A lies south-east of B" also says that B lies north-west of A, unless A lies inside B.
    if (topology === 'within' || topology === 'contains') continue;
    around.push({
      ...placeOf(reference, claim.referenceAbout),
      ...said,
      direction: direction && oppositeOf(direction),
      reference: place,
    });
  }
  const located = claims.filter((claim) => claim.kind === 'coordinate' && !isLandmark(claim.place, claim.about));
  const stated = distinct(around.filter((finding) => fits(finding, meaning)));
  const statedKeys = new Set(stated.map(({ name }) => nameKey(name)));
  const measured = fromPositions(
    workspace,
    landmark,
    located.map((claim) => ({
      ...placeOf(claim.place, claim.about),
      sentence: claim.evidence.sentence,
      url: claim.url,
    })),
  ).filter((finding) => fits(finding, meaning) && !statedKeys.has(nameKey(finding.name)));
  return {
    landmark,
    around: [...stated, ...distinct(measured).slice(0, MAX_FROM_POSITIONS)],
    whereabouts: distinct(whereabouts),
    coordinates: own.flatMap((claim) =>
      claim.kind === 'coordinate' ? { ...claim.point, sentence: claim.evidence.sentence, url: claim.url } : [],
    ),
  };
}

function referentTo(placeId: number | null): Referent {
  return { placeId, parentId: null, ambiguousIds: [] };
}

function pointOf({ lon, lat, radiusMetres }: UncertainPoint): UncertainPoint {
  return { lon, lat, radiusMetres };
}

/** Finds, by name, the open candidate that the strongest of the claims about it supports. */
function openCandidatesOf(workspace: Workspace, claims: readonly SourcedClaim[]): (name: string) => Candidate | null {
  const openCandidate = workspace.db
    .sql<number>(
      `SELECT candidates.id FROM claims JOIN candidates ON candidates.id = candidate_id WHERE claims.id = ?
         AND status IN ('pending', 'deferred') AND candidates.kind IN ('new', 'location') AND set_aside IS NOT 'nothing-new'`,
    )
    .pluck();
  const claimIds = new Map<string, number[]>();
  for (const { place, id } of claims) if (!claimIds.get(place)?.push(id)) claimIds.set(place, [id]);
  return (name) => {
    for (const claimId of claimIds.get(name) ?? []) {
      const id = openCandidate.get(claimId);
      if (id !== undefined) return readCandidate(workspace, id, 1);
    }
    return null;
  };
}

function fits({ direction, topology }: RelativePosition, asked: TermMeaning | null): boolean {
  if (asked === null) return true;
  if (asked.direction !== null)
    return direction === asked.direction && (asked.topology !== 'within' || topology === 'within');
  return (
    asked.topology === null || asked.topology === 'near' || asked.topology === 'disjoint' || topology === asked.topology
  );
}

/** Each statement once; those with a distance first. */
function distinct(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ name, reference, topology, direction, metres }: Finding): string =>
    [nameKey(name), nameKey(reference), topology === 'within', direction, metres].join();
  const exactness = ({ direction, metres }: Finding): number =>
    Number(direction !== null) + 2 * Number(metres !== null);
  const first = new Map(findings.toReversed().map((finding) => [keyOf(finding), finding]));
  return findings
    .filter((finding) => first.get(keyOf(finding)) === finding)
    .sort((a, b) => exactness(b) - exactness(a));
}

/** Known places, and those that the pages give coordinates for, by their bearing from the landmark; nearest first. */
function fromPositions(
  { gazetteer }: Workspace,
  landmark: AnswerPlace,
  located: readonly (AnswerPlace & Pick<Finding, 'sentence' | 'url'>)[],
): Finding[] {
  const centre = landmark.location;
  if (centre === null) return [];
  const place = landmark.placeId === null ? null : gazetteer.summaryOf(landmark.placeId);
  // Doubt about where a sight lies is not its size, and must not bring in townships far from it.
  const extentMetres = (place && extentOf(place, gazetteer)?.radiusMetres) ?? 0;
  const reachMetres = Math.max(MIN_REACH_METRES, 3 * extentMetres);
  const holderId = landmark.placeId ?? landmark.parentId;
  const isPeer = (other: PlaceSummary): boolean => holderId === null || !isWithin(holderId, other.id, gazetteer);
  const known = gazetteer
    .placesNear(centre, reachMetres, MAX_NEIGHBOURS)
    .filter(isPeer)
    .map(({ id, name, parentId, location }) => ({
      parentId,
      name,
      placeId: id,
      candidateId: null,
      location: location && pointOf(location),
      sentence: null,
      url: null,
    }));
  return [...located, ...known]
    .flatMap((other): Finding[] => {
      if (other.location === null) return [];
      const metres = Math.round(distanceMetres(centre, other.location));
      // Closer than their doubts, two points have no bearing.
      if (metres > reachMetres || metres <= centre.radiusMetres + other.location.radiusMetres) return [];
      const isInside = place !== null && other.placeId !== null && isWithin(other.placeId, place.id, gazetteer);
      return [
        {
          ...other,
          reference: landmark.name,
          term: '',
          topology: isInside ? 'within' : null,
          direction: directionFrom(centre, other.location),
          metres,
        },
      ];
    })
    .sort((a, b) => Number(a.metres) - Number(b.metres));
}
