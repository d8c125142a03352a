import { ToposcoutError } from '../../domain/errors.js';
import { DIVISION_LEVELS } from '../../domain/place.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { nameKey } from '../../text/fold.js';
import { bandOf } from '../bands.js';
import { endsLike } from '../division-code.js';
import { type PlaceRecord, readRecord } from '../records.js';
import { shortNameOf } from '../short-name.js';
import type { Draft } from './draft.js';
import { SAME_POINT_METRES } from './draft-location.js';
import type { KnownPlace, KnownPlaces } from './known-places.js';
import { areCompatibleNames, type Placing, REACH_METRES } from './parents.js';

/** With more namesakes than this, only those near the row or under its parent are looked at. */
const FEW = 8;
const FIRST_NAMESAKES = `SELECT place_id FROM place_names WHERE key = ? AND place_id <= ? LIMIT ${FEW + 1}`;
const SAME_SITE_METRES = 50;
const NEAR_METRES = 300;
const NEAR_DEGREES = 0.005;
const SAME_PARENT_METRES = 3_000;
/** Between a division's seat and another point that a file may give for it, as a share of its level's reach. */
const DIVISION_SHARE = 0.15;

export interface Match {
  place: KnownPlace;
  /** An id ties the row to the place, so another name is a renaming. */
  byId: boolean;
  /** An earlier row of the file already stood for the place. */
  isRepeat: boolean;
}

/** Finds the place that a row stands for: by id, then by code, then by name with parent or position. */
export class Matcher {
  /** Where one parent has many namesakes, the last of them that a row stood for. */
  private readonly lastInCrowd = new Map<string, number>();

  constructor(
    private readonly known: KnownPlaces,
    private readonly source: string,
  ) {}

  match(draft: Draft, placing: Placing): Match | null {
    return this.byId(draft, placing) ?? this.byCode(draft, placing) ?? this.byName(draft, placing);
  }

  private byId(draft: Draft, placing: Placing): Match | null {
    for (const [scheme, value] of Object.entries(draft.externalIds)) {
      // A seat's GeoNames id is shared by the divisions that it is the seat of.
      if (scheme !== 'user' && draft.exported !== null) continue;
      const holders = this.known.withExternalId(scheme, value);
      const earlier = holders.find(({ id }) => this.known.isClaimed(id));
      if (earlier !== undefined && this.hasName(earlier, draft.name)) {
        // After a merge, the ids of both halves lead to one place.
        if (this.repeats(draft, placing, earlier) || this.hasAbsorbed(earlier))
          return { place: earlier, byId: true, isRepeat: true };
      }
      if (earlier !== undefined && scheme === 'user' && draft.exported === null) {
        throw new ToposcoutError('invalid', `its id ${value} is also that of ${earlier.name}, earlier in the file`);
      }
      const free = holders.filter(({ id }) => !this.known.isClaimed(id));
      const place =
        free.find((holder) => this.confirms(draft, placing, holder, true)) ??
        (scheme === 'user' ? undefined : free.at(-1));
      if (place !== undefined) return { place, byId: true, isRepeat: false };
    }
    const place = draft.exported && this.known.get(draft.exported.placeId);
    const fits = place && !this.known.isClaimed(place.id) && this.confirms(draft, placing, place, false);
    return fits ? { place, byId: true, isRepeat: false } : null;
  }

  /** Another file or gazetteer counts from 1 too, so an id needs a second sign. */
  private confirms(draft: Draft, { parentId }: Placing, place: KnownPlace, isUserId: boolean): boolean {
    const metres = metresBetween(draft, place);
    if (this.hasName(place, draft.name)) {
      if (parentId !== null && parentId === place.parentId) return true;
      if (metres !== null && metres <= SAME_PARENT_METRES) return true;
      return (
        (isUserId || metres === null) && (this.parentsAgree(parentId, place.parentId) || this.isFromThisSource(place))
      );
    }
    if (metres !== null) return metres <= (isUserId ? SAME_SITE_METRES : SAME_POINT_METRES);
    if (parentId !== place.parentId) return false;
    return isUserId ? this.isFromThisSource(place) : draft.exported?.details?.names?.[0].name === place.name;
  }

  private byCode(draft: Draft, placing: Placing): Match | null {
    if (placing.code === null) return null;
    const holders = this.known.divisionsCoded(placing.code);
    const fitting = holders.filter(
      (holder) => areCompatibleNames(holder.name, draft.name) || this.hasName(holder, draft.name),
    );
    const free = fitting.filter(({ id }) => !this.known.isClaimed(id));
    const place = free.find(({ name }) => name === draft.name) ?? free[0];
    if (place !== undefined) return { place, byId: false, isRepeat: false };
    const earlier = fitting.find((holder) => this.repeats(draft, placing, holder));
    return earlier === undefined ? null : { place: earlier, byId: false, isRepeat: true };
  }

