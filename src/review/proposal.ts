import type { CandidateKind, SourcedClaim } from '../domain/candidate.js';
import type { ChangeClaim, CoordinateClaim, RelationClaim } from '../domain/claim.js';
import type { Location, Trust } from '../domain/location.js';
import type { DivisionLevel, PlaceRelation, PlaceSummary, PlaceType, WorldDate } from '../domain/place.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { placeTypeOf } from '../ner/place-type.js';
import { distanceMetres } from '../spatial/geometry.js';
import { estimateLocation, type LocationEstimate } from '../spatial/locate/estimate.js';
import { isNatural } from '../spatial/resolve/meanings.js';
import { foldText, nameKey } from '../text/fold.js';
import { isCountryOrContinent } from './countries.js';
import { kindOfTopic, placeIdOfTopic, statementOf } from './filing.js';
import { placeMeant } from './late-match.js';
import { DOUBTFUL_BELOW } from './weight.js';

/** What a candidate's claims say, taken together. */
export interface Proposal {
  kind: CandidateKind;
  name: string;
  /** See `Candidate.value`. */
  value: string | null;
  /** The known place that `value` names. */
  valuePlace: PlaceSummary | null;
  type: PlaceType | null;
  code: string | null;
  /** The known place that it is about. */
  place: PlaceSummary | null;
  /** Namesakes that the pages do not decide between. */
  ambiguousIds: number[];
  parentId: number | null;
  estimate: LocationEstimate;
  /** The position to store, if there is one worth storing. */
  location: Location | null;
  relations: PlaceRelation[];
  otherNames: { name: string; kind: 'alias' | 'former' }[];
  date: WorldDate | null;
  documentNumber: string | null;
  /** Only put forward so far (拟命名, 公示). */
  proposed: boolean;
  trust: Trust;
}

/** A township's size. "Somewhere in this county" would put the place at the seat; its parent already says as much. */
const MAX_DIVISION_ONLY_RADIUS_METRES = 8_000;

/** "In the east of this province" is as vague, and its middle may lie a day's drive from the place. */
const MAX_UNMEASURED_RADIUS_METRES = 50_000;

const MAX_RADIUS_METRES_IN: Partial<Record<DivisionLevel, number>> = { township: 50_000, county: 150_000 };

/** An estimate must be this much tighter than the position on record to be worth a change. */
const IMPROVEMENT = 0.7;

/** `claims` come strongest first, and are not empty. */
export function proposalOf(
  topic: string,
  parentId: number | null,
  claims: readonly SourcedClaim[],
  gazetteer: Gazetteer,
): Proposal {
  const kind = kindOfTopic(topic);
  const placeId = placeIdOfTopic(topic);
  const place = placeId === null ? null : gazetteer.summaryOf(placeId);
  const current = preferred(claims, (claim) => !claim.historical && claim.goneAt === null);
  const changes = current.filter((claim): claim is SourcedClaim & ChangeClaim => claim.kind === 'change');
  const name =
    place?.name ??
    commonest(
      claims.map((claim) => claim.place),
      topic,
    );
  const otherNames = otherNamesOf(kind, name, current);
  const { relations, estimate, location } = positionOf(current, place, place?.parentId ?? parentId, gazetteer);
  const change = kind === 'new' || kind === 'name' ? undefined : changes[0];
  return {
    kind,
    name,
    value: kind === 'name' ? (otherNames[0]?.name ?? null) : (change?.to ?? null),
    valuePlace: change?.to ? placeMeant(change.to, change.toAbout, gazetteer) : null,
    type: place?.type ?? typeOf(name, parentId, claims),
    code: current.flatMap((claim) => (claim.kind === 'mention' && claim.code) || [])[0] ?? null,
    place,
    ambiguousIds: place === null ? claims[0].about.ambiguousIds : [],
    parentId: place === null ? parentId : place.parentId,
    estimate,
    location,
    relations,
    otherNames,
    date: changes.find(({ date }) => date !== null)?.date ?? null,
    documentNumber: changes.find(({ documentNumber }) => documentNumber !== null)?.documentNumber ?? null,
    proposed: changes.length > 0 && changes.every(({ proposed }) => proposed),
    trust: current.some(isOfficial) ? 'official' : 'page',
  };
}

export function isOfficial({ site }: Pick<SourcedClaim, 'site'>): boolean {
  return /(?:^|\.)gov\.(?:cn|hk|mo|tw)$/.test(site);
}

/** The tagger takes 九寨沟 for the county named after it; inside a known division, the ending knows better. */
function typeOf(name: string, parentId: number | null, claims: readonly SourcedClaim[]): PlaceType | null {
  const read = claims.find((claim) => claim.type !== null)?.type ?? null;
  if (read !== null && (read !== 'division' || parentId === null)) return read;
  const byEnding = placeTypeOf(name);
  return read === null || isNatural(byEnding) ? byEnding : read;
}

/** Those that pass, or all if none does. */
function preferred<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  const passing = items.filter(passes);
  return passing.length > 0 ? passing : items;
}

/** Of the spellings of the topic's own name: simplified script first, then the one used most. */
function commonest(spellings: readonly string[], topic: string): string {
  if (spellings.length === 1) return spellings[0];
  const counts = new Map<string, number>();
  for (const spelling of spellings) counts.set(spelling, (counts.get(spelling) ?? 0) + 1);
  const own = preferred([...counts.keys()], (spelling) => topic.includes(`|${nameKey(spelling)}|`));
  const plain = preferred(own, (spelling) => foldText(spelling) === spelling);
  return plain.reduce((best, spelling) => (Number(counts.get(spelling)) > Number(counts.get(best)) ? spelling : best));
}

