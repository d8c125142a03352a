import { z } from 'zod';
import type { Wgs84Point } from '../../domain/location.js';
import { type NameKind, PLACE_TYPE_LABELS, type Place, type PlaceType } from '../../domain/place.js';
import type { Gazetteer } from '../../gazetteer/gazetteer.js';
import type { LookupMatch } from '../../gazetteer/lookup.js';
import { parseDegrees } from '../../spatial/coordinates/degrees.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { nameKey } from '../../text/fold.js';

/** More than the namesakes of the commonest village name. */
const MAX_NAMESAKES = 3_000;
const MAX_LIMIT = 100;
const SCORE_BY_NAME: Readonly<Record<NameKind, number>> = { main: 100, short: 92, alias: 88, former: 80 };
const PREFIX_SCORE = 45;
/** What is left of the score where another column contradicts the place. */
const CONTRADICTED_SHARE = 0.4;
/** Beyond a place's own radius; covers a wrong datum, and a seat that has moved. */
const NEAR_METRES = 10_000;

const Value = z.union([z.string(), z.number(), z.boolean(), z.object({ id: z.string() })]);

export const ReconcileQuery = z
  .object({
    query: z.string().max(1_000).optional(),
    type: z.union([z.string(), z.array(z.string())], 'give a type’s id, or a list of them').nullish(),
    limit: z.int().min(0).optional(),
    properties: z
      .array(z.object({ pid: z.string(), v: z.union([Value, z.array(Value)], 'give a value, or a list of them') }))
      .max(20)
      .optional(),
  })
  .refine(({ query, properties }) => query !== undefined || properties !== undefined, 'give a query or properties');
export type ReconcileQuery = z.infer<typeof ReconcileQuery>;

interface Entity {
  id: string;
  name: string;
  description: string;
  type: { id: string; name: string }[];
}

export const ANY_PLACE = { id: 'place', name: '地名 Place' };

export function entityOf({ id, name, parents, type, validTo }: Place): Entity {
  return {
    id: String(id),
    name,
    description: [parents.join(' '), validTo && `(–${validTo})`].filter(Boolean).join(' '),
    type: [type === null ? ANY_PLACE : { id: type, name: PLACE_TYPE_LABELS[type] }],
  };
}

/** `match` is set only where exactly one place has the name and nothing in the row speaks against it. */
export function matchesOf(gazetteer: Gazetteer, query: ReconcileQuery): (Entity & { score: number; match: boolean })[] {
  const hints = hintsOf(gazetteer, query);
  const types = [query.type ?? []].flat();
  const conditions = {
    types: types.includes(ANY_PLACE.id) ? [] : (types as PlaceType[]),
    limit: MAX_NAMESAKES,
  };
  const name = query.query ?? '';
  const hasName = nameKey(name) !== '';
  const named = hasName ? gazetteer.lookup({ name, ...conditions }).matches : placesWithCodes(gazetteer, hints.codes);
  const isPrefix = hasName && named.length === 0;
  const found = isPrefix ? gazetteer.lookup({ name, prefix: true, ...conditions, limit: MAX_LIMIT }).matches : named;
  const scored = found.map((place) => {
    const fits = fitsHints(gazetteer, place, hints);
    const score = isPrefix ? PREFIX_SCORE : SCORE_BY_NAME[place.matchedAs ?? 'main'];
    return { place, fits, score: Math.round(score * (fits ? 1 : CONTRADICTED_SHARE)) };
  });
  const isSure = !isPrefix && scored.filter(({ fits }) => fits).length === 1;
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, Math.min(query.limit ?? 10, MAX_LIMIT))
    .map(({ place, fits, score }) => ({ ...entityOf(place), score, match: isSure && fits }));
}

interface Hints {
  /** For each column, the places that it may mean. Every column must fit. */
  parents: number[][];
  codes: string[];
  point: Wgs84Point | null;
}

function hintsOf(gazetteer: Gazetteer, { properties = [] }: ReconcileQuery): Hints {
  const columns = (id: string): (string | { id: string })[][] =>
    properties
      .filter(({ pid }) => pid === id)
      .map(({ v }) => [v].flat().flatMap((value) => (typeof value === 'object' ? value : String(value).trim() || [])))
      .filter((values) => values.length > 0);
  const texts = (id: string): string[] =>
    columns(id)
      .flat()
      .filter((value) => typeof value === 'string');
  const [lon, lat] = ['lon', 'lat'].map((id) => parseDegrees(texts(id)[0] ?? ''));
  const idsOf = (value: string | { id: string }): number[] =>
    typeof value === 'object'
      ? [Number(value.id)]
      : gazetteer.lookup({ name: value, limit: MAX_LIMIT }).matches.map(({ id }) => id);
  return {
    parents: columns('parent').map((column) => column.flatMap(idsOf)),
    codes: texts('code').map((code) => code.padEnd(12, '0')),
    point: lon === null || lat === null ? null : { lon, lat },
  };
}

function placesWithCodes(gazetteer: Gazetteer, codes: readonly string[]): LookupMatch[] {
  return codes.flatMap((code) => gazetteer.lookup({ name: code }).matches);
}

function fitsHints(gazetteer: Gazetteer, place: Place, { parents, codes, point }: Hints): boolean {
  const holderIds = new Set(gazetteer.ancestorsOf(place.id).map(({ id }) => id));
  const { code, location } = place;
  return (
    parents.every((column) => column.some((id) => holderIds.has(id))) &&
    (codes.length === 0 || code === null || codes.includes(code)) &&
    (point === null || location === null || distanceMetres(point, location) <= location.radiusMetres + NEAR_METRES)
  );
}
