import { ToposcoutError } from '../../domain/errors.js';
import { DIVISION_LEVELS } from '../../domain/place.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { nameKey } from '../../text/fold.js';
import { endsLike } from '../division-level.js';
import { type PlaceRecord, readRecord } from '../records.js';
import { shortNameOf } from '../short-name.js';
import type { Draft } from './draft.js';
import { SAME_POINT_METRES } from './draft-location.js';
import type { KnownPlace, KnownPlaces } from './known-places.js';
import type { Namesakes } from './namesakes.js';
import { areCompatibleNames, type Placing, REACH_METRES } from './parents.js';

const ABOVE_VILLAGE = DIVISION_LEVELS.slice(0, -1);
const SAME_SITE_METRES = 50;
const NEAR_METRES = 300;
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
  constructor(
    private readonly known: KnownPlaces,
    private readonly namesakes: Namesakes,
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
    const { key } = draft;
    const namesakes = this.namesakes.old(key, draft, placing.parentId);
    const created = this.namesakes.created(key, placing.parentId).filter((id) => this.hasName({ id }, draft.name));
    const earlier = [...namesakes, ...this.known.getAll(created)].find(
      (place) => this.known.isClaimed(place.id) && this.repeats(draft, placing, place),
    );
    const best =
      this.bestOf(namesakes, draft, placing) ??
      (earlier ? null : this.bestOf(this.restyled(draft, placing), draft, placing));
    if (earlier !== undefined && (best === null || !this.repeats(draft, placing, best))) {
      return { place: earlier, byId: false, isRepeat: true };
    }
    if (best !== null) this.namesakes.noteMatched(draft, placing.parentId, best.id);
    return best && { place: best, byId: false, isRepeat: false };
  }

  /** Divisions of the row's level with the same short name: 密云区 for 密云县. */
  private restyled(draft: Draft, { level, parentId }: Placing): KnownPlace[] {
    const { key } = draft;
    const levels = level === null ? ABOVE_VILLAGE.filter((each) => endsLike(key, each)) : [level];
    const short = levels.length === 0 ? null : shortNameOf(key);
    const places = short === null ? [] : this.namesakes.old(short, draft, parentId, true);
    return places.filter((place) => place.level !== null && levels.includes(place.level));
  }

  /** The nearest that no earlier row stood for. Null if two fit alike, unless both fit exactly. */
  private bestOf(places: KnownPlace[], draft: Draft, placing: Placing): KnownPlace | null {
    const [best, second] = places
      .filter(({ id }) => !this.known.isClaimed(id))
      .map((place) => ({ place, cost: this.costOf(draft, placing, place, places.length) }))
      .filter(({ place, cost }) => Number.isFinite(cost) && !this.hasOtherId(draft, place))
      .sort((a, b) => a.cost - b.cost);
    return best === undefined || (best.cost > SAME_POINT_METRES && second?.cost === best.cost) ? null : best.place;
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
      place.level !== null && (level !== null || shortNameOf(draft.key) !== null || draft.name === place.name);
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
      Object.entries(draft.externalIds).every(
        ([scheme, value]) => this.known.externalIdOf(place.id, scheme) === value,
      ) &&
      (draft.exported === null || !this.known.isClaimed(place.id))
    );
  }

  /** Ids tell namesakes apart, except at one site in two files, each with its own numbering. */
  private hasOtherId(draft: Draft, place: KnownPlace): boolean {
    const differs = ([scheme, value]: [string, string]): boolean =>
      (this.known.externalIdOf(place.id, scheme) ?? value) !== value;
    if (place.level !== null || !Object.entries(draft.externalIds).some(differs)) return false;
    return (metresBetween(draft, place) ?? Number.POSITIVE_INFINITY) > SAME_SITE_METRES || this.isFromThisSource(place);
  }

  private parentsAgree(a: number | null, b: number | null): boolean {
    return a === null || b === null || this.known.isWithin(a, b) || this.known.isWithin(b, a);
  }

  private hasName({ id }: { id: number }, name: string): boolean {
    return (
      this.known.db.sql('SELECT 1 FROM place_names WHERE place_id = ? AND +key = ?').get(id, nameKey(name)) !==
      undefined
    );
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
