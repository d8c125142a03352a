import type { GazetteerView } from '../domain/gazetteer-view.js';
import type { PlaceSummary } from '../domain/place.js';
import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';

/** Digits up to the end of the province, prefecture, county, township and village. */
const CODE_LENGTHS = [2, 4, 6, 9, 12];
const MAX_DIVISION_NAME_LENGTH = 16;
const MAX_CHAIN_LENGTH = 200;

let provinceNames: ReadonlyMap<string, string> | undefined;

function provinceOf(code: string): string | undefined {
  provinceNames ??= new Map(readLexicon('province-codes.txt').map(({ fields }) => [fields[0], fields[1]]));
  return provinceNames.get(code.slice(0, 2));
}

/** A division code in twelve digits; null for a text that is none. */
export function divisionCodeOf(text: string): string | null {
  const digits = foldText(text).replace(/[\s-]/g, '');
  return /^\d+$/.test(digits) && CODE_LENGTHS.includes(digits.length) && provinceOf(digits) !== undefined
    ? digits.padEnd(12, '0')
    : null;
}

/** A twelve-digit code without the zeros that pad it. */
export function codeStem(code: string): string {
  return code.slice(0, CODE_LENGTHS.find((length) => /^0*$/.test(code.slice(length))) ?? 12);
}

/** The smallest known division whose code is a proper prefix of this one. */
export function divisionAboveCode(gazetteer: GazetteerView, code: string): PlaceSummary | null {
  const holds = (place: PlaceSummary): boolean =>
    place.code !== null && place.code !== code && code.startsWith(codeStem(place.code));
  let found: PlaceSummary | null = null;
  let candidates: readonly PlaceSummary[] = gazetteer.placesNamed(provinceOf(code) ?? '').map(({ place }) => place);
  for (const _ of CODE_LENGTHS) {
    const holders = candidates.filter(holds);
    const next = holders.find(({ validTo }) => validTo === null) ?? holders[0];
    if (next === undefined) break;
    found = next;
    candidates = gazetteer.subdivisionsOf(next.id);
  }
  return found;
}

export function liesIn(gazetteer: GazetteerView, place: PlaceSummary, divisionId: number): boolean {
  return gazetteer.ancestorsOf(place.id).some(({ id }) => id === divisionId);
}

export interface NamedDivision {
  place: PlaceSummary;
  /** As the text spells it. */
  name: string;
}

/**
 * The last division of the chain that opens a text, such as 栖霞区 in 南京市栖霞区文苑路1号. Namesakes that neither
 * the chain nor `within` tells apart are passed over.
 */
export function divisionOpening(
  gazetteer: GazetteerView,
  text: string,
  within: PlaceSummary | null,
): NamedDivision | null {
  let found: NamedDivision | null = null;
  let outers: PlaceSummary[] = [];
  let rest = text.slice(0, MAX_CHAIN_LENGTH).replace(/^中[国國]/, '');
  for (;;) {
    rest = rest.replace(/^[\s\p{P}>]+/u, '');
    const link = chainLink(gazetteer, rest, outers);
    if (link === null) return found;
    const near = link.places.filter((place) => within !== null && liesIn(gazetteer, place, within.id));
    outers = near.length > 0 ? near : link.places;
    if (outers.length === 1) found = { place: outers[0], name: link.name };
    rest = rest.slice(link.name.length);
  }
}

/** Roads borrow the short names of divisions: 南京路, 中山东路. */
const ROAD_ENDING = /^[东南西北中一二三四五]?(?:路|街(?!道)|大街|大道|巷|道)/;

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
        if (outers.length > 0) return outers.some(({ id }) => liesIn(gazetteer, place, id));
        // With nothing before it, the short name of a township is more likely the start of some other name.
        const isSmall = place.level === 'township' || place.level === 'village';
        return !isSmall || matchedAs === 'main' || length === text.length;
      })
      .map(({ place }) => place);
    if (places.length > 0) return { name, places: [...new Map(places.map((place) => [place.id, place])).values()] };
  }
  return null;
}
