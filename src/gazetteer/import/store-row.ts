import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import type { Geometry } from 'geojson';
import { type Location, TRUST_ORDER } from '../../domain/location.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { distanceMetres } from '../../spatial/geometry.js';
import { nameKey } from '../../text/fold.js';
import { Editor } from '../editor.js';
import type { ChangeLog } from '../history/change-log.js';
import { type PlaceRecord, readList, readRecord } from '../records.js';
import { positionsOf } from '../shapes.js';
import { MAX_WORKBOOK_CELL_LENGTH } from '../tables/write-table.js';
import { type NewPlace, nextPlaceId } from '../write-records.js';
import type { Details } from './details.js';
import type { Draft } from './draft.js';
import { SAME_POINT_METRES } from './draft-location.js';
import type { KnownPlaces } from './known-places.js';
import type { Match } from './match.js';
import type { ParentFinder, Placing } from './parents.js';

/** A text that a Shapefile has cut at 254 bytes is longer than this. */
const CUT_TEXT_BYTES = 245;

/** Turns a row into a new place, or into changes to the place that it stands for. */
export class RowStore {
  private readonly editor: Editor;
  private nextId: number;
  private readonly starterBatchId: number | undefined;
  /** Exported links to other places, which may come later in the file. */
  private readonly links: { placeId: number; details: Details }[] = [];

  constructor(
    private readonly log: ChangeLog,
    private readonly known: KnownPlaces,
    private readonly source: string,
  ) {
    this.editor = new Editor(log);
    this.nextId = nextPlaceId(log.db);
    this.starterBatchId = log.db.sql<number>("SELECT id FROM batches WHERE kind = 'starter'").pluck().get();
  }

  create(draft: Draft, { level, code, parentId }: Placing): number {
    const { name, trust, standard, names, location, validFrom, validTo, externalIds } = draft;
    const details = draft.exported?.details;
    const divisionType = level === 'village' ? 'community' : 'division';
    const guessedType = draft.exported !== null ? null : level === null ? placeTypeOf(name) : divisionType;
    // Past the editor, whose checks the draft has been through.
    const place: NewPlace = {
      id: this.nextId++,
      name,
      trust,
      standard,
      names,
      main: details?.names?.[0].name === name ? { ...details.names[0], standard } : undefined,
      type: draft.type ?? guessedType,
      level,
      code: draft.exported === null ? code : draft.code,
      parentId,
      location,
      validFrom,
      validTo,
      internal: draft.internal ?? false,
      externalIds,
      columns: withoutEmpty(draft.columns),
    };
    const placeId = this.known.db.holding(() => this.log.create(place, []));
    if (details) this.addDetails(placeId, details, true);
    return placeId;
  }

  update(draft: Draft, placing: Placing, { place: { id }, byId }: Match): void {
    const record = readRecord(this.log.db, id) as PlaceRecord;
    // A file carries no date, so the starter's names, codes and parents may well be the newer.
    const isStarter = record.createdBy === this.starterBatchId;
    this.updateNames(draft, id, draft.standard || (byId && !isStarter));
    if (this.shouldMove(record, placing, isStarter)) this.editor.setParent(id, placing.parentId);
    const location = mergeLocations(record.location, draft.location);
    const old = record.location;
    if (location?.geometry && old?.source && old.source !== location.source && old.lon === location.lon) {
      this.editor.addSource(id, { source: old.source, sentence: null, licence: old.licence });
    }
    const outranks = TRUST_ORDER.indexOf(draft.trust) <= TRUST_ORDER.indexOf(record.trust);
    this.editor.set(id, {
      location,
      trust: outranks && draft.exported?.details !== null ? draft.trust : record.trust,
      type: record.level === null && outranks ? (draft.type ?? record.type) : (record.type ?? draft.type),
      level: record.level ?? placing.level,
      code: byId && !isStarter ? (placing.code ?? record.code) : (record.code ?? placing.code),
      validFrom: draft.validFrom ?? record.validFrom,
      validTo: draft.validTo ?? record.validTo,
      internal: draft.internal ?? record.internal,
      columns: withoutEmpty({
        ...record.columns,
        ...(draft.exported === null ? draft.columns : withoutCut(draft.columns, record.columns)),
      }),
    });
    const ids = readList(this.log.db, id, 'externalIds');
    for (const [scheme, value] of Object.entries(draft.externalIds)) {
      if (ids.some((known) => known.value === value && known.scheme.startsWith(scheme))) continue;
      const isTaken = ids.some((known) => known.scheme === scheme);
      if (!(isTaken && byId)) this.editor.setExternalId(id, isTaken ? `${scheme}:${this.source}` : scheme, value);
    }
    if (draft.exported?.details) this.addDetails(id, draft.exported.details, false);
  }

  addNames({ names }: Draft, placeId: number): void {
    for (const name of names) this.editor.addName(placeId, name);
  }

