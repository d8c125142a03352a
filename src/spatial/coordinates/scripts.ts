import { unescape as unescapeQuery } from 'node:querystring';
import type { PageNode } from '../../page/tree.js';
import { fromBaiduMetres } from '../datum.js';
import { isInShiftedArea } from '../shifted-area.js';
import {
  type DatumClue,
  type FoundPoint,
  type PointForm,
  pairOfCells,
  parsePair,
  speaksForItself,
} from './found-point.js';
import { KeyedValues, type Spot } from './keyed-values.js';
import { datumNamedIn } from './keys.js';

/** What lies between one pair of braces. */
interface Scope {
  key: string;
  values: KeyedValues;
  names: string[];
  /** Under keys such as `projName`, which count where no plainer key gives a name. */
  likelyNames: string[];
  /** Points from calls and from inner scopes that have no name of their own. */
  spots: Spot[];
  /** JSON-LD gives events and articles a position too, but their names are no place names. */
  isNoPlace: boolean;
}

/** Most scripts fail this quickly. Only JSON-LD and attributes are read for rougher figures. */
const HOLDS_FINE_DECIMAL = /\d\d\.\d{3}/;
const NUMBER = String.raw`["']?(-?\d{1,8}\.\d{1,20})["']?`;
const CALL = String.raw`(?<![\w.])([\w.]{0,30}(?:Point|LngLat|LatLng|latLng|[mM]arker|setView|fromLonLat))\(\s{0,9}\[?\s{0,9}${NUMBER}\s{0,9},\s{0,9}${NUMBER}`;
const KEYED = String.raw`(?<![\w$@])([\w$@\u4e00-\u9fff]{1,40})\\?["']?\s{0,9}[:=]\s{0,9}(?:(\{)|\\?"([^"{}=&]{0,200}?)\\?"|'([^'{}=&]{0,200})'|(\[[-\d.,\s"']{5,70}\]|[-%][-\w%.]{1,400}|\d[\d.]{0,30}(?:,\d{1,3}\.\d{1,20})?))`;
const LABEL = String.raw`(?:Label|bindPopup|bindTooltip|setTitle)\(\s{0,9}["']([^"'<]{2,60})["']`;
const ROW = String.raw`[[(]\s{0,9}(?:["']([^"']{2,60})["']\s{0,9},\s{0,9})?${NUMBER}\s{0,9},\s{0,9}${NUMBER}(?:\s{0,9},\s{0,9}["']([^"']{2,60})["'])?`;
const TOKEN = new RegExp(`([{}])|${CALL}|${KEYED}|${LABEL}|${ROW}`, 'g');

const NAME_KEY =
  /^(?:(?:poi|shop|hotel|store|place|spot|scenic|sight|marker|point|station|cn|zh|community|resblock)_?)?(?:name|title)(?:_?(?:cn|zh))?$|^(?:名称|地名|mc)$/i;
const LIKELY_NAME_KEY =
  /^(?!.*(?:city|prov|district|area|region|county|country|town|street|road|line|addr|user|nick|author|contact|brand|type|cat|class|tag|file|img|image|icon|page|site|app|channel|parent|level|status)).+(?:name|名称)$/i;
const DATUM_KEY = /^(?:coord(?:inate)?_?(?:type|sys(?:tem)?)|crs|datum|map_?type)$/i;
const NO_PLACE_TYPE = /Event|Article|Posting|Person|Product|Review|Web(?:Page|Site)|Offer|Trip|Object/;
const CALL_DATUMS: readonly (readonly [RegExp, DatumClue])[] = [
  [/^BMap/, 'bd09'],
  [/^(?:AMap|qq\.maps|TMap|soso\.maps)/, 'gcj02'],
  [/^T\.?LngLat/, 'wgs84'],
  [/^(?:google\.maps|GLatLng)/, 'google'],
];

/**
 * The points in a script, a JSON text or a query string. Nothing is run: the text is read for calls and keyed values,
 * and each point takes the name in the innermost braces that have one.
 */
