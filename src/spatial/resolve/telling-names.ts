import { foldText } from '../../text/fold.js';
import { type Meaning, PREFECTURE, rankOf } from './meanings.js';

// What a name by itself tells of the division that its place lies in.

/** What a city gives its name to only within itself. 江苏大厦 and 中山公园 may stand anywhere. */
const CIVIC_ENDING =
  /(?:大学|学院|中学|博物[馆院]|图书馆|美术馆|机场|站|港|古城|开发区|高新区|新区|政府|动物园|植物园)$/;
/** What runs through or between divisions, and so lies in none for being named after it. */
export const SPANNING_ENDING =
  /(?:高原|平原|盆地|山脉|走廊|流域|海峡|铁路|高铁|高速|公路|国道|地区|沙漠|三角洲|运河|之路|大湾区|经济带|城市群|都市圈)$/;
/** Divisions whose short names honour a person or an ideal, as the parks and streets of every town do. */
const EVERYDAY_NAME = /^(?:中山|朝阳|和平|长安|新华|解放|东方|光明|太平|前进|红旗)[市县区]$/;

/** Whether a name lies in the division that it starts with; `rest` is what follows that division's name. */
export function namesItsDivision(rest: string, division: Meaning, isBorneOut: boolean): boolean {
  if (rest.length < 2 || SPANNING_ENDING.test(rest) || rest.startsWith('驻')) return false;
  const isNamed = isBorneOut && !EVERYDAY_NAME.test(division.place.name);
  return division.fit !== 'short' || isNamed || (rankOf(division.place) <= PREFECTURE && CIVIC_ENDING.test(rest));
}

/** A country, or a quarter of one such as 西南地区. */
export function liesInNoDivision(name: string): boolean {
  return /^(?:.{1,6}国|[东西南北中华]{1,2}部?地区)$/.test(foldText(name));
}