  private byName(draft: Draft, placing: Placing): Match | null {
    const key = nameKey(draft.name);
    // The places that this import created matter only to a row that may repeat another.
    const lastId = this.known.markSeen(key, placing.parentId) ? Number.MAX_SAFE_INTEGER : this.known.lastOldId;
    const namesakes = this.namesakes(key, draft, placing, lastId);
    const earlier = namesakes.find((place) => this.known.isClaimed(place.id) && this.repeats(draft, placing, place));
    const short = shortNameOf(key);
    const levels =
      short === null
        ? []
        : DIVISION_LEVELS.filter((level) =>
            placing.level ? level === placing.level : level !== 'village' && endsLike(key, level),
          );
    const restyled =
      levels.length === 0
        ? []
        : this.namesakes(short as string, draft, placing, this.known.lastOldId, true).filter(
            ({ level }) => level !== null && levels.includes(level),
          );
    for (const places of [namesakes, restyled]) {
      const offers = places
        .filter(({ id }) => !this.known.isClaimed(id))
        .map((place) => ({ place, cost: this.costOf(draft, placing, place, places.length) }))
        .filter(({ place, cost }) => Number.isFinite(cost) && !this.hasOtherId(draft, place))
        .sort((a, b) => a.cost - b.cost);
      const [best, second] = offers;
      const isExact = best !== undefined && best.cost <= SAME_POINT_METRES;
      if (earlier !== undefined && !(isExact && this.repeats(draft, placing, best.place))) break;
      if (best === undefined || (!isExact && second?.cost === best.cost)) continue;
      const crowd = `${placing.parentId} ${draft.name}`;
      if (this.lastInCrowd.has(crowd)) this.lastInCrowd.set(crowd, best.place.id);
      return { place: best.place, byId: false, isRepeat: false };
    }
    return earlier === undefined ? null : { place: earlier, byId: false, isRepeat: true };
  }

  /** Roughly the metres between row and place; infinite if they cannot be one. */
  private costOf(draft: Draft, { parentId, level, code }: Placing, place: KnownPlace, rivals: number): number {
    if (level !== null && place.level !== null && level !== place.level) return Number.POSITIVE_INFINITY;
    const metres = metresBetween(draft, place);
    if (metres !== null && metres <= SAME_SITE_METRES) return metres;
    if (level === 'township' && place.level === level) {
      // When a county is renamed or merged, its townships stay where they are and keep the end of their codes.
      const isRecoded =
        code !== null && code.slice(0, 4) === place.code?.slice(0, 4) && code.slice(6) === place.code.slice(6);
      if (metres === null ? isRecoded : metres <= SAME_PARENT_METRES) return metres ?? SAME_PARENT_METRES;
    }
    if (!this.parentsAgree(parentId, place.parentId)) return Number.POSITIVE_INFINITY;
    const hasSameParent = parentId === place.parentId;
    const within = (distance: number, limit: number): number =>
      distance <= limit ? distance : Number.POSITIVE_INFINITY;
    // A hamlet or a station called 七里 is not the township.
    const isDivision =
      place.level !== null &&
      (level !== null || shortNameOf(nameKey(draft.name)) !== null || draft.name === place.name);
    if (isDivision) {
      if (hasSameParent && parentId !== null) return metres ?? 0;
      const seat = this.known.lineOf(place.id).find(({ point }) => point !== null);
      if (draft.location === null || !seat?.point)
        return parentId !== null || rivals === 1 ? REACH_METRES.province : Number.POSITIVE_INFINITY;
      const share = draft.location.geometry === null ? DIVISION_SHARE : 4 * DIVISION_SHARE;
      return within(distanceMetres(draft.location, seat.point), share * REACH_METRES[seat.level ?? 'village']);
    }
    if (metres !== null) {
      const limit = hasSameParent && parentId !== null ? SAME_PARENT_METRES : NEAR_METRES;
      return within(metres, Math.max(limit, place.level === null ? 2 * place.radiusMetres : 0));
    }
    if (place.level !== null) return Number.POSITIVE_INFINITY;
    if (hasSameParent) return (draft.location === null) === (place.point === null) ? 0 : SAME_PARENT_METRES;
    return parentId !== null && place.parentId !== null ? 2 * SAME_PARENT_METRES : Number.POSITIVE_INFINITY;
  }

