import type { Mention } from '../domain/mention.js';
import { isDatumWord, isDescribedKind } from '../spatial/relations/generic-phrases.js';

const COUNT =
  /等?(?:\d{1,3}|[二两三四五六七八九十]{1,3}) ?个(?:行政|建制|自然)?(?:街道|[镇乡村]|社区|居委会|居民委员会)/g;
const MAX_LIST_LENGTH = 300;
const COUNTABLE_TYPES: ReadonlySet<Mention['type']> = new Set([null, 'division', 'community', 'settlement']);
const AFTER_PRAISE = /^[”」"]?(?:之[称誉]|的?美[称誉名])/;
/** Praise (依山傍水), the titles of articles, and counts such as 两湖 and 千座翠岛. */
const NO_NAME =
  /^天下第|^[临依靠背面枕][山水河江湖海][居傍面临靠环].$|(?:游记|攻略|路线|简介|辖县|直属学校)$|^[二两几][关湖塔岛寺桥镇县省市区]$|^[两几十百千万][座条个处]../;

/**
 * Drops what the tagger takes for a place of its own: the subdistricts of 文昌路、人民路2个街道, which are no roads,
 * the praise in 有“塞上江南”之称, and kinds of place such as 国家地质公园.
 */
export function withoutLookAlikes(folded: string, tagged: readonly Mention[]): readonly Mention[] {
  if (tagged.length === 0) return tagged;
  const mentions = tagged.filter(({ start, end }) => !isNoName(folded.slice(start, end), folded, end));
  if (!/[个称誉美]/.test(folded)) return mentions;
  const inList = new Uint8Array(folded.length);
  for (const { index } of folded.matchAll(COUNT)) {
    const clause = folded
      .slice(Math.max(0, index - MAX_LIST_LENGTH), index)
      .split(/[,。;:辖个]/)
      .at(-1) as string;
    if (clause.includes('、')) inList.fill(1, index - clause.length, index);
  }
  return mentions.filter(
    ({ start, end, type }) =>
      (inList[start] === 0 || COUNTABLE_TYPES.has(type)) && !AFTER_PRAISE.test(folded.slice(end, end + 4)),
  );
}

function isNoName(name: string, folded: string, end: number): boolean {
  return isDescribedKind(name) || NO_NAME.test(name) || (folded[end] === '坐' && isDatumWord(name));
}
