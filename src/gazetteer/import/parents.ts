import { levelOfCode, parentCodesOf, parseDivisionCode } from '../../domain/division-code.js';
import type { Wgs84Point } from '../../domain/location.js';
import { DIVISION_LEVELS, type DivisionLevel } from '../../domain/place.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { foldText, nameKey } from '../../text/fold.js';
import { endsLike } from '../division-level.js';
import { idsCalled, isLatin } from '../name-search.js';
import { pinyinOf } from '../pinyin.js';
import { shortNameOf } from '../short-name.js';
import type { Draft } from './draft.js';
import type { KnownPlace, KnownPlaces } from './known-places.js';

const MAX_CACHE_ENTRIES = 100_000;
/** No place lies farther than this from the seat of a division that holds it. */
export const REACH_METRES: Readonly<Record<DivisionLevel, number>> = {
  province: 2_000_000,
  prefecture: 900_000,
  county: 500_000,
  township: 200_000,
  village: 100_000,
};

/** Where a row belongs. */
export interface Placing {
  /** The row's own level and code, if it is a division. */
  level: DivisionLevel | null;
  code: string | null;
  parentId: number | null;
  /** The name, code or id of a parent that is not known (yet). `parentId` is then the nearest that is. */
  missing: string | null;
  /** Nothing is amiss if `missing` never turns up: many codes have no row at the level above. */
  isOptional?: boolean;
}

interface Found {
  places: KnownPlace[];
  missing: string | null;
  isOptional?: boolean;
}

/** Whether two names under one code are one division's: 七里乡 and 七里镇, 宋门乡 and 东宋门乡, 次丘镇 and 次邱镇. */
export function areCompatibleNames(a: string, b: string): boolean {
  const stem = (name: string): string => shortNameOf(name) ?? name.replace(/(?<=.)(街道办事处|街道|[县区市镇乡])$/, '');
  const [first, second] = [nameKey(a), nameKey(b)];
  const [shorter, longer] = [stem(first), stem(second)].sort((x, y) => x.length - y.length);
  return longer.includes(shorter) || pinyinOf(shorter) === pinyinOf(longer);
}

export class ParentFinder {
  private readonly found = new Map<string, Found>();
  private readonly foundByCode = new Map<string, Found>();

  constructor(
    private readonly known: KnownPlaces,
    private readonly withinId: number | null,
  ) {}

  /** Call when places that were missing may have been created. */
  forget(): void {
    this.found.clear();
    this.foundByCode.clear();
  }

  place(draft: Draft): Placing {
    const level = this.ownLevel(draft);
    const code = level === null || draft.code === null || levelOfCode(draft.code) !== level ? null : draft.code;
    const point = draft.location;
    const named =
      draft.parents.length === 0 || level === 'province' ? null : this.choose(this.byText(draft.parents), point);
    const containerCode = draft.code === null ? undefined : code === null ? draft.code : parentCodesOf(code)[0];
    if (containerCode === undefined || (draft.exported !== null && code === null)) {
      return { level, code, ...(named ?? { parentId: this.withinId, missing: null }) };
    }
    const coded = this.choose(this.coded(containerCode), point);
    if (named === null) return { level, code, ...coded, isOptional: code !== null };
    // Both a code and names: the names decide, unless the code leads deeper.
    const isDeeper = named.parentId === null || this.known.isWithin(coded.parentId, named.parentId);
    return { level, code, ...named, parentId: isDeeper ? (coded.parentId ?? named.parentId) : named.parentId };
  }

  /** Call when a row has stood for the division of this code, which may not be the one that was thought. */
  forgetCode(code: string): void {
    this.foundByCode.delete(code);
  }

  /** The one place that a chain of names means, if there is one. */
  idOfChain(chain: readonly string[]): number | null {
    const { places, missing } = this.byChain(chain);
    return missing === null && places.length === 1 ? places[0].id : null;
  }

  /** A code beside a hotel's name is its county's; 省级 beside a temple's name is a grade of protection. */
  private ownLevel({ name, level, code, exported }: Draft): DivisionLevel | null {
    if (exported !== null || (level === null && code === null)) return level;
    const folded = foldText(name);
    if (code === null) return level !== null && endsLike(folded, level) ? level : null;
    const coded = levelOfCode(code);
    if (level !== null && level !== coded && endsLike(folded, level)) return level;
    if (level === coded && DIVISION_LEVELS.indexOf(coded) > 2) return coded;
    const { places, missing } = this.coded(code);
    const holder = missing === null ? places[0] : undefined;
    const stem = shortNameOf(folded) ?? folded;
    if (holder?.name.startsWith(stem) && (holder.name === name || shortNameOf(holder.name) === stem)) return coded;
    const isOther = (other: KnownPlace): boolean => (shortNameOf(other.name) ?? other.name) !== stem;
    // A village with another village's code is a hamlet of it.
    const isTaken = coded === 'village' && this.known.divisionsCoded(code).some(isOther);
    return endsLike(folded, coded) && !isTaken ? coded : null;
  }

