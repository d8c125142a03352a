import type { CandidateEdits, SourcedClaim } from '../domain/candidate.js';
import { levelOfCode } from '../domain/division-code.js';
import { ToposcoutError } from '../domain/errors.js';
import type { Location } from '../domain/location.js';
import type { PlaceSource } from '../domain/place.js';
import type { Editor } from '../gazetteer/editor.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { nameKey } from '../text/fold.js';
import { isNewRelation } from './appraisal.js';
import { improves, type Proposal } from './proposal.js';

/** A place's record cites the strongest sentences; the decision keeps them all. */
const MAX_CITED = 10;

/** Of a point that a reviewer set without saying how sure it is. */
const REVIEWER_RADIUS_METRES = 100;

export function withEdits(
  proposal: Proposal,
  { name, value, type, parentId, location }: CandidateEdits,
  gazetteer: Gazetteer,
): Proposal {
  const given: Location | null | undefined = location && {
    lon: location.lon,
    lat: location.lat,
    radiusMetres: location.radiusMetres ?? REVIEWER_RADIUS_METRES,
    ...{ method: 'given', trust: 'user', source: null, licence: null, written: null, geometry: null },
  };
  const edited = {
    ...proposal,
    name: name?.trim() ?? proposal.name,
    type: type ?? proposal.type,
    parentId: parentId ?? proposal.parentId,
    location: given === undefined ? proposal.location : given,
  };
  if (value === undefined || value === proposal.value) return edited;
  if (proposal.kind === 'name')
    return { ...edited, value, otherNames: [{ name: value, kind: proposal.otherNames[0]?.kind ?? 'alias' }] };
  const namesPlace = proposal.kind === 'merge' || proposal.kind === 'transfer';
  return { ...edited, value, valuePlace: namesPlace ? gazetteer.identify(value) : null };
}

/** The proposal as said of a place that the gazetteer already has. */
export function mergedInto(proposal: Proposal, placeId: number, gazetteer: Gazetteer): Proposal {
  const place = gazetteer.summaryOf(placeId);
  if (place === null)
    throw new ToposcoutError('not-found', `No place has the id ${placeId}. Find it with: toposcout lookup`);
  const { name, otherNames, location } = proposal;
  return {
    ...proposal,
    place,
    name: place.name,
    type: place.type ?? proposal.type,
    parentId: place.parentId ?? proposal.parentId,
    ambiguousIds: [],
    otherNames:
      proposal.place === null && nameKey(name) !== nameKey(place.name)
        ? [{ name, kind: 'alias' }, ...otherNames]
        : otherNames,
    location:
      location !== null && place.location?.trust !== 'user' && improves(location, place.location) ? location : null,
  };
}

/** Makes the change that a proposal describes, and gives the place's id. */
export function applyProposal(
  editor: Editor,
  proposal: Proposal,
  claims: readonly SourcedClaim[],
  gazetteer: Gazetteer,
): number {
  const evidence = citationsOf(claims);
  const { name, type, code, parentId, location, date, trust, place } = proposal;
  const placeId =
    place?.id ??
    editor.create(
      {
        name,
        type,
        code,
        parentId,
        location,
        trust,
        level: code === null ? null : levelOfCode(code),
        validFrom: proposal.kind === 'new' ? date : null,
      },
      evidence,
    );
  if (place !== null) {
    if (nameKey(name) !== nameKey(place.name))
      editor.rename(placeId, { name, trust: 'user', correction: true }, evidence);
    if (parentId !== place.parentId && parentId !== placeId) editor.setParent(placeId, parentId, null, evidence);
    const isPlacing = proposal.kind === 'new' || proposal.kind === 'location' || location?.method === 'given';
    // A new point must not cost a division its imported boundary.
    const moved =
      isPlacing && location !== null ? { ...location, geometry: place.location?.geometry ?? null } : undefined;
    editor.set(placeId, { type, location: moved }, evidence);
  }
  for (const other of proposal.otherNames) {
    editor.addName(
      placeId,
      { ...other, trust, validTo: other.kind === 'former' && proposal.kind === 'name' ? date : null },
      evidence,
    );
  }
  const known = { id: placeId, relations: gazetteer.get(placeId)?.relations ?? [] };
  for (const relation of proposal.relations) {
    if (relation.referenceId !== placeId && isNewRelation(known, relation, gazetteer))
      editor.addRelation(placeId, relation);
  }
  applyChange(editor, placeId, proposal, evidence);
  return placeId;
}

function applyChange(
  editor: Editor,
  placeId: number,
  { kind, name, value, valuePlace, parentId, type, date, trust }: Proposal,
  evidence: PlaceSource[],
): void {
  if (kind === 'abolish') editor.abolish(placeId, date, evidence);
  if (value === null) return;
  if (kind === 'rename') editor.rename(placeId, { name: value, trust, date }, evidence);
  if (kind === 'split' && valuePlace === null) editor.split(placeId, [{ name: value, trust }], { date }, evidence);
  if (kind === 'merge') {
    const intoId = valuePlace?.id ?? editor.create({ name: value, parentId, type, trust, validFrom: date }, evidence);
    editor.merge(placeId, intoId, date ?? new Date().toISOString().slice(0, 10), evidence);
  }
  if (kind === 'transfer') {
    if (valuePlace === null) {
      throw new ToposcoutError(
        'conflict',
        `${name} is to pass to ${value}, which the gazetteer lacks. Accept or add ${value} first.`,
      );
    }
    editor.setParent(placeId, valuePlace.id, date, evidence);
  }
}

function citationsOf(claims: readonly SourcedClaim[]): PlaceSource[] {
  const cited = claims.map(({ url, evidence, licence }) => ({
    source: url,
    sentence: evidence.sentence,
    licence: licence ?? null,
  }));
  return [...new Map(cited.map((each) => [`${each.source} ${each.sentence}`, each])).values()].slice(0, MAX_CITED);
}
