import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../db/database.js';
import { ToposcoutError } from '../domain/errors.js';
import { TRUST_ORDER, type Trust } from '../domain/location.js';
import type { PlaceName, PlaceRelation, PlaceSource, WorldDate } from '../domain/place.js';
import { nameKey } from '../text/fold.js';
import { checkLocation, checkName } from './checks.js';
import type { ChangeLog, Grounds } from './history/change-log.js';
import { ancestorsOn } from './read-place.js';
import { noSuchPlace, type PlaceLists, type PlaceRecord, readList, resolveRecord } from './records.js';
import { type NewMainName, renaming } from './renaming.js';
import { completeName, type NewName, type NewPlace, type PlaceValues } from './write-records.js';

type EditableValues = Partial<Omit<PlaceValues, 'name' | 'parentId' | 'mergedInto'>>;

/**
 * Changes places within one batch. Ids follow redirects, and saying what is already so changes nothing. The
 * `evidence` of a change is logged with it and joins the place's sources. A `date` is when it happened in the world.
 */
export class Editor {
  private readonly db: Database;

  constructor(
    private readonly log: ChangeLog,
    private readonly keepUserValues = false,
  ) {
    this.db = log.db;
  }

  get batchId(): number {
    return this.log.batchId;
  }

  get changeCount(): number {
    return this.log.size;
  }

  create(place: NewPlace, evidence: Grounds = []): number {
    checkName(place.name);
    for (const { name } of place.names ?? []) checkName(name);
    checkLocation(place.location);
    const parentId = place.parentId == null ? null : this.currentId(place.parentId);
    const placeId = this.log.create(parentId === (place.parentId ?? null) ? place : { ...place, parentId }, evidence);
    this.cite(placeId, evidence);
    return placeId;
  }

  /** Sets the location, type, level, code, dates, the user's columns, or whether the place is internal. */
  set(placeId: number, values: EditableValues, evidence: Grounds = []): void {
    const record = this.recordOf(placeId);
    checkLocation(values.location);
    for (const field of Object.keys(values) as (keyof EditableValues)[]) {
      const value = values[field];
      if (value === undefined || isDeepStrictEqual(value, record[field])) continue;
      const trust = field === 'location' ? record.location?.trust : record.trust;
      if (record[field] !== null) this.guard(record, trust, field);
      this.log.set(record, field, value, evidence);
    }
    this.cite(record.id, evidence);
  }

  /** With a date this is a transfer, and the old parent stays on record; without one, a correction. */
  setParent(placeId: number, newParentId: number | null, date: WorldDate | null = null, evidence: Grounds = []): void {
    const record = this.recordOf(placeId);
    const parentId = newParentId === null ? null : this.currentId(newParentId);
    if (parentId !== record.parentId) {
      if (parentId !== null && this.isInside(parentId, record.id)) {
        throw new ToposcoutError('invalid', `${record.name} cannot lie inside itself. Give another parent.`);
      }
      if (record.parentId !== null) this.guard(record, record.trust, 'parent');
      if (date !== null) {
        for (const { validTo } of readList(this.db, record.id, 'formerParents')) checkOrder(record, date, validTo);
        this.log.add(record.id, 'formerParents', { parentId: record.parentId, validTo: date }, evidence);
      }
      this.log.set(record, 'parentId', parentId, evidence);
    }
    this.cite(record.id, evidence);
  }

  /** Adds a short, other or former name. */
  addName(placeId: number, given: NewName, evidence: Grounds = []): void {
    checkName(given.name);
    const id = this.currentId(placeId);
    const name = completeName({ ...given, kind: given.kind === 'main' ? 'alias' : given.kind });
    const isNewPeriod = (known: PlaceName): boolean =>
      name.kind === 'former' && name.validTo !== null && (known.kind !== 'former' || known.validTo !== name.validTo);
    if (this.namesLike(id, name.name).every(isNewPeriod)) this.log.add(id, 'names', name, evidence);
    this.cite(id, evidence);
  }

