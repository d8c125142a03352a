import type { Mention } from '../../domain/mention.js';
import type { TextBlock } from '../../page/blocks.js';
import { countBefore } from '../../text/spans.js';
import { asName } from './entry-name.js';
import { IN_PASSING, type Label, PLAIN } from './labels.js';

const MAX_LOOK_BACK = 600;
const LEAD_IN = '(?:的|其)?(?:中心点?|地理)?(?:位置|位于|地处|介于|地跨|坐落[于在]|处于|在|坐标|座标|经纬度|GPS)';
/** All that stands between a name and its own coordinates. */
const DIRECT_GAP = new RegExp(`^(?:附近|境内)?[ ,:(]{0,3}(?:${LEAD_IN}){0,3}[为是]?[ :(]{0,3}$`);
/** A name after these is what the place is measured from. */
const AS_REFERENCE = /(?:位于|地处|坐落[于在]|隶属于?|属于?|距离?|离|[临邻接靠连依]|[与和至起到])[^,。;]{0,30}$/;
const AS_SUBJECT =
  /^(?:\([^)]*\))?(?:[全市县区镇]?境|全[市县区镇]|风?景区)?(?:位于|地处|坐落|介于|是|的?(?:地理)?(?:坐标|位置)|(?:附近|海域)?发生)/;
const UNTAGGED_SUBJECT = new RegExp(
  `(?:^|[,。;、 ])(?![该本全其此这])([\\p{Script=Han}\\d]{1,14}(?:[村镇乡山峰岭湖河岛礁寺庙塔桥站园馆场厂库洞泉楼址区港湾]|[营基]地|观景台))[ (]{0,2}(?:${LEAD_IN}){0,3}[为是]?[ :(]{0,3}$`,
  'u',
);
const OWN_PART = /^(?:主峰|最高峰|景区|园区|保护区|市区|城区|辖区|矿区|项目区|测区|遗址|厂址|场址)$/;

/** The names that a block's words give a point at `offset`, likeliest first. */
export function namesBefore(
  block: TextBlock,
  blockIndex: number,
  mentions: readonly Mention[],
  offset: number,
): Label[] {
  const { folded, text } = block;
  const count = countBefore(mentions, offset, (mention) => mention);
  const labels: Label[] = [];
  const add = ({ name, type }: Mention): void => {
    labels.push({ name, type, blockIndex, standing: PLAIN, isTagged: true });
  };
  for (let last = count - 1; last >= 0 && offset - mentions[last].end <= MAX_LOOK_BACK; last--) {
    const chainEnd = last;
    while (last > 0 && chainEnd - last < 8 && mentions[last - 1].end === mentions[last].start) last--;
    const { start } = mentions[last];
    const { end } = mentions[chainEnd];
    const before = folded.slice(Math.max(0, start - 40), start);
    const after = folded.slice(end, Math.min(offset, end + 40));
    const isDirect = offset - end <= after.length && DIRECT_GAP.test(after);
    const opensSentence = /(?:^|[。;!?\]]) ?(?:\d{1,3}[.、] ?)?$/.test(before);
    // In 位于A市的X, the subject is X.
    const isReference =
      AS_REFERENCE.test(before) && !/(?:^|[。,])位于[^,。]*$/.test(isDirect && before.endsWith('的') ? before : '');
    if (isReference || !(isDirect || opensSentence || AS_SUBJECT.test(after))) continue;
    for (let at = chainEnd; at >= (isDirect ? last : chainEnd); at--) add(mentions[at]);
  }
  const lead = folded.slice(Math.max(0, offset - 40), offset);
  const untagged = UNTAGGED_SUBJECT.exec(lead);
  if (untagged !== null && !OWN_PART.test(untagged[1]) && !/位于|地处|[的在距是]/.test(untagged[1])) {
    const start = offset - lead.length + lead.lastIndexOf(untagged[1]);
    const end = start + untagged[1].length;
    const name =
      count > 0 && mentions[count - 1].end >= end - 2 && mentions[count - 1].end > start
        ? null
        : asName(text.slice(start, end));
    if (name !== null) labels.unshift({ name, type: null, blockIndex, standing: IN_PASSING, isTagged: false });
  }
  return labels;
}
