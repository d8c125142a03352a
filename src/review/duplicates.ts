import type { Candidate } from '../domain/candidate.js';
import type { UncertainPoint } from '../domain/location.js';
import type { Workspace } from '../gazetteer/workspace.js';
import { divisionsAgree } from '../spatial/containment.js';
import { distanceMetres } from '../spatial/geometry.js';
import { nameKey } from '../text/fold.js';

/** A known place, or another candidate, that may be the same place. */
export interface Duplicate {
  of: 'place' | 'candidate';
  id: number;
  name: string;
  parent: string | null;
  distanceMetres: number | null;
}

const MAX_DUPLICATES = 8;
const MAX_NEIGHBOURS = 200;
const MAX_SEARCH_RADIUS_METRES = 5_000;
/** Of a pair's characters in order, the share that two spellings of one name have in common. */
const MIN_SHARED = 0.6;

interface Other {
  id: number;
  name: string;
  parentId: number | null;
  location: Pick<UncertainPoint, 'lon' | 'lat'> | null;
}

export function likelyDuplicates(
  { db, gazetteer }: Workspace,
  candidate: Candidate,
  otherNames: readonly { name: string }[],
): Duplicate[] {
  const { location, parentId } = candidate;
  const keys = [candidate, ...otherNames].map(({ name }) => nameKey(name));
  // 敦煌莫高窟 and 莫高窟景区 both hold 莫高窟.
  const parts = [...new Set([...keys, ...endsOf(keys[0])])];
  const radiusMetres = Math.min(MAX_SEARCH_RADIUS_METRES, 500 + 2 * (location?.radiusMetres ?? 0));
  const places = [
    ...parts.flatMap((part) =>
      gazetteer.placesNamed(part).flatMap(({ place }) => (place.level === null || keys.includes(part) ? place : [])),
    ),
    ...(location === null
      ? []
      : gazetteer.placesNear(location, radiusMetres, MAX_NEIGHBOURS).filter(({ level }) => level === null)),
  ];
  const candidates = db
    .sql<Omit<Other, 'location'> & { lon: number | null; lat: number }>(
      `SELECT id, name, parent_id AS parentId, lon, lat FROM candidates WHERE id IN (
         SELECT id FROM candidates WHERE topic IN (SELECT 'new|' || value || '|' FROM json_each(@parts))
         UNION SELECT * FROM (SELECT id FROM candidates WHERE topic > 'new|' || @key AND topic < 'new|' || @key || '\u{10ffff}' LIMIT ${MAX_NEIGHBOURS})
         UNION SELECT * FROM (SELECT id FROM candidates WHERE parent_id = @parentId LIMIT ${10 * MAX_NEIGHBOURS})
       ) AND +status IN ('pending', 'deferred') AND kind = 'new' AND id != @id ORDER BY rank DESC`,
    )
    .all({ parts: JSON.stringify(parts), key: keys[0], parentId, id: candidate.id })
    .map(({ lon, lat, ...other }): Other => ({ ...other, location: lon === null ? null : { lon, lat } }));

  const likely = (of: Duplicate['of'], others: readonly Other[]): Duplicate[] =>
    [...new Map(others.map((other) => [other.id, other])).values()].flatMap((other) => {
      const metres = location && other.location && Math.round(distanceMetres(location, other.location));
      const isClose =
        (metres !== null && metres <= radiusMetres) || divisionsAgree(parentId, other.parentId, gazetteer);
      const isAlike = keys.some(
        (key) =>
          areAlike(key, nameKey(other.name)) ||
          gazetteer.placesNamed(key).some(({ place }) => of === 'place' && place.id === other.id),
      );
      const parent = other.parentId === null ? null : (gazetteer.summaryOf(other.parentId)?.name ?? null);
      return isClose && isAlike ? { of, id: other.id, name: other.name, parent, distanceMetres: metres } : [];
    });
  return [...likely('place', places), ...likely('candidate', candidates)].slice(0, MAX_DUPLICATES);
}

/** The starts and ends of a name that are long enough to be a name themselves. */
function endsOf(key: string): string[] {
  const lengths = Array.from({ length: Math.max(0, Math.min(key.length, 20) - 3) }, (_, extra) => 3 + extra);
  return lengths.flatMap((length) => [key.slice(0, length), key.slice(-length)]);
}

function areAlike(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < 3) return short === long;
  const pairs = Array.from({ length: short.length - 1 }, (_, at) => short.slice(at, at + 2));
  return pairs.filter((pair) => long.includes(pair)).length / pairs.length > MIN_SHARED;
}