  /** Call once all rows are stored. */
  linkPlaces(parents: ParentFinder): void {
    for (const { placeId, details } of this.links) {
      const relations = readList(this.log.db, placeId, 'relations');
      for (const { chain, ...relation } of details.relations ?? []) {
        const isKnown = relations.some(
          ({ reference, term, metres }) =>
            reference === relation.reference && term === relation.term && metres === relation.metres,
        );
        if (!isKnown)
          this.editor.addRelation(placeId, { ...relation, referenceId: chain ? parents.idOfChain(chain) : null });
      }
      const formerParents = readList(this.log.db, placeId, 'formerParents');
      for (const { chain, validTo } of details.formerParents ?? []) {
        if (formerParents.some((known) => known.validTo === validTo)) continue;
        this.log.add(placeId, 'formerParents', { parentId: parents.idOfChain(chain), validTo }, []);
      }
    }
  }

  private updateNames(draft: Draft, id: number, mayRename: boolean): void {
    const { name, trust, standard } = draft;
    const [main, ...others] = readList(this.log.db, id, 'names');
    const key = nameKey(name);
    const exportedMain = draft.exported?.details?.names?.[0];
    const asOther = others.find((other) => nameKey(other.name) === key);
    if (nameKey(main.name) === key) {
      const isUsers = (exportedMain ?? draft).trust === 'user' && draft.exported === null;
      if ((isUsers && main.trust !== 'user') || (standard && !main.standard)) {
        this.editor.rename(id, { name: main.name, trust: 'user', standard: standard || main.standard });
      }
    } else if (mayRename && (asOther === undefined || (standard && asOther.kind !== 'former' && !main.standard))) {
      this.editor.rename(id, { name, trust: 'user', standard });
    } else if (asOther === undefined) {
      this.editor.addName(id, { name, kind: 'alias', trust });
    }
    this.addNames(draft, id);
  }

  private shouldMove(
    { id, parentId: current }: PlaceRecord,
    { parentId, missing }: Placing,
    isStarter: boolean,
  ): boolean {
    if (parentId === null || parentId === current || this.known.isWithin(parentId, id)) return false;
    if (current === null) return true;
    if (isStarter || missing !== null || this.known.isWithin(current, parentId)) return false;
    // An old copy of the file does not take back a transfer that was accepted since.
    return !readList(this.log.db, id, 'formerParents').some((former) => former.parentId === parentId);
  }

  private addDetails(placeId: number, details: Details, isNew: boolean): void {
    for (const source of details.sources ?? []) {
      if (isNew || source.sentence !== null) this.editor.addSource(placeId, source);
    }
    const { v, trust, relations, formerParents } = details;
    if (relations || formerParents) this.links.push({ placeId, details: { v, trust, relations, formerParents } });
  }
}

/** A point keeps the boundary that is known, and a boundary keeps the seat that is known inside it. */
function mergeLocations(old: Location | null, given: Location | null): Location | null {
  if (old === null || given === null) return given ?? old;
  if (TRUST_ORDER.indexOf(given.trust) > TRUST_ORDER.indexOf(old.trust)) return old;
  const { geometry } = given;
  const hasSameShape = geometry === null || areAlike(geometry, old.geometry);
  if (geometry !== null && given.written === null) {
    if (hasSameShape) return old;
    const isArea = geometry.type === 'Polygon' || geometry.type === 'MultiPolygon';
    const keepsSeat = isArea && old.method !== 'estimated' && booleanPointInPolygon([old.lon, old.lat], geometry);
    return keepsSeat
      ? { ...given, lon: old.lon, lat: old.lat, radiusMetres: old.radiusMetres, written: old.written }
      : given;
  }
  const hasSamePoint = distanceMetres(old, given) <= SAME_POINT_METRES && old.radiusMetres === given.radiusMetres;
  return hasSameShape && hasSamePoint && old.trust === given.trust
    ? old
    : { ...given, geometry: geometry ?? old.geometry };
}

/** The same coordinates in any order: formats differ in rounding, and in which way rings run. */
function areAlike(a: Geometry, b: Geometry | null): boolean {
  const [first, second] = [a, b].map((geometry) => {
    const positions = positionsOf(geometry);
    return [0, 1].flatMap((axis) => positions.map((position) => position[axis]).sort((x, y) => x - y));
  });
  return first.length === second.length && first.every((degrees, at) => Math.abs(degrees - second[at]) < 1e-5);
}

/** A Shapefile cuts headers and texts short, and a workbook drops the longest. Those are not the user's edits. */
function withoutCut(columns: Record<string, string>, stored: Record<string, string>): Record<string, string> {
  const isCut = ([header, text]: [string, string]): boolean =>
    Object.entries(stored).some(([whole, wholeText]) => {
      const isTextCut =
        text === ''
          ? wholeText.length > MAX_WORKBOOK_CELL_LENGTH
          : Buffer.byteLength(text) > CUT_TEXT_BYTES && wholeText.startsWith(text);
      if (whole === header) return isTextCut;
      return !(header in stored) && whole.startsWith(header.replace(/\d$/, '')) && (text === wholeText || isTextCut);
    });
  return Object.fromEntries(Object.entries(columns).filter((column) => !isCut(column)));
}

function withoutEmpty(columns: Record<string, string>): Record<string, string> {
  const filled: Record<string, string> = {};
  for (const header in columns) if (columns[header] !== '') filled[header] = columns[header];
  return filled;
}
