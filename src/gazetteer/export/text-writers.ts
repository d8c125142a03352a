import type { Geometry, Position } from 'geojson';
import { DIVISION_LEVELS, type Place } from '../../domain/place.js';
import { isOnMainland } from '../../spatial/shifted-area.js';
import { nameKey } from '../../text/fold.js';
import { FEATURE_CLASS_OF_TYPE } from '../feature-classes.js';
import { FIRST_OWN_GEONAME_ID, GEONAMES_COLUMNS } from '../import/readers/geonames.js';
import { pinyinOf } from '../pinyin.js';
import { partsOf } from '../shapes.js';
import { type TableCell, xmlText } from '../tables/write-table.js';
import type { ExportRow } from './rows.js';

const LINKED_PLACES_CONTEXT =
  'https://raw.githubusercontent.com/LinkedPasts/linked-places/master/linkedplaces-context-v1.1.jsonld';
const LINK_PREFIXES: Readonly<Record<string, string>> = {
  geonames: 'http://www.geonames.org/',
  wikidata: 'http://www.wikidata.org/entity/',
  osm: 'https://www.openstreetmap.org/',
};

/** Written by hand, as an object would put a header such as 2020 first. */
function propertiesJson(headers: readonly string[], cells: readonly TableCell[]): string {
  return headers.map((header, at) => `${JSON.stringify(header)}:${JSON.stringify(cells[at])}`).join(',');
}

export function featureJson(headers: readonly string[], { cells, geometry }: Omit<ExportRow, 'place'>): string {
  return `{"type":"Feature","properties":{${propertiesJson(headers, cells)}},"geometry":${JSON.stringify(geometry)}}`;
}

function* collection(
  members: string,
  rows: Iterable<ExportRow>,
  jsonOf: (row: ExportRow) => string,
): Generator<string> {
  yield `{"type":"FeatureCollection",${members}"features":[`;
  let separator = '\n';
  for (const row of rows) {
    yield separator + jsonOf(row);
    separator = ',\n';
  }
  yield '\n]}\n';
}

export function geoJsonChunks(headers: readonly string[], rows: Iterable<ExportRow>): Generator<string> {
  return collection('', rows, (row) => featureJson(headers, row));
}

/** Linked Places 1.3. */
export function linkedPlacesChunks(headers: readonly string[], rows: Iterable<ExportRow>): Generator<string> {
  const year = new Date().getFullYear();
  const uriOf = (id: number): string => `urn:toposcout:place:${id}`;
  const whenOf = ({ validFrom, validTo }: Pick<Place, 'validFrom' | 'validTo'>): object | undefined => {
    const start = validFrom === null ? { latest: validTo } : { in: validFrom };
    return (validFrom ?? validTo) === null
      ? undefined
      : { timespans: [{ start, end: validTo ? { in: validTo } : undefined }] };
  };
  return collection(`"@context":"${LINKED_PLACES_CONTEXT}",`, rows, ({ place, cells, geometry }) => {
    const cited = place.sources.map(({ source }) => ({
      label: source,
      year,
      '@id': /^https?:/.test(source) ? source : undefined,
    }));
    const citations = cited.length > 0 ? cited : [{ label: 'toposcout', year }];
    const parent = {
      relationType: 'gvp:broaderPartitive',
      relationTo: uriOf(place.parentId ?? 0),
      label: place.parents.at(-1),
    };
    const feature = {
      '@id': uriOf(place.id),
      type: 'Feature',
      properties: {
        ...Object.fromEntries(headers.flatMap((header, at) => (cells[at] === null ? [] : [[header, cells[at]]]))),
        title: place.name,
        fclasses: [FEATURE_CLASS_OF_TYPE[place.type ?? 'area']],
      },
      when: whenOf(place),
      names: place.names.map((name, index) => ({
        toponym: name.name,
        lang: /\p{sc=Han}/u.test(name.name) ? 'zh' : undefined,
        citations: index === 0 ? citations : undefined,
        when: whenOf(name),
      })),
      geometry: geometry && {
        ...geometry,
        certainty: place.location?.method === 'estimated' ? 'uncertain' : 'certain',
      },
      links: Object.entries(LINK_PREFIXES).flatMap(([scheme, prefix]) =>
        scheme in place.externalIds ? [{ type: 'closeMatch', identifier: prefix + place.externalIds[scheme] }] : [],
      ),
      relations: place.parentId === null ? [] : [parent],
    };
    return JSON.stringify(feature);
  });
}

export function* kmlChunks(headers: readonly string[], rows: Iterable<ExportRow>): Generator<string> {
  const escaped = (cell: TableCell): string =>
    xmlText(String(cell)).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n';
  for (const { place, cells, geometry } of rows) {
    const data = headers.map((header, at) =>
      cells[at] === null || (header === 'name' && cells[at] === place.name)
        ? ''
        : `<Data name="${escaped(header)}"><value>${escaped(cells[at])}</value></Data>`,
    );
    yield `<Placemark><name>${escaped(place.name)}</name><ExtendedData>${data.join('')}</ExtendedData>${kmlGeometry(geometry)}</Placemark>\n`;
  }
  yield '</Document></kml>\n';
}

function kmlGeometry(geometry: Geometry | null): string {
  const tag = (name: string, content: string): string => `<${name}>${content}</${name}>`;
  const line = (positions: Position[]): string => tag('coordinates', positions.join(' '));
  const parts = partsOf(geometry).map((part) => {
    if (part.type === 'Point') return tag('Point', line([part.coordinates]));
    if (part.type !== 'Polygon') return tag('LineString', line(part.coordinates as Position[]));
    const rings = part.coordinates.map((ring, at) =>
      tag(at === 0 ? 'outerBoundaryIs' : 'innerBoundaryIs', tag('LinearRing', line(ring))),
    );
    return tag('Polygon', rings.join(''));
  });
  return parts.length > 1 ? tag('MultiGeometry', parts.join('')) : parts.join('');
}

/** The 19 columns of a GeoNames dump. */
export function* geoNamesChunks(rows: Iterable<ExportRow>): Generator<string> {
  for (const { place } of rows) {
    const { id, name, names, location, type, level, columns, externalIds } = place;
    // A seat's id is not its division's.
    const geonameId = (level === null ? externalIds.geonames : undefined) ?? FIRST_OWN_GEONAME_ID + id;
    const isChinese = /\p{sc=Han}/u.test(name);
    const ascii = (isChinese ? pinyinOf(nameKey(name)) : name).normalize('NFD').replace(/[^ -~]/g, '');
    const ofPlace: Record<string, string | undefined> = {
      feature_code: level === null || level === 'village' ? '' : `ADM${DIVISION_LEVELS.indexOf(level) + 1}`,
      country_code: place.code !== null || (isChinese && (location === null || isOnMainland(location))) ? 'CN' : '',
    };
    const cells = [
      geonameId,
      name,
      ascii,
      names.slice(1).map((other) => other.name.replaceAll(',', '，')),
      location?.lat,
      location?.lon,
      type && FEATURE_CLASS_OF_TYPE[type],
      ...GEONAMES_COLUMNS.map((header) => columns[header] ?? ofPlace[header]),
    ];
    yield `${cells.map((cell) => String(cell ?? '').replace(/[\t\r\n]/g, ' ')).join('\t')}\n`;
  }
}
