import { parentCodesOf } from '../domain/division-code.js';
import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { PlaceSummary } from '../domain/place.js';
import { isStrictlyWithin } from '../spatial/containment.js';
import { ROAD_ENDING } from '../spatial/resolve/address.js';
import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';

const MAX_DIVISION_NAME_LENGTH = 16;
const MAX_CHAIN_LENGTH = 200;

let provinceNames: ReadonlyMap<string, string> | undefined;

function provinceOf(code: string): string | undefined {
  provinceNames ??= new Map(readLexicon('province-codes.txt').map(({ fields }) => [fields[0], fields[1]]));
  return provinceNames.get(code.slice(0, 2));
}

/** The smallest known division above the one of this code. */
export function divisionAboveCode(gazetteer: GazetteerView, code: string): PlaceSummary | null {
  const above = parentCodesOf(code);
  let found: PlaceSummary | null = null;
  let candidates: readonly PlaceSummary[] = gazetteer.placesNamed(provinceOf(code) ?? '').map(({ place }) => place);
  for (const _ of above) {
    const holders = candidates.filter((place) => place.code !== null && above.includes(place.code));
    const next = holders.find(({ validTo }) => validTo === null) ?? holders[0];
    if (next === undefined) break;
    found = next;
    candidates = gazetteer.subdivisionsOf(next.id);
  }
  return found;
}

interface ChainEnd {
  place: PlaceSummary;
  /** As the text spells it. */
  name: string;
}

/**
 * The last division of the chain that opens a text, such as 栖霞区 in 南京市栖霞区文苑路1号. Namesakes that neither
 * the chain nor `within` tells apart are passed over.
 */
export function divisionOpening(gazetteer: GazetteerView, text: string, within: PlaceSummary | null): ChainEnd | null {
  let found: ChainEnd | null = null;
  let outers: PlaceSummary[] = [];
  let rest = text.slice(0, MAX_CHAIN_LENGTH).replace(/^中[国國]/, '');
  for (;;) {
    rest = rest.replace(/^[\s\p{P}>]+/u, '');
    const link = chainLink(gazetteer, rest, outers);
    if (link === null) return found;
    const near = link.places.filter((place) => within !== null && isStrictlyWithin(place.id, within.id, gazetteer));
    outers = near.length > 0 ? near : link.places;
    if (outers.length === 1) found = { place: outers[0], name: link.name };
    rest = rest.slice(link.name.length);
  }
}

function chainLink(
  gazetteer: GazetteerView,
  text: string,
  outers: readonly PlaceSummary[],
): { name: string; places: PlaceSummary[] } | null {
  for (let length = Math.min(text.length, MAX_DIVISION_NAME_LENGTH); length >= 2; length--) {
    const name = text.slice(0, length);
    const places = gazetteer
      .placesNamed(name)
      .filter(({ place, matchedAs }) => {
        if (place.level === null || (matchedAs !== 'main' && ROAD_ENDING.test(foldText(text.slice(length))))) {
          return false;
        }
        if (outers.length > 0) return outers.some(({ id }) => isStrictlyWithin(place.id, id, gazetteer));
        // With nothing before it, the short name of a township is more likely the start of some other name.
        const isSmall = place.level === 'township' || place.level === 'village';
        return !isSmall || matchedAs === 'main' || length === text.length;
      })
      .map(({ place }) => place);
    if (places.length > 0) return { name, places: [...new Map(places.map((place) => [place.id, place])).values()] };
  }
  return null;
}
