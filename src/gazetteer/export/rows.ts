import type { Geometry } from 'geojson';
import type { Database } from '../../db/database.js';
import type { Datum, Location, Wgs84Point } from '../../domain/location.js';
import type { NameKind, Place } from '../../domain/place.js';
import { fromWgs84 } from '../../spatial/datum.js';
import type { Role, SavedColumn } from '../import/columns.js';
import type { Details } from '../import/details.js';
import { joinNames } from '../import/readers/features.js';
import { ancestorsOn, readPlace } from '../read-place.js';
import { type PlaceRecord, readList, readRecord } from '../records.js';
import { mapPositions, toWkt } from '../shapes.js';
import type { TableCell } from '../tables/write-table.js';

export interface ExportRow {
  place: Place;
  /** One for each column. */
  cells: TableCell[];
  /** The line, area or point, in the export's datum. */
  geometry: Geometry | null;
}

export function exportRow(db: Database, placeId: number, columns: readonly SavedColumn[], datum: Datum): ExportRow {
  const place = readPlace(db, placeId) as Place;
  const { location, names } = place;
  const point = location && pointIn(location, datum);
  const shift = ([lon, lat]: number[]): number[] => rounded(fromWgs84({ lon, lat }, datum));
  const shape = location?.geometry && (datum === 'wgs84' ? location.geometry : mapPositions(location.geometry, shift));
  const namesOf = (kind: NameKind): string =>
    joinNames(names.filter((name) => (name.validTo === null ? name.kind : 'former') === kind).map(({ name }) => name));
  const values: Partial<Record<Role, TableCell>> = {
    placeId,
    id: place.externalIds.user,
    name: place.name,
    // A crawled name never stands under 标准地名.
    standardName: names[0].standard ? place.name : null,
    standard: Number(names[0].standard),
    aliases: namesOf('alias'),
    shortNames: namesOf('short'),
    formerNames: namesOf('former'),
    type: place.type,
    level: place.level,
    code: place.code,
    parent: place.parents.join(' / '),
    lon: point?.[0],
    lat: point?.[1],
    point: point?.join(','),
    datum: location && datum,
    radius: location?.radiusMetres,
    method: location?.method,
    trust: location?.trust,
    source: location?.source,
    licence: location?.licence,
    validFrom: place.validFrom,
    validTo: place.validTo,
    internal: Number(place.internal),
  };
  const cells = columns.map(({ header, role }): TableCell => {
    if (role === null) return Object.hasOwn(place.columns, header) ? place.columns[header] : null;
    if (role === 'details') return JSON.stringify(detailsOf(db, place));
    if (role === 'geometry') return shape ? toWkt(shape) : null;
    return values[role] === '' ? null : (values[role] ?? null);
  });
  return { place, cells, geometry: shape ?? (point && { type: 'Point', coordinates: point }) };
}

/** The numbers that the user gave come back as they were. */
function pointIn(location: Location, datum: Datum): number[] {
  const { written } = location;
  return written?.datum === datum ? [written.lon, written.lat] : rounded(fromWgs84(location, datum));
}

/** To about a centimetre. */
function rounded({ lon, lat }: Wgs84Point): number[] {
  return [lon, lat].map((degrees) => Math.round(degrees * 1e7) / 1e7);
}

function detailsOf(db: Database, { id, location, names, relations, sources, externalIds }: Place): Details {
  const chainOf = (placeId: number | null): string[] => {
    const name = placeId === null ? undefined : readRecord(db, placeId)?.name;
    return name === undefined
      ? []
      : [name, ...ancestorsOn(db, placeId as number).map((parent) => parent.name)].reverse();
  };
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length === 0 ? undefined : items);
  const otherIds = Object.entries(externalIds).filter(([scheme]) => scheme !== 'user');
  return {
    v: 1,
    trust: (readRecord(db, id) as PlaceRecord).trust,
    at: location === null ? undefined : [location.lon, location.lat],
    written: location?.written ?? undefined,
    names,
    relations: some(
      relations.map(({ referenceId, ...relation }) => ({ ...relation, chain: some(chainOf(referenceId)) })),
    ),
    formerParents: some(
      readList(db, id, 'formerParents').map(({ parentId, validTo }) => ({ chain: chainOf(parentId), validTo })),
    ),
    sources: some(sources),
    externalIds: some(otherIds) && Object.fromEntries(otherIds),
  };
}
