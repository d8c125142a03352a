import type { Location, Wgs84Point } from '../../domain/location.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { foldText } from '../../text/fold.js';
import { pinyinOf } from '../pinyin.js';
import { shortNameOf } from '../short-name.js';
import type { StarterDivision } from './divisions.js';
import type { Town } from './geonames.js';

const SEAT_RADIUS_METRES = 3_000;
const TOWNSHIP_RADIUS_METRES = 1_500;
const ROUGH_RADIUS_METRES = 15_000;
/** How far a township may lie from its county's middle: so many times the usual distance, and at least so far. */
const REACH_IN_SPREADS = 3;
const MIN_REACH_METRES = 35_000;
/** The reach of a county of which too little is known to tell its size. */
const UNKNOWN_REACH_METRES = 70_000;

interface Namesake {
  town: Town;
  /** 2 for the full name, 1 for the short name, 0 for the short name's pinyin. */
  strength: number;
}

interface Extent {
  middle: Wgs84Point;
  spreadMetres: number | null;
}

/** Gives each division the point of its seat, where a town of its name lies in its prefecture and near its siblings. */
export function attachPoints(divisions: readonly StarterDivision[], towns: readonly Town[]): void {
  const namesakesOf = indexTowns(divisions, towns);
  const at = (level: string): StarterDivision[] => divisions.filter((division) => division.level === level);
  const namesakes = new Map(at('township').map((township) => [township, namesakesOf(township)]));
  const claims = new Map<Town, number>();
  for (const { town } of [...namesakes.values()].flat()) claims.set(town, (claims.get(town) ?? 0) + 1);

  const offers: { township: StarterDivision; town: Town; cost: number }[] = [];
  for (const county of new Set(at('township').flatMap(({ parent }) => parent ?? []))) {
    // Townships whose name leaves no doubt show where the county lies; that decides the rest.
    const sure = county.children.flatMap((township) => {
      const found = namesakes.get(township) ?? [];
      return found.length === 1 && claims.get(found[0].town) === 1 ? found : [];
    });
    const around = extentOf(sure.map(({ town }) => town));
    const seat = seatOf(namesakesOf(county), sure.length < 3 ? null : around);
    const extent = sure.length < 3 && seat ? { middle: seat, spreadMetres: null } : around;
    if (seat !== undefined) place(county, seat, SEAT_RADIUS_METRES);
    // One loose match with a small town would vouch for itself, wherever in the prefecture it lay.
    const isUnconfirmed = seat === undefined && sure.length === 1 && sure[0].strength < 2 && sure[0].town.rank > 3;
    if (extent === null || isUnconfirmed) continue;
    for (const township of county.children) {
      for (const { town, strength } of namesakes.get(township) ?? []) {
        const share = distanceMetres(extent.middle, town) / reachOf(extent);
        if (share <= 1) offers.push({ township, town, cost: share - strength / 4 });
      }
    }
  }
  const seatRanks = new Map<StarterDivision, number>();
  const taken = new Set<Town>();
  for (const { township, town } of offers.sort((a, b) => a.cost - b.cost)) {
    if (township.location !== null || taken.has(town)) continue;
    place(township, town, TOWNSHIP_RADIUS_METRES);
    seatRanks.set(township, town.rank);
    taken.add(town);
  }

  for (const county of at('county')) {
    const seat = county.children.length === 0 ? seatOf(namesakesOf(county), null) : undefined;
    if (seat !== undefined) place(county, seat, SEAT_RADIUS_METRES);
    county.location ??= locationFromTownships(county, seatRanks);
  }
  const capitals = towns.filter(({ rank }) => rank <= 2);
  for (const prefecture of at('prefecture')) {
    // The town that an autonomous prefecture is named after is seldom its seat.
    const namesake = prefecture.name.endsWith('市') ? seatOf(namesakesOf(prefecture), null) : undefined;
    const seat = namesake ?? capitals.find((town) => town.prefecture === prefecture.code.slice(0, 4));
    if (seat !== undefined) place(prefecture, seat, SEAT_RADIUS_METRES);
    prefecture.location ??= likelySeatOf(prefecture, towns);
  }
  for (const province of at('province')) {
    const capital = capitals.find((town) => town.rank === 1 && town.province === province.code.slice(0, 2));
    if (capital !== undefined) place(province, capital, SEAT_RADIUS_METRES);
  }
}

