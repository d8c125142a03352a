import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../../db/database.js';
import type { PlaceSource } from '../../domain/place.js';
import { noteEdit } from '../freshness.js';
import type { PlaceLists, PlaceRecord } from '../records.js';
import { deleteItem, insertItem, insertPlace, type NewPlace, type PlaceValues, writeValue } from '../write-records.js';

/** What a change rests on. */
export type Grounds = readonly PlaceSource[];

/** The four writes that all changes are made of. Each is logged so that it can be reversed. */
export class ChangeLog {
  /** How many changes have been logged. */
  size = 0;

  constructor(
    readonly db: Database,
    readonly batchId: number,
  ) {}

  create(place: NewPlace, evidence: Grounds): number {
    const placeId = insertPlace(this.db, this.batchId, place);
    this.append(placeId, 'place', null, place.name, evidence);
    return placeId;
  }

  /** Also updates `record`. */
  set<Field extends keyof PlaceValues>(
    record: PlaceRecord,
    field: Field,
    value: PlaceRecord[Field],
    evidence: Grounds,
  ): void {
    if (isDeepStrictEqual(record[field], value)) return;
    writeValue(this.db, record.id, field, value as PlaceValues[Field]);
    this.append(record.id, field, record[field], value, evidence);
    record[field] = value;
  }

  add<List extends keyof PlaceLists>(placeId: number, list: List, item: PlaceLists[List], evidence: Grounds): void {
    insertItem(this.db, placeId, list, item);
    this.append(placeId, list, null, item, evidence);
  }

  remove<List extends keyof PlaceLists>(placeId: number, list: List, item: PlaceLists[List], evidence: Grounds): void {
    deleteItem(this.db, placeId, list, item);
    this.append(placeId, list, item, null, evidence);
  }

  private append(placeId: number, field: string, before: unknown, after: unknown, evidence: Grounds): void {
    const json = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
    const cells = [
      this.batchId,
      placeId,
      field,
      json(before),
      json(after),
      json(evidence.length === 0 ? null : evidence),
    ];
    this.db.insert('changes (batch_id, place_id, field, before, after, evidence)', cells);
    this.size++;
    noteEdit(this.db);
  }
}
