import { NUMERAL, parseNumeral } from '../../text/numerals.js';

const METRES_IN: Readonly<Record<string, number>> = {
  公里: 1000,
  千米: 1000,
  km: 1000,
  海里: 1852,
  海浬: 1852,
  浬: 1852,
  英里: 1609,
  华里: 500,
  里: 500,
  公尺: 1,
  米: 1,
  m: 1,
};

const HEDGE =
  '(?:大约|大概|约为|约有|约|仅仅|仅有|仅|只有|不足|不到|不过|将近|超过|近|大致|均为|均|达|直线距离|直线|步行|车程|行程)';
/** 千 is left to the unit where both could take it: 五千米 is five kilometres either way. */
const DISTANCE = new RegExp(
  `(?:${HEDGE} ?){0,3}(${NUMERAL})[余多来]?(?: ?(?:公里|千米|米|km)? ?[-~—–至到]{1,2} ?(${NUMERAL})[余多]?)? ?` +
    `(${Object.keys(METRES_IN).join('|')})(?![a-z2²³/])(半)?` +
    '(?:左右|开外|以外|之外|之遥|以内|有余|多|许|远|处|外|路程|车程|的地方|的位置|地|路(?![东南西北])){0,3}',
  'iy',
);
const CAN_START = /[\d〇零一二两三四五六七八九十廿卅百千万半大约仅只不将近均达直步车行]/;
/** What follows a height, a speed or a size. */
const OTHER_MEASURE = /^(?:高(?![速铁新])|深(?!圳)|宽|长(?![江城安沙春])|见方|每)/;

/** Half the way round the Earth. */
const MAX_METRES = 20_000_000;

interface Distance {
  /** A range gives its middle. */
  metres: number;
  end: number;
}

/** The distance that starts at this offset of a folded text, with the words that hedge it. */
export function distanceAt(folded: string, start: number): Distance | null {
  if (!CAN_START.test(folded[start])) return null;
  DISTANCE.lastIndex = start;
  const match = DISTANCE.exec(folded);
  if (match === null) return null;
  const [written, first, second, unit, half] = match;
  const end = start + written.length;
  const low = parseNumeral(first);
  const high = second === undefined ? low : parseNumeral(second);
  if (low === null || high === null || OTHER_MEASURE.test(folded.slice(end, end + 2))) return null;
  // In 500米至1公里 the lower bound has a unit of its own.
  const lowUnit = /^[余多来]? ?(公里|千米|米)/.exec(written.slice(written.indexOf(first) + first.length))?.[1] ?? unit;
  const [lowMetres, highMetres] = [low * metresIn(second ? lowUnit : unit), (high + (half ? 0.5 : 0)) * metresIn(unit)];
  const metres = Math.round(second ? (lowMetres + highMetres) / 2 : highMetres);
  return metres > 0 && metres <= MAX_METRES ? { metres, end } : null;
}

function metresIn(unit: string): number {
  return METRES_IN[unit.toLowerCase()];
}
