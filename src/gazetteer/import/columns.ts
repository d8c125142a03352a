import { ToposcoutError } from '../../domain/errors.js';
import type { Datum } from '../../domain/location.js';
import { nameKey } from '../../text/fold.js';
import { readLexicon } from '../../text/lexicon.js';

/** Columns that an export fills with the place's current values. Any other comes back as the user wrote it. */
const LIVE_ROLES = [
  'name',
  'aliases',
  'shortNames',
  'formerNames',
  'id',
  'lon',
  'lat',
  'point',
  'geometry',
  'datum',
] as const;
export const CHAIN_ROLES = ['province', 'prefecture', 'county', 'township', 'village'] as const;
const USER_ROLES = [
  ...LIVE_ROLES,
  ...CHAIN_ROLES,
  ...(['radius', 'code', 'parent', 'type', 'level', 'validFrom', 'validTo', 'internal', 'serial'] as const),
];

/** The headers of our own exports. Where the user has a column of the same header, ours takes `OWN_PREFIX`. */
export const OWN_HEADERS = {
  placeId: 'ts_id',
  id: 'user_id',
  name: 'name',
  standard: 'standard',
  aliases: 'aliases',
  formerNames: 'former',
  type: 'type',
  level: 'level',
  code: 'code',
  parent: 'parents',
  lon: 'lon',
  lat: 'lat',
  datum: 'datum',
  radius: 'radius_m',
  method: 'method',
  trust: 'trust',
  source: 'source',
  licence: 'licence',
  validFrom: 'valid_from',
  validTo: 'valid_to',
  internal: 'internal',
  geometry: 'wkt',
  details: 'ts_details',
} as const;
export const OWN_PREFIX = 'ts_';

export type Role = (typeof USER_ROLES)[number] | keyof typeof OWN_HEADERS | 'standardName';

export interface Layout {
  /** Made unique, and none empty. */
  headers: string[];
  /** The index of the column that holds each thing. */
  at: Partial<Record<Role, number>>;
  /** The columns that are stored as written. */
  kept: number[];
  /** Columns that do not tell two rows apart: a running number, and the ways of naming the parent. */
  looseHeaders: string[];
  /** The file is one of our exports. */
  isExport: boolean;
  namesAreStandard: boolean;
  /** What the longitude's header says: 高德经度, lon (BD-09). */
  datum: Datum | null;
}

/** A column of an imported file, as its batch remembers it. `role` is null unless it is live. */
export interface SavedColumn {
  header: string;
  role: Role | null;
}

const DATUM_WORDS: readonly [Datum, RegExp][] = [
  ['gcj02', /gcj(?:02)?|火星|高德|腾讯|国测局|amap/],
  ['bd09', /bd09(?:ll)?|百度|baidu/],
  [
    'wgs84',
    /wgs(?:19)?84|wgs|cgcs(?:2000)?|(?:国家)?(?:大地)?2000(?:国家)?(?:大地)?|gps|天地图|epsg:?(?:4326|4490)|crs84/,
  ],
];
/** The rank of a header that only ends like that of a name column. */
export const GUESSED_RANK = 99;
let knownHeaders: Map<string, { role: Role; rank: number }> | undefined;

/** CGCS2000 is within centimetres of WGS-84, and is read as that. */
export function parseDatum(text: string): Datum | null {
  const key = nameKey(text).replace(/[-_]/g, '');
  return DATUM_WORDS.find(([, words]) => words.test(key))?.[0] ?? null;
}