function otherNamesOf(kind: CandidateKind, name: string, claims: readonly SourcedClaim[]): Proposal['otherNames'] {
  const found = new Map<string, Proposal['otherNames'][number]>();
  const add = (other: string, nameKind: 'alias' | 'former'): void => {
    if (nameKey(other) !== nameKey(name) && !found.has(nameKey(other)))
      found.set(nameKey(other), { name: other, kind: nameKind });
  };
  for (const claim of claims) {
    if (claim.kind === 'name' && (kind === 'name' || claim.confidence >= DOUBTFUL_BELOW))
      add(claim.other, claim.nameKind);
    else if (claim.kind === 'change' && kind === 'name') add(claim.place, 'former');
    // The name of a candidate that a reviewer combined into this one.
    if (kind === 'new') add(claim.place, 'alias');
  }
  return [...found.values()];
}

function positionOf(
  claims: readonly SourcedClaim[],
  place: PlaceSummary | null,
  parentId: number | null,
  gazetteer: Gazetteer,
): Pick<Proposal, 'relations' | 'estimate' | 'location'> {
  // Doubtful claims are shown as evidence, and kept out of the record unless nothing better is said.
  const placing = preferred(
    // 中国西北 is a region, not a bearing from a place.
    claims.filter((claim) =>
      claim.kind === 'coordinate'
        ? mayHold(parentId, claim.radiusMetres, gazetteer)
        : claim.kind === 'relation' && !isCountryOrContinent(claim.reference),
    ),
    ({ confidence }) => confidence >= DOUBTFUL_BELOW,
  );
  const points = placing.filter((claim): claim is SourcedClaim & CoordinateClaim => claim.kind === 'coordinate');
  const stated = placing.flatMap((claim) =>
    claim.kind === 'relation' ? { claim, relation: relationOf(claim, gazetteer) } : [],
  );
  const estimate = estimateLocation(
    {
      parentId,
      points: points.map(({ point, radiusMetres, site }) => ({ point, radiusMetres, source: site })),
      relations: stated.map(({ claim, relation }) => ({ ...relation, source: claim.site })),
    },
    gazetteer,
  );
  const isLeftOut = ({ reference, direction, metres }: PlaceRelation): boolean =>
    estimate.conflicts.some(
      ({ dropped }) =>
        'reference' in dropped &&
        dropped.reference === reference &&
        ('direction' in dropped ? dropped.direction : null) === direction &&
        ('metres' in dropped ? dropped.metres : null) === metres,
    );
  const distinct = new Map(stated.toReversed().map(({ claim, relation }) => [statementOf(claim), relation]));
  const relations = [...distinct.values()].reverse().filter((relation) => !isLeftOut(relation));
  const location = locationOf(estimate, points, placing[0]?.url ?? claims[0].url);
  const isWorthStoring =
    location !== null &&
    mayHold(parentId, location.radiusMetres, gazetteer) &&
    improves(location, place?.location ?? null);
  return { relations, estimate, location: isWorthStoring ? location : null };
}

/** A position far wider than the division that holds a place says less than that does, or is of something else. */
function mayHold(divisionId: number | null, radiusMetres: number, gazetteer: Gazetteer): boolean {
  const level = divisionId === null ? null : gazetteer.summaryOf(divisionId)?.level;
  return !level || radiusMetres <= (MAX_RADIUS_METRES_IN[level] ?? Number.POSITIVE_INFINITY);
}

function relationOf(
  { reference, referenceAbout, term, topology, direction, metres }: RelationClaim,
  gazetteer: Gazetteer,
): PlaceRelation {
  return {
    reference,
    referenceId: placeMeant(reference, referenceAbout, gazetteer)?.id ?? null,
    term,
    topology,
    direction,
    metres,
  };
}

function locationOf(
  { location, method, steps }: LocationEstimate,
  points: readonly (SourcedClaim & CoordinateClaim)[],
  source: string,
): Location | null {
  if (location === null || method === null) return null;
  const given =
    method === 'stated'
      ? points.find(({ point }) => point.lon === location.lon && point.lat === location.lat)
      : undefined;
  if (given !== undefined) {
    const trust = isOfficial(given) ? 'official' : 'page';
    return {
      ...location,
      method,
      trust,
      source: given.url,
      licence: given.licence ?? null,
      written: given.written,
      geometry: null,
    };
  }
  const isDivisionOnly = steps.every(({ kind }) => kind === 'within' || kind === 'waiting' || kind === 'result');
  if (isDivisionOnly && location.radiusMetres > MAX_DIVISION_ONLY_RADIUS_METRES) return null;
  const isMeasured = steps.some(({ kind }) => kind === 'offset');
  if (!isMeasured && location.radiusMetres > MAX_UNMEASURED_RADIUS_METRES) return null;
  return { ...location, method, trust: 'estimate', source, licence: null, written: null, geometry: null };
}

/** A stated point that contradicts the record is put to the reviewer too: either may be the wrong one. */
export function improves(proposed: Location, known: Location | null): boolean {
  if (known === null) return true;
  if (proposed.method === 'stated' && distanceMetres(proposed, known) > proposed.radiusMetres + known.radiusMetres)
    return true;
  const givesWay = known.trust === 'estimate' || (proposed.method === 'stated' && known.trust !== 'user');
  return givesWay && proposed.radiusMetres < known.radiusMetres * IMPROVEMENT;
}
