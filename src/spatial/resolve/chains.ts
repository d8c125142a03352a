import type { Mention } from '../../domain/mention.js';
import { COUNTY, inside, isMajor, isNatural, type Meaning, type Meanings, PROVINCE, rankOf } from './meanings.js';

/** One use of a name in a text block. */
export interface Occurrence {
  readonly mention: Mention;
  readonly blockIndex: number;
  /** What it can still mean; none for a new place. */
  options: readonly Meaning[];
  /** The name before it in a chain, as 南京市 is in 南京市栖霞区. */
  container: Occurrence | null;
  /** The name after it in a chain. */
  contained: Occurrence | null;
  /** The end of a chain that the page puts it in by other words, as with 位于. */
  placedIn: Occurrence | null;
  /** The gazetteer confirms its link to a neighbour in the chain. */
  confirmed: boolean;
}

/** Between these, a name that the gazetteer lacks lies in the one before it. */
const TIGHT_GAP = /^(?:|的|境内的?|下?辖的?|所辖的?)$/;
/** These also stand between the items of a list, so the gazetteer must confirm the link. */
const LOOSE_GAP = /^[ ,·•>»/\-—–(]{1,4}$/;
const MAX_CHAIN_LOOK_BACK = 6;

/** Reads a block's names from left to right. Each name of a chain rules out namesakes of the others. */
export function linkChains(
  folded: string,
  mentions: readonly Mention[],
  blockIndex: number,
  meanings: Meanings,
): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (const mention of mentions) {
    const options = meanings.of(mention.name);
    const occurrence: Occurrence = {
      mention,
      blockIndex,
      options,
      container: null,
      contained: null,
      placedIn: null,
      confirmed: false,
    };
    const previous = occurrences.at(-1);
    if (previous !== undefined) link(previous, occurrence, folded.slice(previous.mention.end, mention.start));
    occurrences.push(occurrence);
  }
  return occurrences;
}

function link(previous: Occurrence, next: Occurrence, gap: string): void {
  const isTight = TIGHT_GAP.test(gap);
  if (!isTight && !LOOSE_GAP.test(gap)) return;
  const known = knownUpChain(previous);
  // Addresses go out of date in the middle: a county is dissolved, and its township stays in the prefecture.
  const holder = known.slice(0, isTight ? 2 : 1).find((outer) => heldBy(outer, next).length > 0);
  if (holder !== undefined && (holder === known[0] || next.options.some(({ fit }) => fit === 'full'))) {
    next.options = heldBy(holder, next);
    next.confirmed = true;
    narrowUpChain(next, known.slice(known.indexOf(holder)));
  } else if (isTight && !next.options.some(isMajor) && !areSiblings(previous, next)) {
    if (known.some(({ options, confirmed }) => confirmed || options.some(isMajor))) next.options = [];
  } else {
    return;
  }
  next.container = previous;
  previous.contained = next;
}

/** A province has a township for almost any short name: in 湖南湘江, the river is meant. */
function heldBy({ options }: Occurrence, inner: Occurrence): Meaning[] {
  return inside(inner.options, options).filter(
    ({ place, fit }) =>
      fit !== 'short' ||
      rankOf(place) <= COUNTY ||
      options.some(
        (outer) =>
          outer.place.id === place.parentId || (rankOf(outer.place) > PROVINCE && !isNatural(inner.mention.type)),
      ),
  );
}

/** Tables and lists run the townships of one county together. */
function areSiblings(a: Occurrence, b: Occurrence): boolean {
  return b.options.some(
    ({ place }) => place.level !== null && a.options.some((option) => option.place.parentId === place.parentId),
  );
}

function knownUpChain(last: Occurrence): Occurrence[] {
  const known: Occurrence[] = [];
  let at: Occurrence | null = last;
  for (let steps = 0; at !== null && steps < MAX_CHAIN_LOOK_BACK; at = at.container, steps++) {
    if (at.options.length > 0) known.push(at);
  }
  return known;
}

function narrowUpChain(inner: Occurrence, containers: readonly Occurrence[]): void {
  for (const container of containers) {
    const holding = container.options.filter((option) => inside(inner.options, [option]).length > 0);
    if (holding.length === 0) continue;
    container.options = holding;
    container.confirmed = true;
  }
}
