import type { CandidateKind } from '../domain/candidate.js';
import type { ChangeClaim, Claim } from '../domain/claim.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { PlaceSummary } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { isCountryOrContinent } from './countries.js';
import { placeMeant } from './late-match.js';

/** Where a claim belongs. Claims of one topic whose divisions agree make one candidate. */
export interface Filing {
  /** `kind|#place id or name key|value key`, or `NO_TOPIC`. */
  topic: string;
  placeId: number | null;
  parentId: number | null;
}

/** Of a claim that proposes nothing, such as a mention of a known place. */
export const NO_TOPIC = '';

export function kindOfTopic(topic: string): CandidateKind {
  return topic.slice(0, topic.indexOf('|')) as CandidateKind;
}

export function placeIdOfTopic(topic: string): number | null {
  const id = /^\w+\|#(\d+)\|/.exec(topic)?.[1];
  return id === undefined ? null : Number(id);
}

/** `#` and `|` have a meaning in a topic. */
function keyInTopic(name: string): string {
  return nameKey(name).replace(/[#|]/g, '');
}

export function filingOf(claim: Claim, gazetteer: GazetteerView): Filing {
  const place = placeMeant(claim.place, claim.about, gazetteer, claim.kind === 'coordinate' ? claim.point : undefined);
  const isNew = place === null && claim.about.ambiguousIds.length === 0;
  const under = (kind: CandidateKind | null, value = '', about: PlaceSummary | null = place): Filing => ({
    topic:
      kind === null
        ? NO_TOPIC
        : `${kind}|${about === null ? keyInTopic(claim.place) : `#${about.id}`}|${keyInTopic(value)}`,
    placeId: about?.id ?? null,
    parentId: about !== null ? about.parentId : parentRead(claim, gazetteer),
  });
  if (isNew && isCountryOrContinent(claim.place)) return under(null);
  if (claim.kind === 'change' && claim.change !== 'create') {
    // The gazetteer has the new name and lacks the old one.
    const renamed = place === null ? placeRenamedTo(claim, gazetteer) : null;
    return renamed !== null ? under('name', claim.place, renamed) : under(claim.change, claim.to ?? '');
  }
  // A place that is set up under the name of an abolished one is another place.
  if (isNew || (claim.kind === 'change' && place?.validTo != null)) return under('new', '', null);
  if (claim.kind === 'name') return under('name', claim.other);
  return under(claim.kind === 'coordinate' || claim.kind === 'relation' ? 'location' : null);
}

function parentRead({ about }: Claim, gazetteer: GazetteerView): number | null {
  return about.parentId === null ? null : (gazetteer.summaryOf(about.parentId)?.id ?? null);
}

function placeRenamedTo({ change, to, toAbout }: ChangeClaim, gazetteer: GazetteerView): PlaceSummary | null {
  return change === 'rename' && to !== null ? placeMeant(to, toAbout, gazetteer) : null;
}

/** What a claim says, whichever page says it. */
export function statementOf(claim: Claim): string {
  switch (claim.kind) {
    case 'mention':
      return claim.code ?? '';
    case 'coordinate':
      return `${claim.point.lon.toFixed(4)},${claim.point.lat.toFixed(4)}`;
    case 'relation':
      return [nameKey(claim.reference), claim.topology, claim.direction, claim.metres].join();
    case 'name':
      return `${claim.nameKind},${nameKey(claim.other)}`;
    case 'change':
      return `${claim.change},${nameKey(claim.to ?? '')}`;
  }
}
