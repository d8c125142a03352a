import type { WorldDate } from '../domain/place.js';
import { datesIn } from '../text/dates.js';

/** The present system of divisions dates from then; what a page tells of earlier years is history. */
const FIRST_MODERN_YEAR = '1949';
/** A change since then may not have reached every gazetteer yet. */
const FIRST_RECENT_YEAR = '2000';

const ERA =
  /[夏商周秦汉晋隋唐宋辽金元明清](?:朝|代|初|末|时(?!代|间|尚))|[东西][周汉晋魏]|[南北]宋|西夏|春秋|战国|三国|南北朝|五代|民国|明清|唐宋|秦汉|隋唐|公元前?\d{1,3}年|古代|古时|相传|年间|[汉晋唐宋辽金元明清]..(?:元|[一二三四五六七八九十]{1,3})年|洪武|永乐年|嘉靖|万历|崇祯|顺治|康熙|雍正|乾隆|嘉庆|道光|咸丰(?!县)|同治|光绪|宣统|^(?!过去|最近|未来|今后|短短|连续|经过|历时|此后|前后)[\u4e00-\u9fff]{2}(?:元|[一二三四五六七八九十]{1,3})年(?:,|$)|[\u4e00-\u9fff]{2}(?:元|[一二三四五六七八九十]{1,3})年\((?:公元)?前?\d/;
/** A sentence may name an era and still speak of today: 始建于唐代的大雁塔位于…. */
const PRESENT = /^.{0,12}(?:始?建于|建自|距今|以来|至今)/;
const OPENING_LENGTH = 24;

/** Whether a folded sentence tells of the distant past. */
export function tellsOfThePast(sentence: string): boolean {
  const [opening] = sentence.slice(0, OPENING_LENGTH).split(/位于|地处|[坐座]落|是|,/);
  const year = opening.includes('年') ? datesIn(opening).at(-1)?.date : undefined;
  return (ERA.test(opening) || (year !== undefined && year < FIRST_MODERN_YEAR)) && !PRESENT.test(sentence);
}

/** 原严桥乡, 隋称“大兴殿” and 原为唐长安城, but not 平原 or 太原 before a name. */
const FORMERLY =
  /(?:(?:^|[,。;:(、于在为是由将的系])原|[秦汉晋隋唐宋辽金元明清古旧][代朝时初末]?[改更易始]?[称名]为?|[原曾][为是][秦汉晋隋唐宋辽金元明清][代朝]?)[“「"]?$/;
const MAX_CUE_LENGTH = 6;

/** Whether the words before an offset of a folded text say that the name there is no longer in use. */
export function isFormerNameAt(folded: string, start: number): boolean {
  return start > 0 && FORMERLY.test(folded.slice(Math.max(0, start - MAX_CUE_LENGTH), start));
}

/** Whether a change that a page recalls, rather than announces, lies too far back to bear on a current gazetteer. */
export function isLongAgo(date: WorldDate | null, sentence: string): boolean {
  return date === null ? ERA.test(sentence) : date < FIRST_RECENT_YEAR;
}
