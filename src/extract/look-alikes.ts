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
/** Many personal names end in 峰, 山, 海 or 江; a title beside one gives it away. */
const TITLE_BEFORE = /(?:书记|[省市县区镇乡局校院部]长|主任|主席|记者|通讯员|教授|经理|董事长|作者|编辑|摄影):? ?$/;
const TITLE_AFTER = /^(?:等?(?:同学|同志|先生|女士|老师|教授|院士)|表示|\(\d{4}年?[-—~])/;
const MAX_PERSONAL_NAME_LENGTH = 3;
const SURE = 0.6;
const SHORT_NAMES = /^(?:[\u4e00-\u9fff]{2,3}、){3,30}[\u4e00-\u9fff]{2,3}$/;

/**
 * Drops what the tagger takes for a place of its own: the subdistricts of 文昌路、人民路2个街道, which are no roads,
 * the praise in 有“塞上江南”之称, people, and kinds of place such as 国家地质公园.
 */
export function withoutLookAlikes(folded: string, tagged: readonly Mention[]): readonly Mention[] {
  if (tagged.length === 0) return tagged;
  if (isListOfPeople(folded, tagged)) return [];
  const mentions = tagged.filter((mention) => !isNoName(folded, mention));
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

function isNoName(folded: string, mention: Mention): boolean {
  const name = folded.slice(mention.start, mention.end);
  return (
    isDescribedKind(name) ||
    NO_NAME.test(name) ||
    (folded[mention.end] === '坐' && isDatumWord(name)) ||
    isPerson(folded, mention)
  );
}

/** A line of short names of which the tagger takes hardly any for a place's. */
function isListOfPeople(folded: string, tagged: readonly Mention[]): boolean {
  if (!SHORT_NAMES.test(folded) || tagged.some(({ type }) => type === 'division')) return false;
  return tagged.filter(({ confidence }) => confidence >= SURE).length <= folded.split('、').length / 4;
}

function isPerson(folded: string, { start, end, type }: Mention): boolean {
  if (end - start > MAX_PERSONAL_NAME_LENGTH || type === 'division' || /[村路街寺]/.test(folded[end - 1])) return false;
  return TITLE_AFTER.test(folded.slice(end, end + 8)) || TITLE_BEFORE.test(folded.slice(Math.max(0, start - 5), start));
}
