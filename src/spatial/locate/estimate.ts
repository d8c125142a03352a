import type { Polygon } from 'geojson';
import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { UncertainPoint, Wgs84Point } from '../../domain/location.js';
import type { RelativePosition } from '../../domain/relation.js';
import { circleAround, distanceMetres } from '../geometry.js';
import { STREET_FACTOR } from './calibration.js';
import { anchorOf, areCompatible, combine, overrules } from './combine.js';
import { areaConstraint, type Constraint, relationConstraint, seatRadiusMetres } from './constraints.js';
import { extentOf, liesOutside } from './extent.js';
import { conflictOf, type LocatingConflict, type LocatingStep, stepOf } from './steps.js';

/** All that is said of where one place lies. `source` is a URL or site; each counts once when sources disagree. */
export interface LocatingInput {
  parentId: number | null;
  /** The place has a street address, and so most likely lies in its parent's main town. */
  isInTown?: boolean;
  points: readonly { point: Wgs84Point; radiusMetres: number; source: string }[];
  relations: readonly (RelativePosition & { reference: string; referenceId: number | null; source: string })[];
}

export interface LocationEstimate {
  location: UncertainPoint | null;
  method: 'stated' | 'estimated' | null;
  /** The circle of `location`, or the boundary of the place that is all that is known to hold it. */
  region: Polygon | null;
  steps: LocatingStep[];
  conflicts: LocatingConflict[];
}

/** Only the tightest are weighed, as each is compared with every other. */
const MAX_CONSTRAINTS = 40;

/** Combines the constraints that agree into one position. Those that do not are reported, and move nothing. */
export function estimateLocation(input: LocatingInput, gazetteer: GazetteerView): LocationEstimate {
  const { constraints, waiting } = constraintsOf(input, gazetteer);
  const parent = parentConstraint(input, gazetteer);

  const conflicts: LocatingConflict[] = [];
  const keeps = (kind: LocatingConflict['kind'], kept: Constraint, tested: Constraint, holds: boolean): boolean => {
    if (holds) return true;
    const apartMetres = Math.round(distanceMetres(kept.centre, tested.centre));
    const conflict = conflictOf({ kind, dropped: tested.ground, kept: kept.ground, apartMetres });
    if (!conflicts.some(({ text }) => text === conflict.text)) conflicts.push(conflict);
    return false;
  };

  const possible = constraints
    .sort(byRadius)
    .slice(0, MAX_CONSTRAINTS)
    .filter(
      (tested) =>
        !parent?.area || keeps('outside', parent, tested, overrules(tested, parent) || reaches(tested, parent)),
    );
  const anchor = possible.length > 0 ? anchorOf(possible) : parent;
  if (anchor === null) return { location: null, method: null, region: null, steps: waiting, conflicts };
  const agreeing = possible.filter((tested) => keeps('disagree', anchor, tested, areCompatible(anchor, tested)));
  const all = parent === null ? agreeing : [...agreeing, parent];
  const used = all.filter((area) => !agreeing.some((other) => overrules(other, area))).sort(byRadius);

  const isStated = anchor.ground.kind === 'point';
  const { lon, lat, radiusMetres } = isStated ? { ...anchor.centre, radiusMetres: anchor.radiusMetres } : combine(used);
  const location = { lon, lat, radiusMetres: Math.ceil(radiusMetres) };
  const sources = new Set(agreeing.map(({ ground }) => ground.source)).size;
  const boundary = !isStated && used[0].ground.kind === 'within' ? used[0].area?.boundary : null;
  return {
    location,
    method: isStated ? 'stated' : 'estimated',
    region: boundary?.type === 'Polygon' && used.length === 1 ? boundary : circleAround(location),
    steps: [...stepsOf(used), ...waiting, stepOf({ kind: 'result', ...location, sources })],
    conflicts,
  };
}

function byRadius(a: Constraint, b: Constraint): number {
  return a.radiusMetres - b.radiusMetres;
}

function reaches(tested: Constraint, { area }: Constraint): boolean {
  return area === undefined || !liesOutside(tested.centre, tested.area?.outerMetres ?? tested.radiusMetres, area);
}

/** From the loosest to the tightest, and each wording once. */
function stepsOf(tightestFirst: readonly Constraint[]): LocatingStep[] {
  const steps = tightestFirst.map(({ ground, radiusMetres }) =>
    stepOf({ ...ground, radiusMetres: Math.ceil(radiusMetres) }),
  );
  return [...new Map(steps.reverse().map((step) => [step.text, step])).values()];
}

function constraintsOf(
  { parentId, points, relations }: LocatingInput,
  gazetteer: GazetteerView,
): { constraints: Constraint[]; waiting: LocatingStep[] } {
  const constraints = points.map(
    ({ point: { lon, lat }, radiusMetres, source }): Constraint => ({
      ground: { kind: 'point', lon, lat, source },
      centre: { lon, lat },
      radiusMetres: Math.max(1, radiusMetres),
    }),
  );
  const waiting = new Map<string, LocatingStep>();
  for (const relation of withBearings(relations)) {
    const { reference, referenceId, source } = relation;
    const place = referenceId === null ? null : gazetteer.summaryOf(referenceId);
    const extent = place && extentOf(place, gazetteer);
    // A place that no page puts in any division is, if north of a county, beyond it.
    const isBeyond = parentId === null && relation.topology === null && place?.level != null;
    const position = isBeyond ? { ...relation, topology: 'disjoint' as const } : relation;
    const constraint = place && extent && relationConstraint(position, place, extent);
    if (constraint) constraints.push(constraint);
    else if (!extent && !waiting.has(reference)) waiting.set(reference, stepOf({ kind: 'waiting', reference, source }));
  }
  return { constraints, waiting: [...waiting.values()] };
}

/** Pages give a bearing in one clause and the distance in another: 位于X东南，距X 25公里. */
function withBearings(relations: LocatingInput['relations']): LocatingInput['relations'] {
  const keyOf = ({ referenceId, source }: (typeof relations)[number]): string => `${referenceId} ${source}`;
  const bearings = new Map(
    relations.flatMap((each) => (each.direction && each.metres === null ? [[keyOf(each), each.direction]] : [])),
  );
  return relations.map((each) =>
    each.metres !== null && each.direction === null ? { ...each, direction: bearings.get(keyOf(each)) ?? null } : each,
  );
}

/** The smallest containing place whose position is known. */
function parentConstraint({ parentId, isInTown }: LocatingInput, gazetteer: GazetteerView): Constraint | null {
  const parent = parentId === null ? null : gazetteer.summaryOf(parentId);
  for (const place of parent === null ? [] : [parent, ...gazetteer.ancestorsOf(parent.id)]) {
    const extent = extentOf(place, gazetteer);
    if (extent === null) continue;
    const constraint = areaConstraint(place, extent, null);
    // A province's address does not say which of its towns is meant.
    if (isInTown && place === parent && (place.level === 'prefecture' || place.level === 'county')) {
      constraint.radiusMetres = Math.min(extent.radiusMetres, STREET_FACTOR * seatRadiusMetres(place, extent));
    }
    return constraint;
  }
  return null;
}
