import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Mention } from '../../domain/mention.js';
import type { PlaceSummary } from '../../domain/place.js';
import { divisionAt } from './address.js';
import { inside, isMajor, type Meaning, Meanings, PREFECTURE, rankOf } from './meanings.js';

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
  const found: { mention: Mention; options: readonly Meaning[]; isInName: boolean }[] = [];
  let chain: typeof found = [];
  let next = 0;
  for (let start = 0; start < folded.length; start++) {
    while (next < mentions.length && mentions[next].end <= start) next++;
    const around = mentions[next]?.start <= start ? mentions[next] : null;
    const follows = start === (found.at(-1)?.mention.end ?? 0);
    const opens = follows || around?.start === start || !/\p{L}/u.test(folded[start - 1]);
    const division = divisionFrom(folded, start, chain, meanings);
    if (division === null) continue;
    const { end, isInside } = division;
    const options = likeliest(division.options);
    const isShort = options.every(({ fit }) => fit === 'short');
    const isInName = isShort && around !== null && around.end > end && !(follows && options.some(isMajor));
    const isBelieved = isInside
      ? opens || !isShort
      : opens && (!isShort || (!isInName && (chain.length === 0 || around?.end === end)) || chain.length === 0);
    if (!isBelieved) continue;
    const mention: Mention = { name: text.slice(start, end), start, end, type: 'division', confidence: 1 };
    const entry = { mention, options, isInName };
    const holders = chain.filter((holder) => inside(options, holder.options).length > 0);
    for (const holder of holders)
      holder.options = holder.options.filter((option) => inside(options, [option]).length > 0);
    // A name from elsewhere is a reference or a slip; only a doubtful opening gives way to it.
    if (holders.length === chain.length || (chain.length === 1 && chain[0].isInName)) chain = [...holders, entry];
    found.push(entry);
    start = end - 1;
  }
  return found.map(({ options, ...entry }) => ({ ...entry, places: largest(options).map(({ place }) => place) }));
}

/** A division inside the smallest of the chain that holds one; a longer name goes before a shorter. */
function divisionFrom(
  folded: string,
  start: number,
  chain: readonly { options: readonly Meaning[] }[],
  meanings: Meanings,
): ReturnType<typeof divisionAt> {
  let best = chain.length === 0 ? divisionAt(folded, start, [], meanings) : null;
  for (const [steps, { options }] of chain.toReversed().entries()) {
    const division = divisionAt(folded, start, options, meanings);
    if (division === null) continue;
    // Outside the county named, only a full name is evidence enough.
    const isFar = steps > 0 || rankOf(options[0].place) < PREFECTURE;
    if (isFar && division.options.every((option) => option.fit === 'short' && option.place.level === 'township'))
      continue;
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
