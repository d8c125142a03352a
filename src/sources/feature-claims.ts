import type { Claim, Evidence } from '../domain/claim.js';
import type { Referent } from '../domain/mention.js';
import { placeTypeOf } from '../ner/place-type.js';
import type { MapFeature, MapSource } from './map-source.js';

const CONFIDENCE = 0.9;

/** The one line that stands for a feature in the archive, and as its claims' sentence. */
export function featureText({ name, otherNames, description, point }: MapFeature): string {
  const others = otherNames.length > 0 ? ` (${otherNames.join('; ')})` : '';
  return `${name}${others} ${point.lon}, ${point.lat} ${description}`.replace(/\s+/g, ' ').trim();
}

export function featureClaims(source: MapSource, feature: MapFeature, about: Referent): Claim[] {
  const { name, point, radiusMetres } = feature;
  const marks: Evidence['marks'] = [{ role: 'target', start: 0, end: name.length }];
  const evidence: Evidence = { sentence: featureText(feature), marks, node: 1, offset: 0, zone: 'body' };
  const base = {
    place: name,
    type: placeTypeOf(name),
    about,
    evidence,
    method: source.name,
    confidence: CONFIDENCE,
    licence: source.licence,
  };
  return [
    { ...base, kind: 'coordinate', point, radiusMetres, written: { ...point, datum: 'wgs84' }, bbox: null },
    ...feature.otherNames.map((other): Claim => ({ ...base, kind: 'name', other, nameKind: 'alias' })),
  ];
}
