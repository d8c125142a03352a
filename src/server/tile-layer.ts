import { ToposcoutError } from '../domain/errors.js';
import type { Settings } from '../settings/settings.js';
import type { TileLayer } from './schemas/status.js';

const PROVIDERS: readonly { host: RegExp; datum: TileLayer['datum']; attribution: string }[] = [
  { host: /(^|\.)(autonavi|amap)\.com$/, datum: 'gcj02', attribution: '© 高德地图' },
  { host: /(^|\.)(gtimg|qq)\.com$/, datum: 'gcj02', attribution: '© 腾讯地图' },
  // CGCS2000 and WGS-84 differ by centimetres.
  { host: /(^|\.)tianditu\.(gov\.cn|com|cn)$/, datum: 'wgs84', attribution: '© 天地图' },
  { host: /(^|\.)openstreetmap\.org$/, datum: 'wgs84', attribution: '© OpenStreetMap contributors' },
];

type TileSettings = Pick<Settings, 'tileUrl' | 'tileDatum' | 'tileAttribution'>;

/** Null where the map is to stay offline. */
export function tileLayerOf({ tileUrl, tileDatum, tileAttribution }: TileSettings): TileLayer | null {
  if (tileUrl.length === 0) return null;
  const sources = tileUrl.map(mirrorsOf);
  const { hostname } = new URL(sources[0][0]);
  const provider = PROVIDERS.find(({ host }) => host.test(hostname));
  const datum =
    tileDatum?.toLowerCase().replace(/[-_ ]/g, '').replace('cgcs2000', 'wgs84') ?? provider?.datum ?? 'wgs84';
  if (datum !== 'wgs84' && datum !== 'gcj02') {
    throw new ToposcoutError('invalid', `--tile-datum must be wgs84 or gcj02, not "${tileDatum}".`);
  }
  return { sources, datum, attribution: tileAttribution ?? provider?.attribution ?? hostname };
}

/** `t{0-7}.example.com` stands for eight hosts. */
function mirrorsOf(template: string): string[] {
  const range = template.match(/\{(\d-\d|[a-z]-[a-z])\}/);
  const [first, last] = range ? [range[1].charCodeAt(0), range[1].charCodeAt(2)] : [0, 0];
  const mirrors = Array.from({ length: Math.max(1, last - first + 1) }, (_, at) =>
    range ? template.replace(range[0], String.fromCharCode(first + at)) : template,
  );
  const url = URL.parse(mirrors[0]);
  if (url?.hostname.includes('{')) {
    throw new ToposcoutError('invalid', 'Write the hosts of --tile-url as a range, such as t{0-7} or {a-c}.');
  }
  if (
    url === null ||
    !/^https?:$/.test(url.protocol) ||
    !['{z}', '{x}', '{y}'].every((part) => template.includes(part))
  ) {
    throw new ToposcoutError('invalid', '--tile-url must be an http or https URL with {z}, {x} and {y} in it.');
  }
  if (/(^|\.)(baidu|bdimg)\.com$/.test(url.hostname)) {
    throw new ToposcoutError('invalid', "Baidu's tiles use a grid of their own. Give those of Tianditu, OSM or Amap.");
  }
  return mirrors;
}
