import type { Mention } from '../../domain/mention.js';
import { COUNTY, inside, type Meaning, type Meanings, rankOf } from './meanings.js';

const MAX_DIVISION_NAME_LENGTH = 15;
const MAX_SHORT_NAME_LENGTH = 4;
const GENERIC_ENDINGS = '省市区县州盟旗镇乡道木村处';
/** 南京西路 and 中山大道 are named after a division, and lie anywhere. */
export const ROAD_ENDING = /^[东西南北中]?[一二三四五六七八九十]?(?:路|大?街(?!道)|大道|道|巷|胡同|弄)/;

/**
 * The longest name of a division that starts at `start`. One inside `containers` goes before any other; without a
 * container, only a county or a larger division is believed.
 */
export function divisionAt(
  folded: string,
  start: number,
  containers: readonly Meaning[],
  meanings: Meanings,
): { end: number; options: Meaning[]; isInside: boolean } | null {
  let elsewhere: ReturnType<typeof divisionAt> = null;
  for (let end = Math.min(folded.length, start + MAX_DIVISION_NAME_LENGTH); end >= start + 2; end--) {
    if (end - start > MAX_SHORT_NAME_LENGTH && !GENERIC_ENDINGS.includes(folded[end - 1])) continue;
    const divisions = meanings.of(folded.slice(start, end)).filter(({ place }) => place.level !== null);
    if (divisions.length === 0) continue;
    const isRoad = ROAD_ENDING.test(folded.slice(end, end + 5));
    const meant = isRoad ? divisions.filter(({ fit }) => fit !== 'short') : divisions;
    const within = inside(meant, containers);
    if (within.length > 0) return { end, options: within, isInside: true };
    const large = meant.filter(({ place }) => rankOf(place) <= COUNTY);
    if (large.length > 0) elsewhere ??= { end, options: large, isInside: false };
  }
  return elsewhere;
}

/** The chain of divisions that a name or an address starts with, found by the gazetteer alone. */
export function leadingDivisions(folded: string, meanings: Meanings): Mention[] {
  const chain: Mention[] = [];
  let containers: readonly Meaning[] = [];
  for (let start = 0; ; ) {
    const found = divisionAt(folded, start, containers, meanings);
    if (found === null || (start > 0 && !found.isInside)) return chain;
    chain.push({ name: folded.slice(start, found.end), start, end: found.end, type: 'division', confidence: 1 });
    containers = found.options;
    start = found.end;
  }
}
