import type { CoordinateClaim, Evidence } from '../../domain/claim.js';
import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Wgs84Box, WrittenPoint } from '../../domain/location.js';
import type { Mention, Referent } from '../../domain/mention.js';
import { evidenceIn } from '../../page/evidence.js';
import type { Page } from '../../page/page.js';
import { foldText } from '../../text/fold.js';
import { toWgs84 } from '../datum.js';
import { extentOf, liesOutside } from '../locate/extent.js';
import type { PageReferents } from '../resolve/resolve-page.js';
import { findPoints } from './find-points.js';
import type { FoundPoint } from './found-point.js';
import { type Label, PLAIN, TITLE } from './labels.js';
import { datumsOf } from './page-datum.js';
import { pairWithNames } from './pairing.js';
import { radiusMetresOf } from './precision.js';

interface CoordinateInput {
  page: Page;
  /** The names in each of `page.blocks`, in order. */
  mentions: readonly (readonly Mention[])[];
  referents: PageReferents;
  /** The place that the page is about. */
  subject: string | null;
  gazetteer: GazetteerView;
}

const MAX_QUOTE_LENGTH = 200;
const VIEW_CENTRE_METRES = 1_000;
/** A point that a page gives several places stands for their district. */
const SHARED_POINT_METRES = 5_000;
/** An epicentre is somewhere in the division named, not at its seat. */
const EVENT_METRES = 40_000;

/** Every coordinate on a page that can be paired with a place's name. */
export function coordinateClaims(input: CoordinateInput): CoordinateClaim[] {
  const { page, mentions, subject } = input;
  const points = findPoints(page);
  if (points.length === 0) return [];

  const labels = pairWithNames(
    page,
    points,
    mentions,
    subject,
    (label, point) => referentAt(label, point, input) !== null,
  );
  const datums = datumsOf(points, page);
  const claims = new Map<string, CoordinateClaim>();
  const placesAt = new Map<string, number>();
  const spotOf = ({ lon, lat }: { lon: number; lat: number }): string => `${lon.toFixed(5)},${lat.toFixed(5)}`;
  for (const [index, point] of points.entries()) {
    const label = labels.get(point);
    const key = `${spotOf(point)} ${label?.name}`;
    if (label === undefined || claims.has(key)) continue;
    claims.set(key, claimOf(point, datums[index], label, input));
    placesAt.set(spotOf(point), (placesAt.get(spotOf(point)) ?? 0) + 1);
  }
  for (const claim of claims.values()) {
    if (placesAt.get(spotOf(claim.written)) === 1) continue;
    claim.radiusMetres = Math.max(claim.radiusMetres, SHARED_POINT_METRES);
    claim.confidence = Math.min(claim.confidence, 0.6);
  }
  return [...claims.values()];
}

/** The place that a name means if it lies at the point; null where the gazetteer rules that out. */
function referentAt(label: Label, point: FoundPoint, { referents, gazetteer }: CoordinateInput): Referent | null {
  const slackMetres = radiusMetresOf({ ...point, datum: 'unknown' }, point.stepDegrees, point.range);
  const holds = (placeId: number | null): boolean => {
    const place = placeId === null ? null : gazetteer.summaryOf(placeId);
    if (place === null) return true;
    // A small place's own position may be the very thing that the page corrects.
    const extent = place.level === null ? null : extentOf(place, gazetteer);
    return extent === null ? holds(place.parentId) : !liesOutside(point, slackMetres, extent);
  };
  const about = referents.of(label.name, label.blockIndex);
  if (about.ambiguousIds.length > 0) {
    const there = about.ambiguousIds.filter(holds);
    if (there.length !== 1) return there.length === 0 ? null : about;
    return { placeId: there[0], parentId: gazetteer.summaryOf(there[0])?.parentId ?? null, ambiguousIds: [] };
  }
  if (holds(about.placeId ?? about.parentId)) return about;
  // An entry's own title is its name all the same; locating will flag the point against the division.
  if (about.placeId !== null || label.standing !== TITLE) return null;
  // A ship or a restaurant may be named after a far-off division.
  const parent = about.parentId === null ? null : gazetteer.summaryOf(about.parentId);
  const name = foldText(label.name);
  const isOnlyNamesake = parent !== null && name.startsWith(parent.name.slice(0, 2)) && !name.startsWith(parent.name);
  return isOnlyNamesake ? { ...about, parentId: null } : about;
}

function claimOf(
  point: FoundPoint,
  datum: WrittenPoint['datum'],
  label: Label,
  input: CoordinateInput,
): CoordinateClaim {
  const { lon, lat, range, isViewCentre, stepDegrees } = point;
  const written = { lon, lat, datum };
  const evidence = evidenceOf(point, label, input.page);
  const isEvent = point.inText !== undefined && /震中|地震(?![台局])|台风中心/.test(evidence.sentence);
  const leastMetres = isEvent ? EVENT_METRES : isViewCentre ? VIEW_CENTRE_METRES : 0;
  const corners = range && [0, 2].map((at) => toWgs84({ lon: range[at], lat: range[at + 1], datum }));
  return {
    kind: 'coordinate',
    place: label.name,
    type: label.type,
    about: referentAt(label, point, input) as Referent,
    point: toWgs84(written),
    radiusMetres: Math.max(leastMetres, radiusMetresOf(written, stepDegrees, range)),
    written,
    bbox: corners ? (corners.flatMap((corner) => [corner.lon, corner.lat]) as Wgs84Box) : null,
    evidence,
    method: range ? 'range' : point.form,
    confidence: isEvent ? 0.4 : isViewCentre ? 0.6 : label.standing >= PLAIN ? 0.9 : 0.75,
  };
}

function evidenceOf({ inText, quote, node, form }: FoundPoint, { name }: Label, { blocks }: Page): Evidence {
  const block = inText && blocks[inText.blockIndex];
  const inSentence =
    inText && block && evidenceIn(block, inText, [{ role: 'term', start: inText.start, end: inText.end }]);
  const nameStart = inSentence?.sentence.lastIndexOf(name, inSentence.marks[0].start) ?? -1;
  if (inSentence && nameStart >= 0) {
    inSentence.marks.unshift({ role: 'target', start: nameStart, end: nameStart + name.length });
    return inSentence;
  }
  if (inSentence?.sentence.includes('。')) return inSentence;
  // The name and the numbers stand apart on the page, so the evidence puts them side by side.
  const sentence = `${name} | ${quote.slice(0, MAX_QUOTE_LENGTH)}`;
  return {
    sentence,
    marks: [
      { role: 'target', start: 0, end: name.length },
      { role: 'term', start: name.length + ' | '.length, end: sentence.length },
    ],
    node: node.start,
    offset: inSentence?.offset ?? 0,
    zone: inSentence?.zone ?? (form === 'table' ? 'cell' : 'markup'),
  };
}
