import { ToposcoutError } from '../domain/errors.js';
import type { Place } from '../domain/place.js';
import type { Query } from '../domain/query.js';
import type { Gazetteer } from '../gazetteer/gazetteer.js';
import { isWithin } from '../spatial/containment.js';
import type { SpatialLexicon } from '../spatial/relations/lexicon.js';
import { nameKey } from '../text/fold.js';

/** Adds what the gazetteer knows of the place asked about: its other names, and which namesake it is. */
export function withKnownPlace(query: Query, gazetteer: Gazetteer): Query {
  const [regionId] = query.hintIds;
  const matches = gazetteer
    .placesNamed(query.name)
    .filter(({ place }) => regionId === undefined || isWithin(place.id, regionId, gazetteer));
  const isInternal = matches.some(({ place, matchedAs }) => matchedAs !== 'short' && gazetteer.get(place.id)?.internal);
  if (isInternal) {
    throw new ToposcoutError(
      'conflict',
      `${query.name} is marked internal, so it is never sent out as a query. Look it up instead.`,
    );
  }
  // 黄山 and 西湖 more often mean the sight than the district that is named after it, so a short name settles nothing.
  const meant = matches.filter(({ matchedAs }) => matchedAs !== 'short');
  const place = meant.length === 1 ? gazetteer.get(meant[0].place.id) : null;
  return place === null ? query : { ...query, aliases: aliasesOf(place, query.name), hintIds: [place.id] };
}

function aliasesOf({ names, level }: Place, askedAs: string): string[] {
  // A township's short name, such as 城关 or 新华, is on pages about anywhere.
  const telling = names.filter(({ kind }) => kind !== 'short' || (level !== 'township' && level !== 'village'));
  return telling.map(({ name }) => name).filter((name) => nameKey(name) !== nameKey(askedAs));
}

/** The query about a known place; null if it is gone or internal. A small or ambiguous name goes with its county. */
export function queryAbout(
  placeId: number,
  term: string | null,
  lexicon: SpatialLexicon,
  gazetteer: Gazetteer,
): Query | null {
  const place = gazetteer.get(placeId);
  if (place === null || place.internal) return null;
  const isLarge = place.level === 'province' || place.level === 'prefecture' || place.level === 'county';
  const isAmbiguous = gazetteer.placesNamed(place.name).filter(({ matchedAs }) => matchedAs === 'main').length > 1;
  const holder = gazetteer
    .ancestorsOf(place.id)
    .find(
      ({ id, level }) => level !== null && level !== 'village' && level !== 'township' && !gazetteer.get(id)?.internal,
    );
  const needsHolder = (!isLarge || isAmbiguous) && holder !== undefined && !place.name.includes(holder.name);
  return {
    name: place.name,
    term,
    direction: term === null ? null : (lexicon.meaningOf(term)?.direction ?? null),
    aliases: aliasesOf(place, place.name),
    qualifier: needsHolder ? holder.name : null,
    hintIds: [place.id],
  };
}