  /** Removes a name other than the main one. Gives whether the place had it. */
  removeName(placeId: number, name: string, evidence: Grounds = []): boolean {
    const record = this.recordOf(placeId);
    const others = this.namesLike(record.id, name).filter(({ kind }) => kind !== 'main');
    for (const other of others) {
      this.guard(record, other.trust, 'name');
      this.log.remove(record.id, 'names', other, evidence);
    }
    return others.length > 0;
  }

  /** The place keeps its id. The old name becomes a former one, unless this only mends its spelling (`correction`). */
  rename(placeId: number, to: NewMainName, evidence: Grounds = []): void {
    checkName(to.name);
    const record = this.recordOf(placeId);
    const names = readList(this.db, record.id, 'names');
    const { removed, added } = renaming(names, to, record.level !== null);
    if (added.length > 0) {
      this.guard(record, names[0].trust, 'name');
      if (to.date != null && nameKey(to.name) !== nameKey(record.name)) checkOrder(record, to.date, names[0].validFrom);
      for (const name of removed) this.log.remove(record.id, 'names', name, evidence);
      for (const name of added) this.log.add(record.id, 'names', name, evidence);
      this.log.set(record, 'name', to.name, evidence);
    }
    this.cite(record.id, evidence);
  }

  addRelation(placeId: number, relation: PlaceRelation, evidence: Grounds = []): void {
    const { reference, referenceId, term, topology, direction, metres } = relation;
    const id = this.currentId(placeId);
    this.addOnce(id, 'relations', { reference, referenceId, term, topology, direction, metres }, evidence);
    this.cite(id, evidence);
  }

  addSource(placeId: number, source: PlaceSource): void {
    this.cite(this.currentId(placeId), [source]);
  }

  setExternalId(placeId: number, scheme: string, value: string, evidence: Grounds = []): void {
    const record = this.recordOf(placeId);
    const old = readList(this.db, record.id, 'externalIds').find((known) => known.scheme === scheme);
    if (old !== undefined && old.value !== value) {
      this.guard(record, record.trust, `${scheme} id`);
      this.log.remove(record.id, 'externalIds', old, evidence);
    }
    if (old?.value !== value) this.log.add(record.id, 'externalIds', { scheme, value }, evidence);
    this.cite(record.id, evidence);
  }

  /** The place stays on record, and is found by name. Without a date, it ended today. */
  abolish(placeId: number, date: WorldDate | null, evidence: Grounds = []): void {
    const record = this.recordOf(placeId);
    if (record.validTo === null) this.guard(record, record.trust, 'record');
    if (date !== null) checkOrder(record, date, record.validFrom);
    this.set(record.id, { validTo: date ?? record.validTo ?? new Date().toISOString().slice(0, 10) }, evidence);
  }

  /**
   * `fromId` redirects to `intoId` from now on, which takes over its names and the places inside it. With a date,
   * two places became one. Without, they always were one, and the more trusted location and missing values carry over.
   */
  merge(fromId: number, intoId: number, date: WorldDate | null = null, evidence: Grounds = []): void {
    const [from, into] = [this.recordOf(fromId), this.recordOf(intoId)];
    if (from.id === into.id) throw new ToposcoutError('invalid', `${into.name} (${into.id}) is one place already.`);
    this.guard(from, from.trust, 'record');
    if (this.isInside(into.id, from.id)) this.setParent(into.id, from.parentId, date, evidence);
    for (const name of readList(this.db, from.id, 'names')) {
      const kind = name.kind === 'main' || date !== null ? 'alias' : name.kind;
      this.addName(into.id, { ...name, kind, standard: false, validTo: name.validTo ?? date }, evidence);
    }
    const children = this.db.sql<number>('SELECT id FROM places WHERE parent_id = ? AND merged_into IS NULL').pluck();
    for (const childId of children.all(from.id)) this.setParent(childId, into.id, date);
    if (date === null) this.takeOver(from, this.recordOf(into.id), evidence);
    this.log.set(from, 'validTo', date, evidence);
    this.log.set(from, 'mergedInto', into.id, evidence);
    this.cite(into.id, evidence);
  }

