import { bandOf } from '../bands.js';
import { CreatedIds } from './created-ids.js';
import type { Draft } from './draft.js';
import type { KnownPlace, KnownPlaces } from './known-places.js';

/** With more namesakes than this, only those near the row or under its parent are looked at. */
const FEW = 8;
const NEAR_DEGREES = 0.005;
const MAX_NEAR = 200;
/** How many earlier rows of its name and parent a row is compared with. */
const MAX_EARLIER = 50;

/** Finds the places that a row may stand for, in a time that does not grow with the number of its namesakes. */
export class Namesakes {
  private readonly createdIds = new CreatedIds();
  /** Where one parent has many namesakes without a position, the last of them that a row stood for. */
  private readonly lastInCrowd = new Map<string, number>();
  private readonly sql: Record<'first' | 'divisions' | 'siblings' | 'near', string>;

  constructor(private readonly known: KnownPlaces) {
    const named = `${known.isOld} AND EXISTS (SELECT 1 FROM place_names WHERE place_id = id AND +key = ?)`;
    this.sql = {
      first: `SELECT place_id FROM place_names WHERE key = ? AND place_id <= ${known.lastOldId} LIMIT ${FEW + 1}`,
      divisions: `SELECT id FROM places INDEXED BY divisions_by_parent
        WHERE parent_id = ? AND level IS NOT NULL AND ${named}`,
      siblings: `SELECT id FROM places INDEXED BY places_by_parent
        WHERE parent_id IS ? AND name = ? AND id > ? AND ${known.isOld} LIMIT ${FEW}`,
      near: `SELECT id FROM places INDEXED BY places_by_position
        WHERE band IN (?, ?) AND lon BETWEEN ? AND ? AND lat BETWEEN ? AND ? AND ${named} LIMIT ${MAX_NEAR}`,
    };
  }

  /** Of the places from before the import. */
  old(key: string, { name, location }: Draft, parentId: number | null, divisionsOnly = false): KnownPlace[] {
    const first = this.ids('first', key);
    if (first.length <= FEW) return this.distinct(first);
    const found = this.ids('divisions', parentId, key);
    if (!divisionsOnly) {
      const crowd = `${parentId} ${name}`;
      const siblings = this.ids('siblings', parentId, name, this.lastInCrowd.get(crowd) ?? 0);
      if (siblings.length === FEW && location === null && !this.lastInCrowd.has(crowd)) this.lastInCrowd.set(crowd, 0);
      if (siblings.length < FEW || location === null) found.push(...siblings);
    }
    if (location !== null) {
      const [west, east] = [location.lon - NEAR_DEGREES, location.lon + NEAR_DEGREES];
      const [south, north] = [location.lat - NEAR_DEGREES, location.lat + NEAR_DEGREES];
      found.push(...this.ids('near', bandOf(south), bandOf(north), west, east, south, north, key));
    }
    return this.distinct(found);
  }

  /** The ids of the places that earlier rows created with this name and parent, and rarely of another. */
  created(key: string, parentId: number | null): number[] {
    return this.createdIds.get(key, parentId ?? 0, MAX_EARLIER);
  }

  noteCreated(key: string, parentId: number | null, id: number): void {
    this.createdIds.add(key, parentId ?? 0, id);
  }

  noteMatched({ name }: Draft, parentId: number | null, id: number): void {
    if (this.lastInCrowd.has(`${parentId} ${name}`)) this.lastInCrowd.set(`${parentId} ${name}`, id);
  }

  private ids(query: keyof Namesakes['sql'], ...values: unknown[]): number[] {
    return this.known.db.sqlBesideHeld<number>(this.sql[query]).pluck().all(values);
  }

  private distinct(ids: number[]): KnownPlace[] {
    const places = this.known.getAll(ids);
    return places.length < 2 ? places : [...new Map(places.map((place) => [place.id, place])).values()];
  }
}