  private namesakes(
    key: string,
    draft: Draft,
    { parentId }: Placing,
    lastId: number,
    divisionsOnly = false,
  ): KnownPlace[] {
    const { db } = this.known;
    const ids = (sql: string, ...values: unknown[]): number[] =>
      db
        .sql<number>(sql)
        .pluck()
        .all(...values);
    const all = ids(FIRST_NAMESAKES, key, lastId);
    if (all.length <= FEW) return distinct(this.known.getAll(all));
    const named = 'EXISTS (SELECT 1 FROM place_names WHERE place_id = id AND +key = ?)';
    const found = ids(`SELECT id FROM places WHERE parent_id = ? AND level IS NOT NULL AND ${named}`, parentId, key);
    if (!divisionsOnly) {
      const crowd = `${parentId} ${draft.name}`;
      const siblings = ids(
        `SELECT id FROM places WHERE parent_id IS ? AND name = ? AND id > ? LIMIT ${FEW}`,
        parentId,
        draft.name,
        this.lastInCrowd.get(crowd) ?? 0,
      );
      if (siblings.length === FEW && draft.location === null && !this.lastInCrowd.has(crowd))
        this.lastInCrowd.set(crowd, 0);
      if (siblings.length < FEW || draft.location === null) found.push(...siblings);
    }
    if (draft.location !== null) {
      const { lon, lat } = draft.location;
      const near = `SELECT id FROM places WHERE band IN (?, ?) AND lon BETWEEN ? AND ? AND lat BETWEEN ? AND ? AND ${named} LIMIT 200`;
      const [south, north] = [lat - NEAR_DEGREES, lat + NEAR_DEGREES];
      found.push(...ids(near, bandOf(south), bandOf(north), lon - NEAR_DEGREES, lon + NEAR_DEGREES, south, north, key));
    }
    return distinct(this.known.getAll(found));
  }

  /** Whether the row says nothing that sets it apart from the place. */
  private repeats(draft: Draft, { parentId, code }: Placing, place: KnownPlace): boolean {
    if (parentId !== place.parentId || (metresBetween(draft, place) ?? 0) > SAME_POINT_METRES) return false;
    const record = readRecord(this.known.db, place.id) as PlaceRecord;
    const differs = ([header, text]: [string, string]): boolean =>
      !draft.looseHeaders.includes(header) && text !== '' && text !== record.columns[header];
    return (
      (draft.location === null || place.point !== null) &&
      (code === null || code === record.code) &&
      !Object.entries(draft.columns).some(differs) &&
      Object.entries(draft.externalIds).every(([scheme, value]) => this.idOf(place, scheme) === value) &&
      (draft.exported === null || !this.known.isClaimed(place.id))
    );
  }

  /** Ids tell namesakes apart, except at one site in two files, each with its own numbering. */
  private hasOtherId(draft: Draft, place: KnownPlace): boolean {
    const differs = ([scheme, value]: [string, string]): boolean => (this.idOf(place, scheme) ?? value) !== value;
    if (place.level !== null || !Object.entries(draft.externalIds).some(differs)) return false;
    return (metresBetween(draft, place) ?? Number.POSITIVE_INFINITY) > SAME_SITE_METRES || this.isFromThisSource(place);
  }

  private parentsAgree(a: number | null, b: number | null): boolean {
    return a === null || b === null || this.known.isWithin(a, b) || this.known.isWithin(b, a);
  }

  private hasName({ id }: KnownPlace, name: string): boolean {
    return (
      this.known.db.sql('SELECT 1 FROM place_names WHERE place_id = ? AND +key = ?').get(id, nameKey(name)) !==
      undefined
    );
  }

  private idOf({ id }: KnownPlace, scheme: string): string | undefined {
    return this.known.db
      .sql<string>('SELECT value FROM external_ids WHERE place_id = ? AND scheme = ?')
      .pluck()
      .get(id, scheme);
  }

  private hasAbsorbed({ id }: KnownPlace): boolean {
    return this.known.db.sql('SELECT 1 FROM places WHERE merged_into = ?').get(id) !== undefined;
  }

  private isFromThisSource({ id }: KnownPlace): boolean {
    const sql = 'SELECT 1 FROM places JOIN batches ON batches.id = created_by WHERE places.id = ? AND source = ?';
    return this.known.db.sql(sql).get(id, this.source) !== undefined;
  }
}

function metresBetween({ location }: Draft, { point }: KnownPlace): number | null {
  return location === null || point === null ? null : distanceMetres(location, point);
}

function distinct(places: KnownPlace[]): KnownPlace[] {
  return places.length < 2 ? places : [...new Map(places.map((place) => [place.id, place])).values()];
}