export function pointsInScript(source: string, node: PageNode, form: PointForm): FoundPoint[] {
  if (!HOLDS_FINE_DECIMAL.test(source) && (form === 'script' || !/lat/i.test(source))) return [];
  const named: Spot[] = [];
  const open = (key: string): Scope => ({
    key,
    values: new KeyedValues(),
    names: [],
    likelyNames: [],
    spots: [],
    isNoPlace: false,
  });
  const outer: Scope[] = [];
  let scope = open('');
  const close = (): void => {
    const inner = scope;
    scope = outer.pop() ?? open('');
    const spots = [...inner.spots, ...inner.values.spots(inner.key)];
    const markers = spots.filter(({ isViewCentre }) => !isViewCentre);
    const meant = markers.length > 0 ? markers : spots;
    const distinct = [...new Map(meant.map((spot) => [`${spot.lon},${spot.lat}`, spot])).values()];
    const isOnePlace = distinct.every(({ lon, lat }) => Math.hypot(lon - meant[0].lon, lat - meant[0].lat) < 0.02);
    if (inner.isNoPlace) return;
    if (inner.names.length === 0 && inner.likelyNames.length === 1) inner.names = inner.likelyNames;
    if (distinct.length === 0) {
      if (inner.key === 'properties') scope.names.push(...inner.names.slice(0, 1));
    } else if (inner.names.length === distinct.length) {
      for (const [index, spot] of distinct.entries()) named.push({ ...spot, name: inner.names[index] });
    } else if (isOnePlace && distinct.length <= MAX_FORMS_OF_POINT) {
      // An advertisement's title is several phrases, and its estate's name one.
      const name = inner.names.find((given) => !given.includes(' ')) ?? inner.names[0];
      for (const spot of distinct) (inner.names.length > 0 ? named : scope.spots).push({ ...spot, name });
    }
  };

  for (const match of source.matchAll(TOKEN)) {
    const [quote, brace, callee, first, second, key, opens, doubled, single, plain, label, ...row] = match;
    if (brace === '{' || opens !== undefined) {
      outer.push(scope);
      scope = open(key ?? '');
    } else if (brace === '}') {
      if (outer.length > 0) close();
    } else if (callee !== undefined) {
      const spot = spotOfCall(callee, first, second, source.slice(Math.max(0, match.index - 30), match.index));
      if (spot !== null) scope.spots.push({ ...spot, quote });
    } else if (key !== undefined) {
      const value = doubled ?? single ?? plain;
      if (NAME_KEY.test(key)) scope.names.push(...nameIn(value, form));
      else if (LIKELY_NAME_KEY.test(key)) scope.likelyNames.push(...nameIn(value, form));
      else if (isKeyedByName(key, value)) named.push(...spotNamed(key, value, quote));
      else if (key === '@type') scope.isNoPlace = NO_PLACE_TYPE.test(value) && !/Venue/.test(value);
      else if (DATUM_KEY.test(key)) scope.values.datum = datumNamedIn(value);
      else scope.values.add(key, value.replace(/["']/g, ''));
    } else if (label !== undefined) {
      scope.names.push(...nameIn(label, form));
    } else {
      const pair = parsePair(`${row[1]},${row[2]}`, null);
      const [name] = nameIn(row[0] ?? row[3] ?? '', form);
      if (pair && speaksForItself(pair)) (name === undefined ? scope.spots : named).push({ ...pair, quote, name });
    }
  }
  for (let left = outer.length; left >= 0; left--) close();
  return [...named, ...scope.spots].map((spot) => ({ ...spot, form, node }));
}

/** Charts keep their places as `'海门': [121.15, 31.89]`. */
function isKeyedByName(key: string, value: string): boolean {
  return value[0] === '[' && /^\p{Script=Han}{2,}$/u.test(key) && !/[坐座]标|经纬|位置|中心点?$/.test(key);
}

function spotNamed(name: string, value: string, quote: string): Spot[] {
  const pair = parsePair(value.replace(/["']/g, ''), null);
  return pair !== null && pair.stepDegrees < 0.02 && isInShiftedArea(pair) ? [{ ...pair, quote, name }] : [];
}

/** One place may be given in each of the datums. */
const MAX_FORMS_OF_POINT = 3;

function spotOfCall(callee: string, first: string, second: string, before: string): Omit<Spot, 'quote'> | null {
  const datum = CALL_DATUMS.find(([library]) => library.test(callee))?.[1];
  const isViewCentre = /cent(?:er|re)\w*[\s:=(]*(?:new )?$/i.test(before) || callee.endsWith('setView');
  if (datum === 'bd09' && Number(first) > 1e6) {
    return { ...fromBaiduMetres(Number(first), Number(second)), stepDegrees: 1e-5, datum, isViewCentre };
  }
  const isLatFirst = /LatLng$|^L\.|setView$/i.test(callee);
  const pair = isLatFirst ? pairOfCells(second, first) : pairOfCells(first, second);
  // Drawing libraries have points too.
  const isSure = datum !== undefined || /l(?:ng|on)|^L\./i.test(callee);
  return pair && (isSure || speaksForItself(pair)) ? { ...pair, datum, isViewCentre } : null;
}

/** Scripts name their own parts in Latin letters, so only JSON-LD may give a name without Chinese. */
function nameIn(value: string, form: PointForm): string[] {
  const name = unescapeQuery(value)
    .replace(/\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/<[^<>]*>|\\/g, '')
    .trim();
  return form === 'json-ld' || /\p{Script=Han}/u.test(name) ? [name] : [];
}