  private byText(parents: readonly string[]): Found {
    return this.cached(parents.join('\n'), () => {
      if (parents.length > 1) return this.byChain(parents);
      const [text] = parents;
      const withId = this.known.withExternalId('user', text);
      const own = withId.filter(({ id }) => this.known.isClaimed(id));
      if (own.length > 0) return { places: own, missing: null };
      const code = text.length < 6 ? null : parseDivisionCode(text);
      if (code !== null) return this.byCode(code);
      // The id may be another file's, so this file's own row is waited for.
      return withId.length > 0 ? { places: withId, missing: text, isOptional: true } : this.byChain(parents);
    });
  }

  /** A code that is not known yet is not remembered, as a row of the file may be about to bring it. */
  private coded(code: string): Found {
    const cached = this.foundByCode.get(code);
    if (cached !== undefined) return cached;
    const found = this.byCode(code);
    if (found.missing === null && this.foundByCode.size <= MAX_CACHE_ENTRIES) this.foundByCode.set(code, found);
    return found;
  }

  private byCode(code: string): Found {
    const [holder] = this.known.divisionsCoded(code);
    if (holder !== undefined) return { places: [holder], missing: null };
    const [above] = parentCodesOf(code);
    // The rows that only group a municipality's districts, or a province's own counties, are not stored.
    const isOptional = /^((11|12|31|50)0[12]|\d\d90)0{8}$/.test(code);
    return { places: above === undefined ? [] : this.coded(above).places, missing: code, isOptional };
  }

  private byChain(chain: readonly string[]): Found {
    let places: KnownPlace[] = [];
    for (const unit of chain) {
      const isInside = (id: number): boolean =>
        places.length === 0 || places.some((outer) => this.known.isWithin(id, outer.id));
      this.known.lateIndexes.name.restore();
      if (isLatin(unit)) this.known.lateIndexes.pinyin.restore();
      let matches = idsCalled(this.known.db, nameKey(unit)).filter(({ id }) => isInside(id));
      const prefer = (test: (match: (typeof matches)[number]) => boolean): void => {
        if (matches.some(test)) matches = matches.filter(test);
      };
      prefer(({ id }) => this.withinId !== null && this.known.isWithin(id, this.withinId));
      prefer(({ id }) => !places.some((outer) => outer.id === id));
      prefer(({ matchedAs }) => matchedAs === 'main');
      prefer(({ id }) => places.some((outer) => outer.id === this.known.lineOf(id)[1]?.id));
      if (matches.length === 0) return { places, missing: unit };
      places = this.known.getAll(matches.map(({ id }) => id));
    }
    return { places, missing: null };
  }

  /** Of namesakes, the nearest to the row's point; without one, the largest division, if there is only one such. */
  private choose({ places, missing, isOptional }: Found, point: Wgs84Point | null): Omit<Placing, 'level' | 'code'> {
    if (places.length < 2) return { parentId: places[0]?.id ?? this.withinId, missing, isOptional };
    let best = places.filter(({ level }) => level === places[0].level);
    if (point !== null) {
      const distances = best.map(({ id }) => {
        const seat = this.known.lineOf(id).find((place) => place.point !== null)?.point;
        return seat ? distanceMetres(seat, point) : Number.POSITIVE_INFINITY;
      });
      const least = distances.reduce((a, b) => Math.min(a, b));
      if (least <= REACH_METRES[best[0].level ?? 'village']) best = best.filter((_, at) => distances[at] === least);
    }
    if (best.length === 1) return { parentId: best[0].id, missing, isOptional };
    const shared = this.known
      .lineOf(best[0].id)
      .find((outer) => best.every(({ id }) => this.known.isWithin(id, outer.id)));
    return { parentId: shared?.id ?? this.withinId, missing: missing ?? best[0].name };
  }

  private cached(key: string, find: () => Found): Found {
    let found = this.found.get(key);
    if (found === undefined) {
      if (this.found.size > MAX_CACHE_ENTRIES) this.found.clear();
      found = find();
      this.found.set(key, found);
    }
    return found;
  }
}
