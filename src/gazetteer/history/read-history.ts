import type { Database } from '../../db/database.js';
import { ToposcoutError } from '../../domain/errors.js';
import type { Location } from '../../domain/location.js';
import type { PlaceSource, Timestamp } from '../../domain/place.js';
import { noSuchPlace, type PlaceLists, readRecord, resolveRecord } from '../records.js';
import type { BatchKind } from './batches.js';

export interface Batch {
  id: number;
  kind: BatchKind;
  actor: string;
  reason: string;
  runId: number | null;
  recordedAt: Timestamp;
  undoneBy: number | null;
}

export interface Change {
  batch: Batch;
  placeId: number;
  /** A field of the place, or `place` for its creation and removal. */
  field: string;
  /** Of a list, the item removed. */
  before: unknown;
  /** Of a list, the item added. */
  after: unknown;
  /** The change in a few words. */
  description: string;
  evidence: PlaceSource[];
}

export interface Paging {
  limit?: number;
  offset?: number;
}

const BATCH = 'id, kind, actor, reason, run_id AS runId, recorded_at AS recordedAt, undone_by AS undoneBy';

/** The latest first, each with the number of places that it changed. */
export function listBatches(
  db: Database,
  { limit = 20, offset = 0, runId }: Paging & { runId?: number } = {},
): (Batch & { places: number })[] {
  return db
    .sql<Batch & { places: number }>(
      `SELECT ${BATCH}, (SELECT count(DISTINCT place_id) FROM changes WHERE batch_id = batches.id) AS places
       FROM batches WHERE @runId IS NULL OR run_id = @runId ORDER BY id DESC LIMIT @limit OFFSET @offset`,
    )
    .all({ limit, offset, runId: runId ?? null });
}

/** The oldest first, with those of the places merged into it. Also of a place whose creation was undone. */
export function placeHistory(db: Database, placeId: number): Change[] {
  const record = resolveRecord(db, placeId);
  const changes = readChanges(
    db,
    `place_id IN (WITH RECURSIVE merged (id) AS (
       SELECT ? UNION SELECT places.id FROM places JOIN merged ON merged_into = merged.id) SELECT id FROM merged)
     ORDER BY id`,
    record?.id ?? placeId,
  );
  if (record === null && changes.length === 0) {
    throw noSuchPlace(placeId);
  }
  const origin = record && readBatch(db, record.createdBy);
  if (record === null || origin?.kind !== 'starter') return changes;
  const name = changes.find((change) => change.placeId === record.id && change.field === 'name')?.before ?? record.name;
  const creation = { placeId: record.id, field: 'place', before: null, after: name, description: `created ${name}` };
  return [{ batch: origin, ...creation, evidence: [] }, ...changes];
}

export function batchChanges(db: Database, batchId: number, { limit = 100, offset = 0 }: Paging = {}): Change[] {
  readBatch(db, batchId);
  return readChanges(db, 'batch_id = ? ORDER BY id LIMIT ? OFFSET ?', batchId, limit, offset);
}

export function readBatch(db: Database, batchId: number): Batch {
  const batch = db.sql<Batch>(`SELECT ${BATCH} FROM batches WHERE id = ?`).get(batchId);
  if (batch !== undefined) return batch;
  throw new ToposcoutError('not-found', `There is no batch ${batchId}. See: toposcout history`);
}

function readChanges(db: Database, condition: string, ...values: number[]): Change[] {
  type Row = { batchId: number; placeId: number; field: string; before: string; after: string; evidence: string };
  const select = 'SELECT batch_id AS batchId, place_id AS placeId, field, before, after, evidence FROM changes';
  return db
    .sql<Row>(`${select} WHERE ${condition}`)
    .all(...values)
    .map(({ batchId, placeId, field, ...json }) => {
      const [before, after, evidence] = [json.before, json.after, json.evidence].map((text) => JSON.parse(text));
      const description = describe(db, field, before, after);
      return { batch: readBatch(db, batchId), placeId, field, before, after, description, evidence: evidence ?? [] };
    });
}

function describe(db: Database, field: string, before: unknown, after: unknown): string {
  const nameOf = (id: unknown): string =>
    id === null ? 'none' : `${readRecord(db, id as number)?.name ?? 'place'} (${id})`;
  const until = (date: string | null): string => (date === null ? '' : ` until ${date}`);
  const items: { [List in keyof PlaceLists]: (item: PlaceLists[List]) => string } = {
    names: ({ kind, name, standard, validTo }) => `${standard ? 'standard' : kind} name ${name}${until(validTo)}`,
    externalIds: ({ scheme, value }) => `${scheme} id ${value}`,
    relations: ({ reference, term, metres }) => `relation ${reference} ${term}${metres === null ? '' : ` ${metres} m`}`,
    sources: ({ source }) => `source ${source}`,
    formerParents: ({ parentId, validTo }) => `former parent ${nameOf(parentId)}${until(validTo)}`,
  };
  if (field === 'place') return after === null ? `removed ${before}` : `created ${after}`;
  if (field === 'mergedInto') return after === null ? `parted from ${nameOf(before)}` : `merged into ${nameOf(after)}`;
  if (Object.hasOwn(items, field)) {
    return `${after === null ? 'removed' : 'added'} ${items[field as keyof PlaceLists]((after ?? before) as never)}`;
  }
  if (field === 'columns') {
    const [old, now] = [before, after] as Record<string, string>[];
    const headers = Object.keys({ ...old, ...now }).filter((header) => old[header] !== now[header]);
    return headers.map((header) => `${header}: ${old[header] ?? 'none'} → ${now[header] ?? 'none'}`).join('; ');
  }
  const text = (value: unknown): string => {
    if (value === null || field === 'parentId') return nameOf(value);
    if (field !== 'location') return String(value);
    const { lon, lat, radiusMetres, geometry } = value as Location;
    return `${lon.toFixed(5)}, ${lat.toFixed(5)} ±${Math.round(radiusMetres)} m${geometry ? ` with a ${geometry.type}` : ''}`;
  };
  const label = field.replace(/Id$/, '').replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`);
  return `${label}: ${text(before)} → ${text(after)}`;
}
