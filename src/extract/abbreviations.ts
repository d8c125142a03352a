import type { MentionClaim, NameClaim } from '../domain/claim.js';
import { foldText } from '../text/fold.js';
import { evidenceOf, type Reading } from './reading.js';

/** No page says that the two are one place, so a person must. */
const CONFIDENCE = 0.45;
const MAX_LONG_NAMES = 50;

/** How each generic ending is cut short. */
const SHORT_ENDINGS: Readonly<Record<string, string>> = {
  大学: '大',
  学院: '院',
  中学: '中',
  小学: '小',
  医院: '院',
  博物馆: '博',
  博物院: '博',
  图书馆: '图',
};
const LONG_NAME = new RegExp(`^((?:[\\u4e00-\\u9fff]{2}){2,4})(${Object.keys(SHORT_ENDINGS).join('|')})$`);

/** Short forms that keep one character of each word, as 南师大 of 南京师范大学, where the page uses both. */
export function abbreviationClaims(reading: Reading, named: readonly MentionClaim[]): NameClaim[] {
  const owners = new Map<string, MentionClaim | null>();
  const longNames = named.filter(
    ({ place, evidence }) => evidence.zone !== 'chrome' && LONG_NAME.test(foldText(place)),
  );
  for (const claim of longNames.slice(0, MAX_LONG_NAMES)) {
    // A form that two of the page's names share belongs to neither.
    for (const form of shortForms(foldText(claim.place))) owners.set(form, owners.has(form) ? null : claim);
  }
  if (owners.size === 0) return [];
  const claims: NameClaim[] = [];
  const anyForm = new RegExp(`(?:${[...owners.keys()].join('|')})(?![学楼厦道街桥])`, 'g');
  for (const [blockIndex, { text, folded, zone }] of reading.page.blocks.entries()) {
    for (const { 0: form, index: start } of zone === 'chrome' ? [] : folded.matchAll(anyForm)) {
      const owner = owners.get(form);
      if (!owner) continue;
      owners.set(form, null);
      const span = { start, end: start + form.length };
      claims.push({
        kind: 'name',
        place: owner.place,
        type: owner.type,
        about: owner.about,
        other: text.slice(span.start, span.end),
        nameKind: 'alias',
        evidence: evidenceOf(reading, blockIndex, span, { reference: span }),
        method: 'abbreviation',
        confidence: CONFIDENCE,
      });
    }
  }
  return claims;
}

/** The first word, mostly a city, may also stay whole: 上海交大. */
function shortForms(name: string): string[] {
  const [, stem, ending] = LONG_NAME.exec(name) as RegExpExecArray;
  const [first, ...others] = stem.match(/../g) as string[];
  const rest = others.map((word) => (word[0] === '第' ? word[1] : word[0])).join('') + SHORT_ENDINGS[ending];
  return [first[0] + rest, first + rest];
}
