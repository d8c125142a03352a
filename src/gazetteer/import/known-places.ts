import type { BulkDatabase } from '../../db/bulk-database.js';
import type { Wgs84Point } from '../../domain/location.js';
import type { DivisionLevel } from '../../domain/place.js';
import { MAX_DEPTH } from '../read-place.js';
import { CreatedIds } from './created-ids.js';
import { LateIndex } from './late-index.js';

const MAX_CACHE_ENTRIES = 100_000;
const MAX_HOLDERS = 100;
const KNOWN_PLACE =
  'SELECT merged_into, name, level, code, parent_id, lon, lat, radius_metres FROM places WHERE id = ?';

/** The little that matching needs of a place. */
export interface KnownPlace {
  id: number;
  name: string;
  level: DivisionLevel | null;
  code: string | null;
  parentId: number | null;
  point: Wgs84Point | null;
  radiusMetres: number;
}

/** The gazetteer as one import sees it, with the places that its rows have stood for so far. */
export class KnownPlaces {
  private claimed = new Uint8Array(1 << 16);
  private readonly containers = new Map<number, KnownPlace | null>();
  /** The file's codes that the gazetteer has under a newer one. */
  private readonly recoded = new Map<string, number>();
  private readonly createdByExternalId = new CreatedIds();
  private readonly oldWithExternalId: string;

  /** The greatest id from before the import. */
  readonly lastOldId: number;
  /** The same as a condition on `places`. */
  readonly isOld: string;
  readonly lateIndexes: Record<'name' | 'pinyin' | 'externalId' | 'parent' | 'position', LateIndex>;

  constructor(readonly db: BulkDatabase) {
    this.lastOldId = db.sql<number | null>('SELECT max(id) FROM places').pluck().get() ?? 0;
    this.isOld = `id <= ${this.lastOldId}`;
    const isOfOld = `place_id <= ${this.lastOldId}`;
    this.oldWithExternalId = `SELECT place_id FROM external_ids
      WHERE value = ? AND scheme = ? AND ${isOfOld} LIMIT ${MAX_HOLDERS}`;
    this.lateIndexes = {
      name: new LateIndex(db, 'place_names_by_key', isOfOld),
      externalId: new LateIndex(db, 'external_ids_by_value', isOfOld),
      pinyin: new LateIndex(db, 'place_names_by_pinyin'),
      parent: new LateIndex(db, 'places_by_parent', this.isOld),
      position: new LateIndex(db, 'places_by_position', this.isOld),
    };
  }

  /** Follows redirects. */
  get(id: number): KnownPlace | null {
    const select =
      id <= this.lastOldId ? this.db.sqlBesideHeld<never[]>(KNOWN_PLACE) : this.db.sql<never[]>(KNOWN_PLACE);
    const row = select.raw().get(id);
    if (row === undefined) return null;
    const [mergedInto, name, level, code, parentId, lon, lat, radiusMetres] = row;
    if (mergedInto !== null) return this.get(mergedInto);
    return {
      id,
      name,
      level,
      code,
      parentId,
      point: lon === null ? null : { lon, lat },
      radiusMetres: radiusMetres ?? 0,
    };
  }

  getAll(ids: readonly number[]): KnownPlace[] {
    return ids.flatMap((id) => this.get(id) ?? []);
  }

  /** The place and those that contain it, nearest first. */
  lineOf(id: number | null): KnownPlace[] {
    const line: KnownPlace[] = [];
    for (let next = id; next !== null && line.length < MAX_DEPTH; ) {
      if (this.containers.size > MAX_CACHE_ENTRIES) this.containers.clear();
      if (!this.containers.has(next)) this.containers.set(next, this.get(next));
      const place = this.containers.get(next);
      if (!place) break;
      line.push(place);
      next = place.parentId;
    }
    return line;
  }

  isWithin(id: number | null, outerId: number): boolean {
    return this.lineOf(id).some((place) => place.id === outerId);
  }

  /** Where a code has had several holders, the one that this file means by it comes first. */
  divisionsCoded(code: string): KnownPlace[] {
    const ids = this.db.sql<number>('SELECT id FROM places WHERE code = ? AND level IS NOT NULL LIMIT 8').pluck();
    const meant = this.recoded.get(code);
    return this.getAll(meant === undefined ? ids.all(code) : [meant]).sort(
      (a, b) => Number(this.isClaimed(b.id)) - Number(this.isClaimed(a.id)),
    );
  }

  withExternalId(scheme: string, value: string): KnownPlace[] {
    const ids = this.db.sqlBesideHeld<number>(this.oldWithExternalId).pluck().all(value, scheme);
    for (const id of this.createdByExternalId.get(value, 0, MAX_HOLDERS).reverse()) {
      if (this.externalIdOf(id, scheme) === value && !ids.includes(id)) ids.push(id);
    }
    return this.getAll(ids);
  }

  externalIdOf(id: number, scheme: string): string | undefined {
    const value = this.db.sql<string>('SELECT value FROM external_ids WHERE place_id = ? AND scheme = ?');
    return value.pluck().get(id, scheme);
  }

  noteCreated(id: number, externalIds: Record<string, string>): void {
    this.claim(id);
    for (const scheme in externalIds) this.createdByExternalId.add(externalIds[scheme], 0, id);
  }

  noteCode(code: string, id: number): void {
    if (!this.divisionsCoded(code).some((place) => place.id === id)) this.recoded.set(code, id);
  }

  claim(id: number): void {
    if (id >= this.claimed.length) {
      const larger = new Uint8Array(2 * id);
      larger.set(this.claimed);
      this.claimed = larger;
    }
    this.claimed[id] = 1;
    if (id <= this.lastOldId) this.containers.delete(id);
  }

  isClaimed(id: number): boolean {
    return this.claimed[id] === 1;
  }
}
