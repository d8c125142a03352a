import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Mention, Span } from '../../domain/mention.js';
import type { PlaceSummary } from '../../domain/place.js';
import { distanceMetres } from '../geometry.js';
import { divisionAt } from './address.js';
import { inside, isMajor, type Meaning, Meanings, PROVINCE, rankOf } from './meanings.js';

const DUPLICATE_METRES = 10_000;

/** A division that a description names. */
export interface NamedDivision {
  mention: Mention;
  /** Several where the description does not decide between namesakes. */
  places: PlaceSummary[];
  /** Its short name only opens a longer name, as 镇北堡 does 镇北堡西部影城. */
  isInName: boolean;
}

/**
 * The divisions in the address or description of one place. The gazetteer finds them, as addresses run names together
 * and misspell their endings; the tagger's `mentions` only show where other names start and end.
 */
export function divisionsInDescription(
  text: string,
  folded: string,
  mentions: readonly Mention[],
  gazetteer: GazetteerView,
): NamedDivision[] {
  const meanings = new Meanings(gazetteer);
  const sure = scan(folded, mentions, meanings, true);
  return (sure.length > 0 ? sure : scan(folded, mentions, meanings, false)).map(
    ({ start, end, options, isInName }) => ({
      mention: { name: text.slice(start, end), start, end, type: 'division', confidence: 1 },
      places: oneOfDuplicates(largest(options).map(({ place }) => place)),
      isInName,
    }),
  );
}

interface Found extends Span {
  options: readonly Meaning[];
  isInName: boolean;
}

/** @param needsSureOpening the chain may not open with a name that is also a word or part of one: 朝阳公园, 水城 */
function scan(folded: string, mentions: readonly Mention[], meanings: Meanings, needsSureOpening: boolean): Found[] {
  const found: Found[] = [];
  const chain: Found[] = [];
  let next = 0;
  for (let start = 0; start < folded.length; start++) {
    while (next < mentions.length && mentions[next].end <= start) next++;
    const around = mentions[next]?.start <= start ? mentions[next] : null;
    const follows = start === found.at(-1)?.end;
    const opens = follows || around?.start === start || !/\p{L}/u.test(folded.charAt(start - 1));
    const division = divisionFrom(folded, start, chain, meanings, around);
    if (division === null) continue;
    const { end, isInside } = division;
    const options = likeliest(division.options);
    const isShort = options.every(({ fit }) => fit === 'short');
    const isProvince = options.some(({ place }) => rankOf(place) === PROVINCE);
    const isInName =
      isShort && around !== null && around.end > end && !isProvince && !(follows && options.some(isMajor));
    const isSure = !isShort || (!isInName && options.some(isMajor));
    const isLikely =
      chain.length === 0 ? !needsSureOpening : around?.end === end && !options[0].place.name.endsWith('区');
    if (!(isInside ? opens || !isShort : opens && (isSure || isLikely))) continue;
    const entry = { start, end, options, isInName };
    const holders = chain.filter((holder) => inside(options, holder.options).length > 0);
    for (const holder of holders)
      holder.options = holder.options.filter((option) => inside(options, [option]).length > 0);
    // A name from outside the chain is a reference or a slip.
    if (holders.length === chain.length) chain.push(entry);
    found.push(entry);
    start = end - 1;
  }
  return found;
}

/** A division inside the smallest of the chain that holds one; a longer name goes before a shorter. */
function divisionFrom(
  folded: string,
  start: number,
  chain: readonly { options: readonly Meaning[] }[],
  meanings: Meanings,
  around: Mention | null,
): ReturnType<typeof divisionAt> {
  let best = chain.length === 0 ? divisionAt(folded, start, [], meanings) : null;
  for (const [steps, { options }] of chain.toReversed().entries()) {
    const division = divisionAt(folded, start, options, meanings);
    if (division === null) continue;
    // A township's short name needs its county or prefecture named, or to be the only one and a name by itself.
    const standsAlone = division.options.length === 1 && around?.start === start && around.end === division.end;
    const isFar = steps > 0 || (rankOf(options[0].place) === PROVINCE && !standsAlone);
    if (isFar && division.options.every((option) => option.fit === 'short' && option.place.level === 'township'))
      continue;
    if (steps > 0 && division.options.every(({ fit, place }) => fit === 'short' && place.name.endsWith('区'))) continue;
    if (best === null || division.end > best.end || (division.end === best.end && !best.isInside)) best = division;
  }
  return best;
}

function likeliest(options: readonly Meaning[]): readonly Meaning[] {
  const full = options.filter(({ fit }) => fit === 'full');
  return full.length > 0 ? full : options;
}

function largest(options: readonly Meaning[]): Meaning[] {
  const highest = Math.min(...options.map(({ place }) => rankOf(place)));
  return options.filter(({ place }) => rankOf(place) === highest);
}

/** Lists of different years hold one township twice; namesakes this close together are as good as one. */
function oneOfDuplicates(places: PlaceSummary[]): PlaceSummary[] {
  const [first, ...others] = places.flatMap(({ location }) => location ?? []);
  const isOneCounty = places.every(({ parentId }) => parentId === places[0].parentId);
  const areClose =
    (isOneCounty || others.length === places.length - 1) &&
    others.every((other) => distanceMetres(first, other) < DUPLICATE_METRES);
  return areClose ? [places.find(({ location }) => location !== null) ?? places[0]] : places;
}