  /**
   * Makes new places out of one, which keeps its id. They take its parent, type and level unless told otherwise, and
   * any of its other names that they go by. With `ends`, the old place is abolished.
   */
  split(
    placeId: number,
    parts: readonly NewPlace[],
    { date = null, ends = false }: { date?: WorldDate | null; ends?: boolean } = {},
    evidence: Grounds = [],
  ): number[] {
    const { id, name, parentId, type, level, internal } = this.recordOf(placeId);
    const origin = { source: `split from ${name} (${id})`, sentence: null, licence: null };
    const partIds = parts.map((part) => {
      this.removeName(id, part.name, evidence);
      return this.create({ parentId, type, level, internal, validFrom: date, ...part }, [...evidence, origin]);
    });
    if (ends) this.abolish(id, date, evidence);
    return partIds;
  }

  private takeOver(from: PlaceRecord, into: PlaceRecord, evidence: Grounds): void {
    const rank = (trust?: Trust): number => (trust === undefined ? TRUST_ORDER.length : TRUST_ORDER.indexOf(trust));
    if (rank(from.location?.trust) < rank(into.location?.trust))
      this.log.set(into, 'location', from.location, evidence);
    if (rank(from.trust) < rank(into.trust)) this.log.set(into, 'trust', from.trust, evidence);
    for (const field of ['type', 'level', 'code'] as const)
      this.log.set(into, field, into[field] ?? from[field], evidence);
    if (into.parentId === null && from.parentId !== null && !this.isInside(from.parentId, into.id)) {
      this.log.set(into, 'parentId', from.parentId, evidence);
    }
    this.log.set(into, 'columns', { ...from.columns, ...into.columns }, evidence);
    this.log.set(into, 'internal', into.internal || from.internal, evidence);
    for (const relation of readList(this.db, from.id, 'relations')) this.addOnce(into.id, 'relations', relation, []);
    this.cite(into.id, readList(this.db, from.id, 'sources'));
    const schemes = readList(this.db, into.id, 'externalIds').map(({ scheme }) => scheme);
    for (const id of readList(this.db, from.id, 'externalIds')) {
      if (!schemes.includes(id.scheme)) this.log.add(into.id, 'externalIds', id, evidence);
    }
  }

  private cite(placeId: number, evidence: Grounds): void {
    for (const { source, sentence, licence } of evidence) {
      this.addOnce(placeId, 'sources', { source, sentence, licence }, []);
    }
  }

  private addOnce<List extends keyof PlaceLists>(
    id: number,
    list: List,
    item: PlaceLists[List],
    evidence: Grounds,
  ): void {
    const isKnown = readList(this.db, id, list).some((known) => isDeepStrictEqual(known, item));
    if (!isKnown) this.log.add(id, list, item, evidence);
  }

  private namesLike(placeId: number, name: string): PlaceName[] {
    const key = nameKey(name);
    return readList(this.db, placeId, 'names').filter((known) => nameKey(known.name) === key);
  }

  private isInside(placeId: number, outerId: number): boolean {
    return placeId === outerId || ancestorsOn(this.db, placeId).some(({ id }) => id === outerId);
  }

  private guard({ id, name }: PlaceRecord, trust: Trust | undefined, what: string): void {
    if (!this.keepUserValues || trust !== 'user') return;
    throw new ToposcoutError('conflict', `The ${what} of ${name} (${id}) is your own. Decide this change by itself.`);
  }

  private currentId(placeId: number): number {
    const redirect = this.db.sql<number | null>('SELECT merged_into FROM places WHERE id = ?').pluck().get(placeId);
    return redirect === null ? placeId : this.recordOf(placeId).id;
  }

  private recordOf(placeId: number): PlaceRecord {
    const record = resolveRecord(this.db, placeId);
    if (record !== null) return record;
    throw noSuchPlace(placeId);
  }
}

/** An older report never overrules a newer fact. */
function checkOrder({ id, name }: PlaceRecord, date: WorldDate, known: WorldDate | null): void {
  if (known === null || date >= known.slice(0, date.length)) return;
  throw new ToposcoutError('conflict', `${name} (${id}) changed on ${known}, so a change of ${date} is out of date.`);
}
