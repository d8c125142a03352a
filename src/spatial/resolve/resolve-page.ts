import type { GazetteerView } from '../../domain/gazetteer-view.js';
import type { Mention, Referent } from '../../domain/mention.js';
import { placeTypeOf } from '../../ner/place-type.js';
import type { Page } from '../../page/page.js';
import type { Occurrence } from './chains.js';
import { localDivision, MAX_USES_READ } from './local-names.js';
import {
  COUNTY,
  divisionsAround,
  divisionsOf,
  finestOf,
  isNatural,
  type Lineage,
  liesIn,
  type Meaning,
  rankOf,
} from './meanings.js';
import { likelyMeanings, sureMeaning } from './namesakes.js';
import { type Layout, PageNames } from './page-names.js';
import { regionOf } from './region.js';
import { liesInNoDivision } from './telling-names.js';

/** Which places the names on one page mean. */
export interface PageReferents {
  /** With `blockIndex`, what that block says of the name goes before what the rest of the page says. */
  of(name: string, blockIndex?: number): Referent;
}

interface NameReading {
  referent: Referent;
  /** The blocks that mean another place by the name than the page as a whole does. */
  byBlock: Map<number, Referent>;
}

/**
 * @param mentions the names in each of `page.blocks`, in order
 * @param hintIds known places from the query, which tell namesakes apart but put no new place anywhere
 * @param layout without one, every block speaks of the place in the title
 */
export function resolvePage(
  page: Page,
  mentions: readonly (readonly Mention[])[],
  gazetteer: GazetteerView,
  hintIds: readonly number[] = [],
  layout?: Layout,
): PageReferents {
  const names = new PageNames(page, mentions, gazetteer, hintIds, layout);
  const region = regionOf(names);
  if (region !== null) names.foci.push(region);
  const readings = new Map<string, NameReading>();
  return {
    of(name: string, blockIndex = -1): Referent {
      let reading = readings.get(name);
      if (reading === undefined) {
        const uses = names.usesOf(name);
        reading = read(uses.length > 0 ? uses : [names.untagged(name, blockIndex)], names, region);
        readings.set(name, reading);
      }
      return reading.byBlock.get(blockIndex) ?? reading.referent;
    },
  };
}

function read(uses: readonly Occurrence[], names: PageNames, region: Lineage | null): NameReading {
  // A history section tells where a place used to belong.
  const present = uses.filter(({ blockIndex }) => !names.layout?.inHistory[blockIndex]);
  const telling = present.length > 0 ? present : uses;
  const stated = names.statedDivision(telling);
  const reading: NameReading = { referent: referentOf(telling, stated, names, region), byBlock: new Map() };
  if (uses.length === 1) return reading;
  for (const use of uses) {
    const here = use.container === null && use.placedIn === null ? null : names.statedDivision([use]);
    // "甘肃的莫高窟" says less than the page's "莫高窟位于敦煌市", and nothing against it.
    const saysMore = here !== null && (stated === null || !liesIn(stated, here[0]));
    if ((use.confirmed || saysMore) && !reading.byBlock.has(use.blockIndex)) {
      reading.byBlock.set(use.blockIndex, referentOf([use], here, names, region));
    }
  }
  return reading;
}

function referentOf(
  uses: readonly Occurrence[],
  stated: Lineage | null,
  names: PageNames,
  region: Lineage | null,
): Referent {
  const chainEnd = uses[0].options.length === 0 ? names.chainEndIn(uses[0].mention.name) : null;
  const everyUse = names.usesOf(uses[0].mention.name).slice(0, MAX_USES_READ);
  const likely = likelyMeanings(chainEnd ?? pooled(uses, stated), names).filter(
    (meaning) =>
      !isNamedAfter(meaning, everyUse, stated) && !(meaning.fit === 'short' && isCalledRiver(everyUse, names)),
  );
  if (likely.length === 0) {
    return { placeId: null, parentId: parentOfNew(uses, stated, names, region)?.[0].id ?? null, ambiguousIds: [] };
  }
  if (likely.length === 1) {
    const { place, lineage } = likely[0];
    return { placeId: place.id, parentId: divisionsOf(lineage.slice(1))?.[0].id ?? null, ambiguousIds: [] };
  }
  const shared = likely[0].lineage.slice(1).find((place) => likely.every(({ lineage }) => liesIn(lineage, place)));
  return { placeId: null, parentId: shared?.id ?? null, ambiguousIds: likely.map(({ place }) => place.id) };
}

/** 九寨沟位于九寨沟县 and 西湖位于杭州 speak of the valley and the lake, not of the divisions named after them. */
function isNamedAfter({ place }: Meaning, uses: readonly Occurrence[], stated: Lineage | null): boolean {
  if (rankOf(place) !== COUNTY || !uses.some(({ placedIn }) => placedIn !== null)) return false;
  const { name, type } = uses[0].mention;
  if (stated !== null && liesIn(stated, place)) return isNatural(placeTypeOf(name));
  const holdsDivisions = uses.some(({ contained }) => contained?.confirmed);
  return isNatural(type) && place.name.endsWith('区') && !holdsDivisions;
}

const AS_RIVER =
  /^(?:[又古旧俗][称名][^。]{1,30}?)?,?(?:发源于|源出|[是为][^,。]{0,16}(?:大河|河流|支流)(?:之一)?[,。])/;
const MAX_DEFINITION_LENGTH = 60;

/** 怒江发源于… speaks of the river, not of the prefecture. */
function isCalledRiver(uses: readonly Occurrence[], { blocks }: PageNames): boolean {
  return (
    uses.length > 0 &&
    placeTypeOf(uses[0].mention.name) === 'water' &&
    uses.some(({ blockIndex, mention: { end } }) =>
      AS_RIVER.test(blocks[blockIndex].folded.slice(end, end + MAX_DEFINITION_LENGTH)),
    )
  );
}

/** A page means one place by a name, so a chain around any use of it speaks for them all. */
function pooled(uses: readonly Occurrence[], stated: Lineage | null): Occurrence {
  const confirmed = uses.filter((use) => use.confirmed);
  const offered = (confirmed.length > 0 ? confirmed : uses).flatMap((use) => use.options);
  const options = [...new Map(offered.map((option) => [option.place.id, option])).values()];
  const all = { ...uses[0], options, confirmed: confirmed.length > 0 };
  if (stated === null || all.confirmed || sureMeaning(all) !== null) return all;
  const there = options.filter((option) => mayLieIn(option, stated));
  if (there.length === 0 && options.some(({ place }) => rankOf(place) <= COUNTY)) return all;
  return { ...all, options: there, confirmed: there.every(({ fit }) => fit === 'full') };
}

/** The gazetteer may know a small place's division less exactly than the page does. */
function mayLieIn(meaning: Meaning, stated: Lineage): boolean {
  if (liesIn(meaning.lineage, stated[0])) return true;
  const around = divisionsAround(meaning);
  return meaning.place.level === null && (around === null || liesIn(stated, around[0]));
}

function parentOfNew(
  uses: readonly Occurrence[],
  stated: Lineage | null,
  names: PageNames,
  region: Lineage | null,
): Lineage | null {
  if (liesInNoDivision(uses[0].mention.name)) return null;
  const inName = names.divisionInName(uses[0]);
  const implied = stated ?? (uses[0] === names.subject ? region : null);
  if (inName !== null) return implied === null ? inName : (finestOf([implied, inName]) ?? stated ?? inName);
  if (implied !== null || uses.some(({ container, placedIn }) => (placedIn ?? container?.options[0]) != null))
    return implied;
  return region && localDivision(uses, region, names);
}
