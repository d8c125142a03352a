import type { Mention } from '../domain/mention.js';

const COUNT =
  /等?(?:\d{1,3}|[二两三四五六七八九十]{1,3}) ?个(?:行政|建制|自然)?(?:街道|[镇乡村]|社区|居委会|居民委员会)/g;
const MAX_LIST_LENGTH = 300;

/** In 文昌路、人民路2个街道 the names are those of subdistricts, and no roads; this drops such look-alikes. */
export function withoutCountedItems(folded: string, mentions: readonly Mention[]): readonly Mention[] {
  if (mentions.length === 0 || !folded.includes('个')) return mentions;
  const inList = new Uint8Array(folded.length);
  for (const { index } of folded.matchAll(COUNT)) {
    const clause = folded
      .slice(Math.max(0, index - MAX_LIST_LENGTH), index)
      .split(/[,。;:辖个]/)
      .at(-1) as string;
    if (clause.includes('、')) inList.fill(1, index - clause.length, index);
  }
  return mentions.filter(
    ({ start, type }) => inList[start] === 0 || type === null || ['division', 'community', 'settlement'].includes(type),
  );
}
