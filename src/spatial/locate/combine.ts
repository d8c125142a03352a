import type { UncertainPoint } from '../../domain/location.js';
import { bearingDegreesFrom, bearingDegreesOf, distanceMetres, meanPoint, offsetPoint } from '../geometry.js';
import type { Constraint } from './constraints.js';
import { liesOutside } from './extent.js';
import type { Ground } from './steps.js';

/** With normal errors, two honest sources lie this many joint radii apart one time in a hundred. */
const CONFLICT_FACTOR = 1.7;
/** Two points for one park or village may be its gate and its middle. */
const SAME_SITE_METRES = 1_000;

export function areCompatible(a: Constraint, b: Constraint): boolean {
  if (areOpposed(a.ground, b.ground)) return false;
  if (overrules(a, b) || overrules(b, a)) return true;
  const [tight, loose] = a.radiusMetres <= b.radiusMetres ? [a, b] : [b, a];
  if (loose.area) return !liesOutside(tight.centre, tight.radiusMetres, loose.area);
  const apartMetres = distanceMetres(a.centre, b.centre);
  return apartMetres <= CONFLICT_FACTOR * Math.hypot(a.radiusMetres, b.radiusMetres) + SAME_SITE_METRES;
}

/**
 * A distance stated from a division's own seat goes before a guess at that division's size: seats crowd into oases
 * and valleys. Only a drawn boundary stands against it.
 */
export function overrules({ ground }: Constraint, vague: Constraint): boolean {
  const isGuess = !('metres' in vague.ground) && vague.ground.kind !== 'point' && !vague.area?.boundary;
  return isGuess && 'metres' in ground && 'reference' in vague.ground && ground.reference === vague.ground.reference;
}

/** Bearings from one reference that are over a right angle apart cannot both hold, however short the way. */
function areOpposed(a: Ground, b: Ground): boolean {
  if (!('direction' in a && 'direction' in b) || a.reference !== b.reference) return false;
  const apartDegrees = Math.abs(bearingDegreesOf(a.direction) - bearingDegreesOf(b.direction));
  return apartDegrees > 90 && apartDegrees < 270;
}

/** The constraint to build on: a point before any relation, then the one that most sources bear out, then the tightest. */
export function anchorOf(tightestFirst: readonly Constraint[]): Constraint {
  const points = tightestFirst.filter(({ ground }) => ground.kind === 'point');
  let anchor = tightestFirst[0];
  let mostSources = 0;
  for (const rival of points.length > 0 ? points : tightestFirst) {
    // A loose constraint agrees with everything, which is no merit: it competes only where it conflicts.
    if (mostSources > 0 && areCompatible(rival, anchor)) continue;
    const sources = new Set(
      tightestFirst.filter((other) => areCompatible(rival, other)).map(({ ground }) => ground.source),
    );
    if (sources.size > mostSources) [anchor, mostSources] = [rival, sources.size];
  }
  return anchor;
}

/**
 * The mean of constraints that agree, each weighed by its precision. The radius stays that of the tightest: pages
 * copy each other, so their errors do not cancel.
 */
export function combine(tightestFirst: readonly Constraint[]): UncertainPoint {
  const discs = tightestFirst.filter(({ ring }) => ring === undefined);
  const basis = discs.length > 0 ? discs : tightestFirst;
  const [tightest] = basis;
  // An area around a tighter constraint adds nothing to it.
  const weighed = basis.filter((constraint) => constraint === tightest || constraint.ground.kind !== 'within');
  let point = meanPoint(
    weighed.map(({ centre }) => centre),
    weighed.map(({ radiusMetres }) => radiusMetres ** -2),
  );
  let { radiusMetres } = tightest;
  for (const { ring, centre, radiusMetres: reachMetres } of discs.length > 0 ? tightestFirst : []) {
    if (ring === undefined) continue;
    const apartMetres = distanceMetres(centre, point);
    if (apartMetres > radiusMetres / 2 && apartMetres > ring.metres / 3) {
      // The other constraints give the bearing that the distance lacks.
      const pull = radiusMetres ** 2 / (radiusMetres ** 2 + ring.widthMetres ** 2);
      point = offsetPoint(centre, bearingDegreesFrom(centre, point), apartMetres + pull * (ring.metres - apartMetres));
      radiusMetres = Math.min(radiusMetres, reachMetres);
    } else if (reachMetres < radiusMetres) {
      [point, radiusMetres] = [centre, reachMetres];
    } else if (tightest.area) {
      radiusMetres = Math.max(radiusMetres, ring.metres - apartMetres);
    }
  }
  return { lon: point.lon, lat: point.lat, radiusMetres };
}
