import { unescape as unescapeQuery } from 'node:querystring';
import type { PageNode } from '../../page/tree.js';
import { fromBaiduMetres } from '../datum.js';
import { type DatumClue, type FoundPoint, type Pair, pairOfCells, parsePair } from './found-point.js';
import { datumNamedIn } from './keys.js';

interface LinkForm {
  service: RegExp;
  datum: DatumClue;
  /** Tried in order on the decoded address; each captures two numbers. */
  spots: readonly (readonly [pattern: RegExp, order: 'lon,lat' | 'lat,lon', shows: 'marker' | 'view'])[];
}

const NUMBER = String.raw`(-?\d{1,3}(?:\.\d{1,20})?)`;

function spot(before: string, between = ',[ +]?'): RegExp {
  return new RegExp(`(?:${before})${NUMBER}${between}${NUMBER}(?![\\d.])`, 'i');
}

const FORMS: readonly LinkForm[] = [
  {
    service: /^[^?#]*\bmap\.baidu\.com|^(?:baidumap|bdapp):/,
    datum: 'bd09',
    spots: [
      [spot('[?&](?:location|latlng|destination)=(?:[^&]{0,60}latlng:)?'), 'lat,lon', 'marker'],
      [spot('[?&]markers='), 'lon,lat', 'marker'],
      [spot('[?&]center='), 'lon,lat', 'view'],
    ],
  },
  {
    service: /^[^?#]*\b(?:amap|gaode)\.com|^(?:amapuri|androidamap|iosamap):/,
    datum: 'gcj02',
    spots: [
      [spot('[?&](?:position|to|dest|location|markers)=(?:[^&:]{0,30}:)?'), 'lon,lat', 'marker'],
      [spot('[?&](?:q=|p=\\w{1,20},)'), 'lat,lon', 'marker'],
      [spot('[?&]d?(?:lng|lon)=', '&d?lat='), 'lon,lat', 'marker'],
      [spot('[?&]d?lat=', '&d?(?:lng|lon)='), 'lat,lon', 'marker'],
      [spot('[?&]center='), 'lon,lat', 'view'],
    ],
  },
  {
    service: /^[^?#]*\bmap\.qq\.com|^qqmap:/,
    datum: 'gcj02',
    spots: [
      [spot('coord[:=]|[?&]markers=(?:[^&]{0,60}\\|)?'), 'lat,lon', 'marker'],
      [spot('[?&]pointx=', '&pointy='), 'lon,lat', 'marker'],
      [spot('[?&]center='), 'lat,lon', 'view'],
    ],
  },
  {
    service: /^[^?#]*\b(?:(?:maps|ditu)\.google(?:apis)?\.|google\.[a-z.]{2,6}\/maps|maps\.apple\.com)/,
    datum: 'google',
    spots: [
      [spot('!3d', '!4d'), 'lat,lon', 'marker'],
      [
        spot('[?&](?:q|query|daddr|destination|markers)=(?:loc:|[^&]{0,60}[|@])?|/(?:place|search)/'),
        'lat,lon',
        'marker',
      ],
      [spot('!2d', '!3d'), 'lon,lat', 'view'],
      [spot('[?&](?:ll|center)=|/@'), 'lat,lon', 'view'],
    ],
  },
  {
    service: /^[^?#]*\btianditu\.(?:gov\.cn|com|cn)/,
    datum: 'wgs84',
    spots: [
      [spot('[?&](?:lonlat|markers)='), 'lon,lat', 'marker'],
      [spot('[?&]center='), 'lon,lat', 'view'],
    ],
  },
  {
    service: /^[^?#]*\b(?:openstreetmap|osm)\.org/,
    datum: 'wgs84',
    spots: [
      [spot('[?&]mlat=', '&mlon='), 'lat,lon', 'marker'],
      [spot('[?&]mlon=', '&mlat='), 'lon,lat', 'marker'],
      [spot('[?&]marker='), 'lat,lon', 'marker'],
      [spot('[#&]map=\\d{1,2}/', '/'), 'lat,lon', 'view'],
    ],
  },
  { service: /^geo:/, datum: 'wgs84', spots: [[spot('^geo:(?:0,0\\?q=)?'), 'lat,lon', 'marker']] },
];

const GEOHACK = /geohack.*[?&]params=(?:([\d._]{1,30})_([NS])_([\d._]{1,30})_([EW])|(-?[\d.]{1,20});(-?[\d.]{1,20}))/;
const BAIDU_METRES = /^[^?#]*\bmap\.baidu\.com\/.*@(\d{7,8}(?:\.\d+)?),(\d{6,7}(?:\.\d+)?)/;
const DATUM_PARAMETER = /[?&](?:coord_?type|coordinate)=(\w+)/i;
/** `pagename` is left out: it names the article, whatever the point is of. */
const NAME_PARAMETER = /(?:[?&;|](?:title|name|poiname|dname|destName)[=:]|\/poi\/|\/place\/(?![-\d]))([^&;|/]{2,60})/;
const MAY_BE_MAP_LINK = /map|geo[:h]|ditu|gaode|osm\.org|bdapp/;
const MAX_LINK_LENGTH = 4_000;
/** A metre or so. */
const BAIDU_METRES_STEP = 1e-5;

/** The point in the address of a map service's page, picture or app. */
export function pointInMapLink(address: string, node: PageNode): FoundPoint | null {
  if (address.length > MAX_LINK_LENGTH || !MAY_BE_MAP_LINK.test(address)) return null;
  const link = unescapeQuery(address.trim());
  const spotted = geohackPoint(link) ?? baiduMetresPoint(link) ?? servicePoint(link);
  if (spotted === null) return null;
  const name = NAME_PARAMETER.exec(link)?.[1].replaceAll('+', ' ');
  return { ...spotted, form: 'map-link', node, quote: link, name };
}

type Spotted = Pair & Pick<FoundPoint, 'datum' | 'isViewCentre'>;

function servicePoint(link: string): Spotted | null {
  const form = FORMS.find(({ service }) => service.test(link));
  for (const [pattern, order, shows] of form?.spots ?? []) {
    const match = pattern.exec(link);
    const pair = match && (order === 'lon,lat' ? pairOfCells(match[1], match[2]) : pairOfCells(match[2], match[1]));
    if (!pair) continue;
    const datum = datumNamedIn(DATUM_PARAMETER.exec(link)?.[1] ?? '') ?? form?.datum;
    return { ...pair, datum, isViewCentre: shows === 'view' };
  }
  return null;
}

function geohackPoint(link: string): Spotted | null {
  const match = GEOHACK.exec(link);
  if (match === null || /globe:(?!earth)/i.test(link)) return null;
  const [, lat, northOrSouth, lon, eastOrWest, decimalLat, decimalLon] = match;
  const pair =
    lat === undefined
      ? parsePair(`${decimalLat},${decimalLon}`, 'lat,lon')
      : pairOfCells(`${lon.replaceAll('_', ' ')} ${eastOrWest}`, `${lat.replaceAll('_', ' ')} ${northOrSouth}`);
  return pair && { ...pair, datum: 'wgs84' };
}

function baiduMetresPoint(link: string): Spotted | null {
  const match = BAIDU_METRES.exec(link);
  if (match === null) return null;
  const { lon, lat } = fromBaiduMetres(Number(match[1]), Number(match[2]));
  return Math.abs(lon) <= 180 ? { lon, lat, stepDegrees: BAIDU_METRES_STEP, datum: 'bd09', isViewCentre: true } : null;
}
