import type { DatumClue } from './found-point.js';

/** What the name of an attribute, a field or a variable says of its value. */
type KeyMeaning =
  | {
      holds: 'lon' | 'lat';
      /** The rest of the key, which the two halves of one point share: `bd` in `bd_lat` and `bd_lng`. */
      family: string;
      /** The key alone does not show a position: `x` and `y` are as often pixels. */
      isVague: boolean;
    }
  | { holds: 'pair'; order: 'lon,lat' | 'lat,lon' | null; isVague: boolean };

const LON_WORD = /^(?:longt?itude|lng|long?|jingdu|jd|经度)$/;
const LAT_WORD = /^(?:latt?itude|lat|weidu|wd|纬度)$/;
const JOINED_AXIS = /^(g|b|bd|gd|map|baidu|google|gps|geo|poi|shop|hotel)(lng|lon|lat|longitude|latitude|x|y)$/;

/** The corners of a view, and where the reader is. */
const NO_PLACE = /^(?:min|max|sw|ne|south|north|east|west|bounds?|delta|span|offset|user|my|default|sll)$/;
const MAX_KEY_LENGTH = 40;

export function meaningOfKey(key: string): KeyMeaning | null {
  if (key.length > MAX_KEY_LENGTH) return null;
  const words = key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_:.$-]+|(?<=[a-z])(?=\d)/)
    .flatMap((word) => JOINED_AXIS.exec(word)?.slice(1) ?? word);
  if (words.some((word) => NO_PLACE.test(word))) return null;
  const joined = words.join('');
  if (/lat(?:itude)?(?:lng|lon)/.test(joined)) return { holds: 'pair', order: 'lat,lon', isVague: false };
  if (/(?:lng|long?|longitude)lat/.test(joined)) return { holds: 'pair', order: 'lon,lat', isVague: false };
  const axis = words.findIndex((word) => LON_WORD.test(word) || LAT_WORD.test(word) || word === 'x' || word === 'y');
  if (axis >= 0) {
    const holds = LON_WORD.test(words[axis]) || words[axis] === 'x' ? 'lon' : 'lat';
    return { holds, family: words.toSpliced(axis, 1).join(' '), isVague: words[axis].length <= 2 && !/度/.test(key) };
  }
  if (/coord|坐标|经纬/.test(joined)) return { holds: 'pair', order: null, isVague: false };
  return { holds: 'pair', order: null, isVague: true };
}

const DATUM_WORDS: readonly (readonly [RegExp, DatumClue])[] = [
  [/bd-?09|baidu|bmap|百度|(?<![a-z])bd(?![a-z])/i, 'bd09'],
  [/gcj|火星|国测局|高德|腾讯|gaode|amap|tencent|(?<![a-z])(?:gd|qq)(?![a-z])/i, 'gcj02'],
  [/wgs|cgcs|地球坐标|(?<![\d年安京])大地坐标|gps|天地图|谷歌地球|google ?earth/i, 'wgs84'],
  [/google|谷歌/i, 'google'],
];

/** The datum that a key, a header or a few words name; the last, if they name several. */
export function datumNamedIn(text: string): DatumClue | undefined {
  const spaced = text.replace(/(?<=\b(?:bd|gd|qq))(?=L[a-z]|l[ano][tgn]|[XY])/g, ' ');
  let last: { at: number; datum: DatumClue } | undefined;
  for (const [words, datum] of DATUM_WORDS) {
    const at = spaced.search(words);
    if (at > (last?.at ?? -1)) last = { at, datum };
  }
  return last?.datum;
}

export function isCentreKey(key: string): boolean {
  return /cent(?:er|re)|city/i.test(key);
}
