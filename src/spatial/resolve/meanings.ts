import type { GazetteerView } from '../../domain/gazetteer-view.js';
import { DIVISION_LEVELS, type PlaceSummary, type PlaceType } from '../../domain/place.js';
import { foldText } from '../../text/fold.js';

/** A place, then all that contain it, nearest first. */
export type Lineage = readonly PlaceSummary[];

/** One known place that a name could mean. */
export interface Meaning {
  place: PlaceSummary;
  /** `retyped`: the name has another generic ending than the place, as in 腾冲县 for 腾冲市 or 广西省. */
  fit: 'full' | 'short' | 'retyped';
  lineage: Lineage;
}

export const [PROVINCE, PREFECTURE, COUNTY, TOWNSHIP] = [0, 1, 2, 3];

/** From `PROVINCE` down; a place that is no division ranks below them all. */
export function rankOf({ level }: PlaceSummary): number {
  return level === null ? DIVISION_LEVELS.length : DIVISION_LEVELS.indexOf(level);
}

export function lineageOf(place: PlaceSummary, gazetteer: GazetteerView): Lineage {
  return [place, ...gazetteer.ancestorsOf(place.id)];
}

/** A place lies in itself. */
export function liesIn(lineage: Lineage, container: PlaceSummary): boolean {
  return lineage.some(({ id }) => id === container.id);
}

/** One holds the other. */
export function areNested(a: Lineage, b: Lineage): boolean {
  return liesIn(a, b[0]) || liesIn(b, a[0]);
}

/** The smallest of some nested places. Where they part ways, the smallest that holds the rivals; null if none does. */
export function finestOf(lineages: readonly Lineage[]): Lineage | null {
  if (lineages.length === 0) return null;
  const deepest = lineages.reduce((a, b) => (b.length > a.length ? b : a));
  const rivals = lineages.filter((lineage) => !liesIn(deepest, lineage[0]));
  const shared = deepest.findIndex((place) => rivals.every((rival) => liesIn(rival, place)));
  return shared < 0 ? null : deepest.slice(shared);
}

/** From the first division in a lineage upwards. */
export function divisionsOf(lineage: Lineage): Lineage | null {
  const first = lineage.findIndex(({ level }) => level !== null);
  return first < 0 ? null : lineage.slice(first);
}

/** The divisions that hold all of a place: a mountain or a river reaches beyond the township that it is filed under. */
export function divisionsAround({ place, lineage }: Meaning): Lineage | null {
  const sprawls = place.type === 'landform' || place.type === 'water';
  return divisionsOf(sprawls ? lineage.filter((each) => rankOf(each) <= COUNTY) : lineage);
}

/** Generic endings that a division of these ranks may have had, or be given loosely. */
const ENDINGS: readonly (readonly [ending: RegExp, highest: number, lowest: number])[] = [
  [/(?<=..)(?:省|(?:维吾尔|壮|回)?族?自治区|特别行政区|特区)$/, PROVINCE, PROVINCE],
  [/(?<=..)(?:自治州|地区|州|盟)$/, PREFECTURE, PREFECTURE],
  [/(?<=..)(?:自治县|市|县)$/, PROVINCE, COUNTY],
  [/(?<=..)(?:新区|区|旗)$/, COUNTY, COUNTY],
  [/(?<=..)(?:街道办事处|街道|镇|乡|苏木)$/, TOWNSHIP, TOWNSHIP],
];

/** Looks names up, each once: make one for a page or a text, as it does not see later changes. */
export class Meanings {
  private readonly known = new Map<string, readonly Meaning[]>();

  constructor(private readonly gazetteer: GazetteerView) {}

  of(name: string): readonly Meaning[] {
    let meanings = this.known.get(name);
    if (meanings === undefined) {
      meanings = this.lookUp(name);
      this.known.set(name, meanings);
    }
    return meanings;
  }

  private lookUp(name: string): Meaning[] {
    const meanings = new Map<number, Meaning>();
    const add = (place: PlaceSummary, fit: Meaning['fit']): void => {
      if (!meanings.has(place.id)) meanings.set(place.id, { place, fit, lineage: lineageOf(place, this.gazetteer) });
    };
    const matches = this.gazetteer.placesNamed(name);
    for (const { place, matchedAs } of matches) if (matchedAs !== 'short') add(place, 'full');
    for (const { place } of matches) add(place, 'short');
    if (matches.some(({ place }) => rankOf(place) <= COUNTY)) return [...meanings.values()];
    const folded = foldText(name);
    for (const [ending, highest, lowest] of ENDINGS) {
      const stemLength = folded.search(ending);
      if (stemLength < 0) continue;
      for (const { place } of this.gazetteer.placesNamed(folded.slice(0, stemLength))) {
        if (rankOf(place) >= highest && rankOf(place) <= lowest) add(place, 'retyped');
      }
      break;
    }
    return [...meanings.values()];
  }
}

/** A county or more, which readers know without being told where it is. */
export function isMajor({ place, fit }: Meaning): boolean {
  return rankOf(place) <= (fit === 'full' && !isEverydayDistrict(place) ? COUNTY : PREFECTURE);
}

/** Any town speaks of its 古城区 or 新城区, though a few districts are called just that. */
export function isEverydayDistrict({ name }: PlaceSummary): boolean {
  return /^(?:[古老新]?城|郊|矿|港口)区$/.test(name);
}

/** Divisions are often named after such a place, which then shares their short name. */
export function isNatural(type: PlaceType | null): boolean {
  return type === 'sea' || type === 'water' || type === 'landform' || type === 'sight';
}

export function inside(meanings: readonly Meaning[], containers: readonly Meaning[]): Meaning[] {
  return meanings.filter(({ place, lineage }) =>
    containers.some((container) => container.place.id !== place.id && liesIn(lineage, container.place)),
  );
}
