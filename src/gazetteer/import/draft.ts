import { isPlaceholderDivision, parseDivisionCode } from '../../domain/division-code.js';
import { ToposcoutError } from '../../domain/errors.js';
import { type Location, TRUST_ORDER, type Trust } from '../../domain/location.js';
import { type DivisionLevel, PLACE_TYPE_LABELS, type PlaceType, type WorldDate } from '../../domain/place.js';
import { placeTypeOf } from '../../ner/place-type.js';
import { nameKey } from '../../text/fold.js';
import { readLexicon } from '../../text/lexicon.js';
import { checkName } from '../checks.js';
import { parseLevel } from '../division-level.js';
import { parseWorldDate } from '../world-date.js';
import type { NewName } from '../write-records.js';
import { CHAIN_ROLES, type Layout, type Role } from './columns.js';
import { type Details, parseDetails } from './details.js';
import { draftLocation, type LocationDefaults } from './draft-location.js';
import type { SourceRow } from './source.js';

/** What a row says, before it is compared with the gazetteer. Plain JSON, as it may have to wait for its parent. */
export interface Draft {
  number: number;
  name: string;
  key: string;
  standard: boolean;
  trust: Trust;
  names: NewName[];
  /** As stated. */
  type: PlaceType | null;
  level: DivisionLevel | null;
  /** The place's own division code, or that of the division it lies in. */
  code: string | null;
  /** Names, largest first; or one code or id. */
  parents: string[];
  location: Location | null;
  validFrom: WorldDate | null;
  validTo: WorldDate | null;
  internal: boolean | null;
  externalIds: Record<string, string>;
  /** Empty cells too: they clear what an earlier import stored. */
  columns: Record<string, string>;
  looseHeaders: Layout['looseHeaders'];
  /** Set for a row of one of our exports. */
  exported: { placeId: number; details: Details | null } | null;
}

export interface DraftDefaults extends LocationDefaults {
  standard: boolean;
  warn: (kind: string, message: string) => void;
}