export function recogniseHeader(header: string): { role: Role; rank: number } | undefined {
  knownHeaders ??= new Map(
    readLexicon('column-headers.txt').flatMap(({ fields: [role, ...headers] }) =>
      headers.map((known, rank) => [known, { role: role as Role, rank }] as const),
    ),
  );
  if (header.length > 60) return undefined;
  const key = nameKey(header).replace(/[([【].*|[-_/.*:、]/g, '');
  const plain = DATUM_WORDS.reduce((rest, [, words]) => rest.replace(words, ''), key);
  const known = knownHeaders.get(key) ?? (plain === key ? undefined : knownHeaders.get(plain));
  // 景点名称, STATE_NAME, 村名: the name, if nothing surer is there.
  return (
    known ??
    (/^.{1,8}(?<!文件|用户|姓|英文|file|user|layer)(名称|name)$|^.{0,3}[村地路点站]名$/.test(key)
      ? { role: 'name', rank: GUESSED_RANK }
      : undefined)
  );
}

/** How much a row looks like a header, given the user's own mapping. */
export function headerScore(cells: readonly string[], mapping: Readonly<Record<string, string>>): number {
  const mapped = Object.values(mapping).map(nameKey);
  const roles = new Set(cells.flatMap((cell) => recogniseHeader(cell)?.role ?? []));
  return roles.size + 2 * cells.filter((cell) => cell !== '' && mapped.includes(nameKey(cell))).length;
}

export function checkMapping(mapping: Readonly<Record<string, string>>): void {
  const unknown = Object.keys(mapping).find((role) => !USER_ROLES.some((known) => known === role));
  if (unknown === undefined) return;
  throw new ToposcoutError('invalid', `A column cannot be read as "${unknown}". Use one of: ${USER_ROLES.join(', ')}.`);
}

export function layoutOf(given: readonly string[], mapping: Readonly<Record<string, string>>): Layout {
  const headers = uniqueHeaders(given);
  const isExport = headers.includes(OWN_HEADERS.placeId);
  const offers = headers.flatMap((header, index) => {
    const known = recogniseHeader(header);
    return known === undefined || Object.hasOwn(mapping, known.role) ? [] : [{ ...known, index }];
  });
  for (const [role, header] of Object.entries(isExport ? OWN_HEADERS : {})) {
    const prefixed = headers.indexOf(OWN_PREFIX + header);
    offers.push({ role: role as Role, rank: -1, index: prefixed === -1 ? headers.indexOf(header) : prefixed });
  }
  // An export fills 标准地名 for approved names only, and has all names in a column of its own.
  if (isExport) offers.push({ role: 'standardName', rank: -1, index: headers.findIndex(isStandardHeader) });
  for (const [role, header] of Object.entries(mapping)) {
    const index = header === '' ? -1 : headers.findIndex((each) => nameKey(each) === nameKey(header));
    offers.push({ role: role as Role, rank: -2, index });
  }
  const at: Layout['at'] = {};
  const consumed = new Set<number>();
  for (const { role, rank, index } of offers.sort((a, b) => a.rank - b.rank)) {
    if (index === -1 || at[role] !== undefined || Object.values(at).includes(index)) continue;
    at[role] = index;
    if (rank === -1 || LIVE_ROLES.some((live) => live === role)) consumed.add(index);
  }
  const headerOf = (role: Role): string => headers[at[role] ?? -1] ?? '';
  return {
    headers,
    at,
    kept: headers.flatMap((_, index) => (consumed.has(index) ? [] : [index])),
    looseHeaders: [...CHAIN_ROLES, 'parent', 'serial'].flatMap((role) => headerOf(role as Role) || []),
    isExport,
    namesAreStandard: isStandardHeader(headerOf('name')),
    datum: parseDatum(headerOf('lon') || headerOf('point')),
  };
}

export function savedColumnsOf({ headers, at, kept, isExport }: Layout): SavedColumn[] {
  const roleAt = (index: number): Role | null => (Object.keys(at) as Role[]).find((role) => at[role] === index) ?? null;
  return headers.flatMap((header, index): SavedColumn[] => {
    if (kept.includes(index)) return [{ header, role: null }];
    if (isStandardHeader(header)) return [{ header, role: 'standardName' }];
    const isOurs = header.startsWith(OWN_PREFIX) || Object.values<string>(OWN_HEADERS).includes(header);
    return isExport && isOurs ? [] : [{ header, role: roleAt(index) }];
  });
}

function isStandardHeader(header: string): boolean {
  return /^标准地名($|[(*])/.test(nameKey(header));
}

function uniqueHeaders(headers: readonly string[]): string[] {
  const seen = new Set<string>(['__proto__']);
  return headers.map((header, index) => {
    const unique = header === '' ? `column ${index + 1}` : seen.has(header) ? `${header} ${index + 1}` : header;
    seen.add(unique);
    return unique;
  });
}
