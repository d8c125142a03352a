import type { PlaceSummary, PlaceType } from '../../domain/place.js';
import type { Occurrence } from './chains.js';
import {
  COUNTY,
  isEverydayDistrict,
  isMajor,
  isNatural,
  type Lineage,
  liesIn,
  type Meaning,
  PREFECTURE,
  rankOf,
  TOWNSHIP,
} from './meanings.js';

/** What a page says beyond doubt, against which its doubtful names are read. */
export interface Context {
  /** The places that the page or the query surely names, and all that contain them. */
  anchorIds: ReadonlySet<number>;
  /** The lineages of the places that the page or the query is about. */
  foci: readonly Lineage[];
  /** How many different names the page has. */
  nameCount: number;
}

/** How readily a name is taken for a place of each rank, in the same points as `supportOf`. */
const PROMINENCE = [9, 6, 3, 1, 1, 1];
const DECISIVE_MARGIN = 1;
/** A page with more names would also name something around a township that it means. */
const MAX_NAMES_WITHOUT_CONTEXT = 4;

/** The meaning of a name that needs no context, if it has one. */
export function sureMeaning({ options, confirmed }: Occurrence): Meaning | null {
  const likely = confirmed ? options : options.filter(isMajor);
  if (likely.length === 1) return likely[0];
  if (likely.length > 1) {
    const best = bestOf(likely, (meaning) => PROMINENCE[rankOf(meaning.place)]);
    // 吉林 and 长沙 mean the larger of two nested places; 朝阳 needs the page.
    return best.length === 1 && likely.every(({ lineage }) => liesIn(lineage, best[0].place)) ? best[0] : null;
  }
  return null;
}

/** The likeliest meaning; several where the page does not decide; none where the name is of some other place. */
export function likelyMeanings({ options, confirmed, mention }: Occurrence, context: Context): Meaning[] {
  const credible = confirmed ? options : options.filter((meaning) => isCredible(meaning, mention.type, context));
  if (credible.length <= 1) return [...credible];
  return bestOf(
    credible,
    (meaning) => PROMINENCE[rankOf(meaning.place)] + (meaning.fit === 'full' ? 2 : 0) + supportOf(meaning, context),
  );
}

function bestOf(meanings: readonly Meaning[], pointsOf: (meaning: Meaning) => number): Meaning[] {
  const points = meanings.map(pointsOf);
  const most = points.reduce((a, b) => Math.max(a, b));
  return meanings.filter((_, index) => most - points[index] < DECISIVE_MARGIN);
}

/** 0 where the page names nothing around the place, up to 4 where it names the place itself. */
function nearnessOf(lineage: Lineage, isNamed: (place: PlaceSummary) => boolean): number {
  const index = lineage.findIndex(isNamed);
  if (index <= 0) return index === 0 ? 4 : 0;
  // A municipality's districts stand directly under it.
  return Math.min(3, Math.max(rankOf(lineage[index]) + 1, index === 1 ? 2 : 0));
}

function supportOf({ lineage }: Meaning, { anchorIds, foci }: Context): number {
  return (
    nearnessOf(lineage, ({ id }) => anchorIds.has(id)) +
    1.5 * nearnessOf(lineage, (place) => foci.some((focus) => liesIn(focus, place)))
  );
}

function isCredible(meaning: Meaning, type: PlaceType | null, { anchorIds, foci, nameCount }: Context): boolean {
  const { place, fit, lineage } = meaning;
  if (rankOf(place) <= PREFECTURE || anchorIds.has(place.id)) return true;
  const nearness = nearnessOf(lineage, ({ id }) => anchorIds.has(id));
  if (rankOf(place) === COUNTY) {
    if (isEverydayDistrict(place)) return nearness >= 2;
    // 西湖 and 泰山 are first of all the lake and the mountain that districts were named after.
    if (fit === 'short' && isNatural(type)) return nearness >= 2 && !place.name.endsWith('区');
    return fit === 'full' || nearness >= 2 || !place.name.endsWith('区');
  }
  if (fit === 'short' && place.level !== null) {
    return nearness >= 3 && !isNatural(type) && (foci.length === 0 || isFocusAround(meaning, foci));
  }
  if (fit === 'retyped') return nearness >= 2;
  // The gazetteer holds few of the small places, so one that is unique in it may still have namesakes.
  if (nearness >= (rankOf(place) === TOWNSHIP ? 1 : 2) || isFocusAround(meaning, foci)) return true;
  return foci.length === 0 && (place.level === null || nameCount <= MAX_NAMES_WITHOUT_CONTEXT);
}

function isFocusAround({ lineage }: Meaning, foci: Context['foci']): boolean {
  return lineage.length === 1 || foci.some(([focus]) => liesIn(lineage, focus));
}
