import type { MentionClaim } from '../domain/claim.js';
import { isGenericPhrase } from '../spatial/relations/generic-phrases.js';
import { foldText } from '../text/fold.js';

const COUNTY_OR_LARGER = /[省市县区州郡旗盟]$/;
/** 五湖 and 四堤 count things more often than they name one. */
const COUNT = /^[一二三四五六七八九十].$/;
/** 唐长安城 and 隋大兴宫 are told apart from what stands there now. */
const OF_A_DYNASTY = /^(?:[秦汉隋唐古]|[秦汉唐宋元明清]代).{2,}(?<!长)[宫殿城府]$/;
/** From this many uses on, the page itself bears a name out. */
const MIN_TELLING_USES = 3;

/**
 * The confidence that a name which the gazetteer lacks is that of a place of today. The tagger only tells how much
 * it looks like a name in its sentence.
 */
export function confidenceOfNewName({ place, type, about, evidence, count, confidence }: MentionClaim): number {
  const name = foldText(place);
  const doubts: [applies: boolean, factor: number][] = [
    // Divisions are on record, so one more inside a known one is a former name or a slip, unless a notice sets it up.
    [type === 'division' && about.parentId !== null, COUNTY_OR_LARGER.test(name) ? 0.55 : 0.8],
    // People, dishes and brands have no generic ending.
    [type === null && count < MIN_TELLING_USES, 0.7],
    [name.length === 2 && count < MIN_TELLING_USES, COUNT.test(name) ? 0.5 : 0.85],
    [OF_A_DYNASTY.test(name), 0.55],
    [isGenericPhrase(name), 0.6],
    // A title that the text does not take up names a channel or a list: 陕西站, 涪陵小区.
    [evidence.zone === 'title', 0.6],
  ];
  const doubted = doubts.reduce((product, [applies, factor]) => (applies ? product * factor : product), confidence);
  return Math.round(doubted * 1000) / 1000;
}