/** What people and programs put in a cell that has no value. */
const NO_VALUE = /^(?:[-—–/\\?？]{1,2}|无|暂无|不详|未知|n\/?a|#n\/a|null|none|nan|\\N)$/i;
const YES = /^(?:1|true|yes|y|是|√)$/i;
const NAME_COLUMNS = [
  ['aliases', 'alias'],
  ['shortNames', 'short'],
  ['formerNames', 'former'],
] as const;
let typeWords: Map<string, PlaceType> | undefined;

/** Throws a `ToposcoutError` with the cause if the row is bad. */
export function draftOf(row: SourceRow, layout: Layout, defaults: DraftDefaults): Draft {
  if (row.fault !== undefined) throw new ToposcoutError('invalid', row.fault);
  const cell = (role: Role): string => {
    const index = layout.at[role];
    if (index === undefined) return '';
    const text = row.cells[index] ?? '';
    return text.length <= 4 && role !== 'name' && NO_VALUE.test(text) ? '' : text;
  };
  const details = cell('details') === '' ? null : parseDetails(cell('details'));
  // An export can have the name twice, and the user may have edited either.
  const isStandardEdited =
    cell('standardName') !== '' &&
    cell('standardName') !== cell('name') &&
    [details?.names?.[0]?.name, ''].includes(cell('name'));
  const name = cell(isStandardEdited ? 'standardName' : 'name').replace(/\s+/g, ' ');
  if (name === '') throw new ToposcoutError('invalid', 'it has no name');
  if (row.cells.some((text) => text.includes('\ufffd'))) {
    throw new ToposcoutError('invalid', 'it has characters that cannot be decoded: give --encoding, such as gb18030');
  }
  // A Shapefile export has no details, but its position's trust tells a crawled place from the user's.
  const trust =
    details?.trust ?? (cell('trust') === '' ? 'user' : (TRUST_ORDER.find((each) => each === cell('trust')) ?? 'user'));
  const names = otherNames(cell, details, trust);
  checkName(name);
  for (const other of names) checkName(other.name);
  const columns: Record<string, string> = {};
  for (const index of layout.kept) columns[layout.headers[index]] = row.cells[index] ?? '';
  const externalIds = details?.externalIds ?? row.externalIds ?? {};
  // GIS programs fill an unused id field with 0, or mark a missing id as -99.
  if (cell('id') !== '' && (row.geometry === undefined || !/^(0|-\d+)$/.test(cell('id'))))
    externalIds.user = wholeDigits(cell('id'));
  const dateIn = (role: Role): WorldDate | null => {
    const date = cell(role) === '' ? null : parseWorldDate(cell(role));
    if (date === null && cell(role) !== '') {
      defaults.warn('date', `"${cell(role)}" is not a date with the year first, and is kept only as text`);
    }
    return date;
  };
  return {
    number: row.number,
    name,
    key: nameKey(name),
    standard:
      isStandardEdited ||
      (cell('standard') === '' ? defaults.standard || layout.namesAreStandard : YES.test(cell('standard'))),
    trust,
    names,
    type: cell('type') === '' ? null : typeNamed(cell('type')),
    level: parseLevel(cell('level')),
    code: parseDivisionCode(wholeDigits(cell('code'))),
    parents: parentsIn(cell, name),
    location: draftLocation(
      cell,
      row.geometry,
      layout.datum ? { ...defaults, datum: layout.datum } : defaults,
      details,
    ),
    validFrom: dateIn('validFrom'),
    validTo: dateIn('validTo'),
    internal: cell('internal') === '' ? null : YES.test(cell('internal')),
    externalIds,
    columns,
    looseHeaders: layout.looseHeaders,
    exported: cell('placeId') === '' ? null : { placeId: Number(cell('placeId')), details },
  };
}

function typeNamed(text: string): PlaceType | null {
  typeWords ??= new Map(
    [...Object.entries(PLACE_TYPE_LABELS), ...readLexicon('type-words.txt').map(({ fields }) => fields)].flatMap(
      (words) => words.map((word) => [word, words[0] as PlaceType] as const),
    ),
  );
  return typeWords.get(nameKey(text)) ?? placeTypeOf(text);
}

/** A list of names in one cell. With `|` in it, nothing else separates. */
function splitNames(text: string): string[] {
  return text.split(text.includes('|') ? '|' : /[、,，;；/\n]/).flatMap((name) => name.trim() || []);
}

function otherNames(cell: (role: Role) => string, details: Details | null, trust: Trust): NewName[] {
  const names: NewName[] = details?.names?.filter(({ kind }) => kind !== 'main') ?? [];
  const known = names.map(({ name }) => name);
  for (const [role, kind] of NAME_COLUMNS) {
    for (const name of cell(role) === '' ? [] : splitNames(cell(role))) {
      if (!known.includes(name) && nameKey(name) !== '') names.push({ name, kind, trust });
    }
  }
  return names;
}

function parentsIn(cell: (role: Role) => string, name: string): string[] {
  const parent = wholeDigits(cell('parent'));
  const isExport = cell('placeId') !== '';
  const chain = isExport ? [] : CHAIN_ROLES.map(cell).filter((unit) => unit !== '' && unit !== name);
  if ((/^\d+$/.test(parent) && !/^0+$/.test(parent)) || /^\w+:/.test(parent)) return [parent];
  if (parent === '' && chain.length === 0) return chain;
  if (!/^(|0+|-1)$/.test(parent))
    chain.push(...parent.split(isExport ? ' / ' : /[/>,，、]/).map((unit) => unit.trim()));
  // 北京市 is often given as both the province and the city.
  return [...new Set(chain)].filter((unit) => unit !== '' && unit !== '中国' && !isPlaceholderDivision(unit));
}

/** Spreadsheets turn codes into 620982.0, which can be mended, and 6.21E+11, which cannot. */
function wholeDigits(text: string): string {
  if (!/^\d\.\d+E\+\d+$/i.test(text)) return /^\d+\.0+$/.test(text) ? text.split('.')[0] : text;
  throw new ToposcoutError('invalid', `a spreadsheet has rounded the code ${text}: format its column as text`);
}
