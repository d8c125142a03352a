import { PLACE_TYPE_LABELS, type Place } from '../../domain/place.js';

type Cell = { str: string } | { float: number } | { id: string; name: string };

interface Property {
  name: string;
  valuesOf(place: Place): Cell[];
}

const texts = (...values: (string | null | undefined)[]): Cell[] => values.flatMap((str) => (str ? [{ str }] : []));
const numbers = (value: number | undefined): Cell[] => (value === undefined ? [] : [{ float: value }]);

/** What OpenRefine can add as columns. `parent`, `code`, `lon` and `lat` also narrow a match. */
export const PROPERTIES: ReadonlyMap<string, Property> = new Map<string, Property>([
  [
    'parent',
    {
      name: '所属政区 Parent',
      valuesOf: ({ parentId, parents }) =>
        parentId === null ? [] : [{ id: String(parentId), name: parents.at(-1) ?? '' }],
    },
  ],
  ['code', { name: '区划代码 Division code', valuesOf: ({ code }) => texts(code) }],
  ['lon', { name: '经度 Longitude (WGS-84)', valuesOf: ({ location }) => numbers(location?.lon) }],
  ['lat', { name: '纬度 Latitude (WGS-84)', valuesOf: ({ location }) => numbers(location?.lat) }],
  ['radius', { name: '误差半径 Radius (m)', valuesOf: ({ location }) => numbers(location?.radiusMetres) }],
  ['parents', { name: '各级政区 All parents', valuesOf: ({ parents }) => texts(parents.join('/')) }],
  ['type', { name: '类别 Type', valuesOf: ({ type }) => texts(type && PLACE_TYPE_LABELS[type]) }],
  [
    'names',
    {
      name: '其他名称 Other names',
      valuesOf: ({ names }) => texts(...names.filter(({ kind }) => kind !== 'main').map(({ name }) => name)),
    },
  ],
]);
