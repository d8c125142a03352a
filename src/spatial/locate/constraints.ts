import type { Wgs84Point } from '../../domain/location.js';
import type { PlaceSummary } from '../../domain/place.js';
import type { RelativePosition } from '../../domain/relation.js';
import { bearingDegreesOf, offsetPoint } from '../geometry.js';
import { OFFSET_RADIUS_SHARE, SIDE_SHARE, STRAIGHT_SHARE, STREET_FACTOR, TOWN_RADIUS_METRES } from './calibration.js';
import type { Extent } from './extent.js';
import type { Ground } from './steps.js';

/** A circle that holds the place four times in five, by one source. */
export interface Constraint {
  ground: Ground;
  centre: Wgs84Point;
  radiusMetres: number;
  /** Where the place lies inside another. */
  area?: Extent;
  /** For a distance without a bearing: the place lies near the rim of the circle. */
  ring?: { metres: number; widthMetres: number };
}

/** What 附近, 对面 or 东侧 adds to the size of a reference. */
const NEARBY_METRES = 700;
/** 西郊 and 县城东南 speak of a division's main town, not of all its ground. */
const OF_THE_TOWN = /[郊城]|市区/;
/** A place is not found by its distance from the capital. */
const MAX_USEFUL_METRES = 1_000_000;

export function areaConstraint(place: PlaceSummary, area: Extent, source: string | null): Constraint {
  const ground: Ground = { kind: 'within', reference: place.name, source };
  return { ground, centre: area.middle, radiusMetres: area.radiusMetres, area };
}

/** The doubt about the spot that distances from a place are counted from. */
export function seatRadiusMetres({ level, location }: PlaceSummary, { radiusMetres }: Extent): number {
  return level === null
    ? radiusMetres
    : Math.hypot(TOWN_RADIUS_METRES[level], location?.radiusMetres ?? radiusMetres / 2);
}

/** Null where the relation says nothing of where the target is. */
export function relationConstraint(
  { term, topology, direction, metres, source }: RelativePosition & { source: string },
  place: PlaceSummary,
  extent: Extent,
): Constraint | null {
  const { radiusMetres: sizeMetres } = extent;
  const centre = metres === null ? extent.middle : extent.centre;
  const about = { reference: place.name, source };
  const area = topology === 'within' ? extent : undefined;
  if (metres !== null) {
    if (metres > MAX_USEFUL_METRES) return null;
    const straightMetres = STRAIGHT_SHARE * metres;
    // Nobody counts a few hundred metres from a county: the true reference is some unnamed spot in it.
    const seatMetres = seatRadiusMetres(place, extent);
    const startMetres = metres < seatMetres / 4 ? sizeMetres : seatMetres;
    const radiusMetres = Math.hypot(startMetres, OFFSET_RADIUS_SHARE * metres);
    if (direction === null) {
      const ring = { metres: straightMetres, widthMetres: radiusMetres };
      return { ground: { kind: 'distance', metres, ...about }, centre, radiusMetres: metres + startMetres, ring };
    }
    const end = offsetPoint(centre, bearingDegreesOf(direction), straightMetres);
    return { ground: { kind: 'offset', direction, metres, ...about }, centre: end, radiusMetres };
  }
  // A neighbour's middle lies beyond its border.
  const isNeighbour = topology === 'touches' || topology === 'disjoint';
  const reachMetres =
    place.level !== null && OF_THE_TOWN.test(term)
      ? Math.min(sizeMetres, 2 * STREET_FACTOR * seatRadiusMetres(place, extent))
      : sizeMetres;
  const radiusMetres = area ? reachMetres : (isNeighbour ? 2 : 1) * reachMetres + NEARBY_METRES;
  if (direction !== null) {
    const end = offsetPoint(centre, bearingDegreesOf(direction), (isNeighbour ? 0.6 : SIDE_SHARE) * radiusMetres);
    return {
      ground: { kind: area ? 'part' : 'side', direction, ...about },
      centre: end,
      radiusMetres: 0.95 * radiusMetres,
      area,
    };
  }
  if (area) return areaConstraint(place, area, source);
  return topology === 'disjoint' ? null : { ground: { kind: 'near', ...about }, centre, radiusMetres };
}