/** Finds the towns of a division's name in its prefecture, or in its province where GeoNames gives no prefecture. */
function indexTowns(
  divisions: readonly StarterDivision[],
  towns: readonly Town[],
): (of: StarterDivision) => Namesake[] {
  const prefectures = new Set(divisions.map(({ code }) => code.slice(0, 4)));
  const byName = new Map<string, Town[]>();
  for (const town of towns) {
    for (const name of new Set([...town.chineseNames, ...town.latinNames])) {
      const key = town.province + name;
      if (byName.get(key)?.push(town) === undefined) byName.set(key, [town]);
    }
  }
  return ({ code, name, level, parent }) => {
    const full = foldText(name);
    const short = shortNameOf(full) ?? full;
    // 岳阳市 and its 岳阳县 have a seat each.
    const isTwinSeat = ({ chineseNames, rank }: Town): boolean => {
      if (chineseNames.includes(full)) return false;
      if (level === 'prefecture') return rank > 2 && chineseNames.includes(`${short}县`);
      return full === `${short}县` && parent?.name === `${short}市` && chineseNames.includes(parent.name);
    };
    const found: Namesake[] = [];
    const seek = (form: string, strength: number, fits: (town: Town) => boolean = () => true): void => {
      for (const town of byName.get(code.slice(0, 2) + form) ?? []) {
        const isElsewhere = prefectures.has(town.prefecture) && !code.startsWith(town.prefecture);
        if (!isElsewhere && fits(town) && !found.some((known) => known.town === town)) found.push({ town, strength });
      }
    };
    seek(full, 2);
    if (level === 'township') {
      for (const ending of ['', '镇', '乡', '街道']) seek(short + ending, 1);
      // A town with another Chinese name only sounds the same.
      seek(pinyinOf(short), 0, (town) => town.chineseNames.length === 0);
    } else {
      const isSeat = (town: Town): boolean =>
        town.rank !== 4 && (level === 'county' || town.rank < 4) && !isTwinSeat(town);
      seek(pinyinOf(full), 2, isSeat);
      for (const ending of ['', '县', '市', '区']) seek(short + ending, 1, isSeat);
      for (const ending of ['', 'xian']) seek(pinyinOf(short) + ending, 0, isSeat);
    }
    return found;
  };
}

function seatOf(namesakes: Namesake[], extent: Extent | null): Town | undefined {
  const merit = ({ town, strength }: Namesake): number => strength + (town.rank <= 3 ? 3 : 0) - town.rank / 10;
  return namesakes
    .filter(({ town }) => extent === null || distanceMetres(extent.middle, town) <= 1.5 * reachOf(extent))
    .sort((a, b) => merit(b) - merit(a))[0]?.town;
}

/** Where GeoNames marks no seat. A city's is mostly in its first district; any other, in the largest town. */
function likelySeatOf({ code, name, children }: StarterDivision, towns: readonly Town[]): Location | null {
  if (name.endsWith('市') && children[0]?.location) return roughly(children[0].location);
  const [largest] = towns
    .filter(({ prefecture, population }) => population > 0 && prefecture === code.slice(0, 4))
    .sort((a, b) => b.population - a.population);
  const seats = children.flatMap(({ location }) => location ?? []);
  const guess = largest === undefined ? (seats[0] ?? null) : locationOf(largest, SEAT_RADIUS_METRES);
  // Any county may hold the seat.
  return roughly(guess, extentOf(seats)?.spreadMetres ?? UNKNOWN_REACH_METRES);
}

/** The township that GeoNames marks as a county seat; else the first 街道, which is in town; else their middle. */
function locationFromTownships(county: StarterDivision, ranks: Map<StarterDivision, number>): Location | null {
  const located = county.children.filter(({ location }) => location !== null);
  const seat = located.find((township) => (ranks.get(township) as number) <= 3);
  if (seat?.location) return { ...seat.location, radiusMetres: SEAT_RADIUS_METRES };
  const inTown = located.find(({ name }, index) => /街道$|^城关/.test(name) || located[index] === county.children[0]);
  if (inTown !== undefined) return roughly(inTown.location);
  const extent = extentOf(located.flatMap(({ location }) => location ?? []));
  if (extent === null) return null;
  return roughly({ ...(located[0].location as Location), ...extent.middle }, extent.spreadMetres ?? 0);
}

/** By medians, so that a wrong namesake does not move it. */
function extentOf(points: readonly Wgs84Point[]): Extent | null {
  if (points.length === 0) return null;
  const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
  const middle = { lon: median(points.map(({ lon }) => lon)), lat: median(points.map(({ lat }) => lat)) };
  const spreadMetres = points.length < 4 ? null : median(points.map((point) => distanceMetres(middle, point)));
  return { middle, spreadMetres };
}

function reachOf({ spreadMetres }: Extent): number {
  return spreadMetres === null ? UNKNOWN_REACH_METRES : Math.max(MIN_REACH_METRES, REACH_IN_SPREADS * spreadMetres);
}

function roughly(location: Location | null, spreadMetres = 0): Location | null {
  const radiusMetres = Math.round(Math.max(ROUGH_RADIUS_METRES, spreadMetres));
  return location && { ...location, radiusMetres, method: 'estimated', trust: 'estimate' };
}

function place(division: StarterDivision, town: Town, radiusMetres: number): void {
  division.geonameId = town.geonameId;
  division.location = locationOf(town, radiusMetres);
}

function locationOf({ lon, lat }: Town, radiusMetres: number): Location {
  return {
    lon,
    lat,
    radiusMetres,
    method: 'given',
    trust: 'starter',
    source: 'GeoNames',
    licence: 'CC BY 4.0',
    written: null,
    geometry: null,
  };
}
