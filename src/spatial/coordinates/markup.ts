import { type PageNode, type PageTree, TEXT, textOf } from '../../page/tree.js';
import { type FoundPoint, type PointForm, parsePair } from './found-point.js';
import { KeyedValues } from './keyed-values.js';
import { datumNamedIn } from './keys.js';
import { pointInMapLink } from './map-links.js';
import { pointsInScript } from './scripts.js';
import { pointsInTable, type TableCells } from './tables.js';

const HOLDS_DECIMAL = /\d[.°度]\d|geohack|@\d{7}/;
const LINK_ATTRIBUTE = /^(?:data-)?(?:href|src|url|original)$/;
const IGNORED_ATTRIBUTES = new Set(['style', 'class', 'd', 'coords', 'points', 'transform', 'srcset', 'viewbox']);
const NAME_ATTRIBUTE = /^(?:data-)?(?:(?:poi|shop|hotel|store|place|spot)-?)?name$|^data-title$/;
/** Elements whose one value may be an angle or a pair; after the first two, those of GeoRSS, W3C Geo and plain XML. */
const FIELD_TAGS = new Set(
  'meta input georss:point geo:lat geo:long lat lng lon latitude longitude coordinates'.split(' '),
);
const LAT_LON_KEY = /^(?:geo\.position|icbm|georss:point)$/i;
const MAX_VALUE_NODES = 4;

/** The points in a page's attributes, links, scripts, meta tags and tables. */
export function pointsInMarkup(tree: PageTree, cells: TableCells): FoundPoint[] {
  const points: FoundPoint[] = [];
  // Meta tags, hidden fields and microdata give each half of a point an element of its own.
  const fields = new KeyedValues();
  let placeName: string | undefined;
  for (let at = 1; at < tree.length; at++) {
    const node = tree[at];
    const { tag, attributes } = node;
    if (tag === TEXT) continue;
    if (tag === 'svg') {
      at = node.end;
    } else if (tag === 'script') {
      const form = attributes.type === 'application/ld+json' ? 'json-ld' : 'script';
      for (const point of pointsInScript(node.children[0]?.text ?? '', node, form)) points.push(point);
    } else if (tag === 'table') {
      for (const point of pointsInTable(tree, node, cells)) points.push(point);
    } else if (FIELD_TAGS.has(tag) || attributes.itemprop !== undefined) {
      if (attributes.name?.toLowerCase() === 'geo.placename') placeName = attributes.content?.split(/[,，;]/)[0];
      const point = pointInField(tree, node, fields);
      if (point !== null) points.push(point);
    }
    if (tag !== 'meta') addPointsInAttributes(node, points);
  }
  for (const point of points) if (point.form === 'meta') point.name ??= placeName;
  return points;
}

function pointInField(tree: PageTree, node: PageNode, fields: KeyedValues): FoundPoint | null {
  const { itemprop, property, name, id, content, value: given } = node.attributes;
  const key = itemprop ?? property ?? name ?? id ?? node.tag;
  const value = content ?? given ?? (node.end - node.start <= MAX_VALUE_NODES ? textOf(tree, node) : '');
  if (!HOLDS_DECIMAL.test(value)) return null;
  const form: PointForm = itemprop !== undefined ? 'microdata' : node.tag === 'meta' ? 'meta' : 'attribute';
  const datum = node.tag.startsWith('geo') ? 'wgs84' : undefined;
  const quote = `${key}=${value}`;
  // Baidu's `location` tag gives the city that a site serves.
  const cityPoint = /coord=([\d.,]+)/.exec(value)?.[1];
  if (cityPoint !== undefined || LAT_LON_KEY.test(key)) {
    const pair = parsePair(cityPoint ?? value, cityPoint === undefined ? 'lat,lon' : null);
    const city = /city=([^;]+)/.exec(value)?.[1];
    return pair && { ...pair, form, node, quote, datum, name: city, isViewCentre: cityPoint !== undefined };
  }
  const spot = fields.add(key, value);
  return spot && { ...spot, datum: spot.datum ?? datum, form, node };
}

function addPointsInAttributes(node: PageNode, points: FoundPoint[]): void {
  const { attributes } = node;
  let values: KeyedValues | undefined;
  for (const key in attributes) {
    const value = attributes[key] as string;
    if (key === 'class' || value.length < 4 || !HOLDS_DECIMAL.test(value) || IGNORED_ATTRIBUTES.has(key)) continue;
    const linked = LINK_ATTRIBUTE.test(key) ? pointInMapLink(value, node) : null;
    if (linked !== null) {
      points.push(linked);
    } else if (/[={(]/.test(value) && /[a-z]/i.test(value)) {
      // A handler, a JSON value or the query of a link to the site's own map.
      for (const point of pointsInScript(value, node, 'attribute')) points.push(point);
    } else {
      values ??= new KeyedValues();
      values.add(key, value);
    }
  }
  const spots = values?.spots() ?? [];
  if (spots.length === 0) return;
  const entries = Object.entries(attributes);
  const name = entries.find(([key, value]) => NAME_ATTRIBUTE.test(key) && /\p{Script=Han}/u.test(value ?? ''))?.[1];
  const datum = datumNamedIn(entries.find(([key]) => /coord-?(?:type|sys)|crs|datum/.test(key))?.[1] ?? '');
  for (const spot of spots) points.push({ ...spot, datum: spot.datum ?? datum, form: 'attribute', node, name });
}
