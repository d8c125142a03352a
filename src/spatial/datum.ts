import gcoordModule from 'gcoord';
import type { Datum, Wgs84Point, WrittenPoint } from '../domain/location.js';
import { isInShiftedArea } from './shifted-area.js';

// The package's types describe its CommonJS build, while Node loads its ES module.
const gcoord = gcoordModule as unknown as typeof gcoordModule.default;

const SYSTEMS = { gcj02: gcoord.GCJ02, bd09: gcoord.BD09 };

// gcoord shifts all of a box that also holds Seoul, Hanoi and Delhi, and applies BD-09 worldwide: hence the guards.

/** An `unknown` datum is read as WGS-84; the doubt belongs in the point's radius. */
export function toWgs84({ lon, lat, datum }: WrittenPoint): Wgs84Point {
  if (datum === 'wgs84' || datum === 'unknown' || !isInShiftedArea({ lon, lat })) return { lon, lat };
  const plain = gcoord.transform<[number, number]>([lon, lat], SYSTEMS[datum], gcoord.WGS84);
  return { lon: plain[0], lat: plain[1] };
}

export function fromWgs84({ lon, lat }: Wgs84Point, datum: Datum): WrittenPoint {
  if (datum === 'wgs84' || !isInShiftedArea({ lon, lat })) return { lon, lat, datum };
  const shifted = gcoord.transform<[number, number]>([lon, lat], gcoord.WGS84, SYSTEMS[datum]);
  return { lon: shifted[0], lat: shifted[1], datum };
}

/** Baidu's own Mercator metres (BD09MC) as BD-09 degrees. Read as Web Mercator they are some 20 km off. */
export function fromBaiduMetres(eastMetres: number, northMetres: number): WrittenPoint {
  const [lon, lat] = gcoord.transform<[number, number]>([eastMetres, northMetres], gcoord.BD09MC, gcoord.BD09);
  return { lon, lat, datum: 'bd09' };
}
