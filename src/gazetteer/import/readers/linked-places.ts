import { TYPE_OF_FEATURE_CLASS } from '../../feature-classes.js';
import { parseWorldDate } from '../../world-date.js';
import { OWN_HEADERS } from '../columns.js';
import type { SourceRow } from '../source.js';
import { featureRow, isObject, type Json, rowOf } from './features.js';

const LINKED_IDS: readonly [scheme: string, pattern: RegExp][] = [
  ['geonames', /(?:^gn:|geonames\.org\/)(\d+)/],
  ['wikidata', /(?:^wd:|wikidata\.org\/\w+\/)(Q\d+)/],
];

export function isLinkedPlace(feature: unknown): feature is Json {
  return isObject(feature) && '@id' in feature && isObject(feature.properties) && 'title' in feature.properties;
}

/** Versions 1.0 to 1.3. What has no field of ours stays as the user's own columns. */
export function linkedPlaceRow(number: number, feature: Json): SourceRow {
  const { title, fclasses, ...properties } = feature.properties as Json;
  if (OWN_HEADERS.placeId in properties) return featureRow(number, { ...feature, properties });
  const objects = (list: unknown): Json[] => (Array.isArray(list) ? list.filter(isObject) : []);
  const spanOf = (owner: Json): Json => objects(isObject(owner.when) ? owner.when.timespans : null)[0] ?? {};
  const names = objects(feature.names).filter(({ toponym }) => typeof toponym === 'string' && toponym !== title);
  const toponyms = (hasEnded: boolean): unknown[] =>
    names.filter((name) => (dateOf(spanOf(name).end) !== null) === hasEnded).map(({ toponym }) => toponym);
  const parents = objects(feature.relations).filter(({ relationType }) => relationType === 'gvp:broaderPartitive');
  const values = {
    id: feature['@id'],
    name: title,
    aliases: toponyms(false),
    former: toponyms(true),
    type: TYPE_OF_FEATURE_CLASS[String([fclasses].flat()[0])],
    parent_id: parents.find((parent) => dateOf(spanOf(parent).end) === null)?.relationTo,
    valid_from: dateOf(spanOf(feature).start),
    valid_to: dateOf(spanOf(feature).end),
    types: objects(feature.types).flatMap(({ label }) => label ?? []),
    description: objects(feature.descriptions)[0]?.value,
    ...properties,
  };
  const links = objects(feature.links)
    .filter(({ type }) => /Match$/.test(String(type)))
    .map(({ identifier, uri }) => String(identifier ?? uri));
  const ids = LINKED_IDS.flatMap(([scheme, pattern]) =>
    links.flatMap((link) => pattern.exec(link)?.[1] ?? []).map((id) => [scheme, id]),
  );
  return { ...rowOf(number, values, feature.geometry), isMapped: true, externalIds: Object.fromEntries(ids) };
}

function dateOf(bound: unknown): string | null {
  const given = isObject(bound) ? (bound.in ?? bound.earliest ?? bound.latest) : bound;
  return parseWorldDate(String(given ?? '').replace(/^\d{3}$/, '0$&'));
}
