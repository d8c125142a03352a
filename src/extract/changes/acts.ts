import type { Span } from '../../domain/mention.js';
import { FORMS, type Groups, type Verb } from './forms.js';
import type { Sentence, Unit } from './units.js';

/** One thing that a sentence does to places. A notice takes several acts to make one change. */
export interface Act {
  verb: Verb;
  from: Unit[];
  to: Unit[];
  /** The verb's place in the block. */
  term: Span;
}

/** What opens a clause before its first name: an item's number, a date, or who decided. */
const LEAD_IN =
  /^(?:.*(?:同意(?:你[省市区县])?|批准|批复|决定|关于|[\d一二三四五六七八九十][年月日]起?|[将把](?![军乐]))| *[\d一二三四五六七八九十]{1,3}[、.)])? */;
const DENIED = /(?:不|未(?![央来])|没有|无意|是否|会否|反对|传言|谣言|网传|如果|若(?![羌尔]))[^,:]{0,12}$/;
const AUTHORITY = /同意|批准|批复|决定|国务院|政府|民政/;

/** @param isOfficial the sentence stands in an official document */
export function actsIn(sentence: Sentence, isOfficial: boolean): Act[] {
  const { text, offset } = sentence;
  const acts: Act[] = [];
  const taken: Span[] = [];
  for (const { verb, words, read } of FORMS) {
    for (const match of text.matchAll(words)) {
      const groups = groupsOf(match, text);
      const isRead = taken.some(({ start, end }) => start <= groups.verb.start && groups.verb.start < end);
      if ((isRead && verb !== 'inherit') || DENIED.test(text.slice(0, groups.verb.start))) continue;
      const units = read(sentence, groups);
      if (units === null) continue;
      const [from, to] = units;
      const isBare = verb === 'create' || verb === 'abolish';
      // 设立吸烟区 and 恢复上市 have a division's ending too.
      if (
        isBare &&
        !((isOfficial || AUTHORITY.test(text)) && [...from, ...to].some((unit) => isSurelyPlace(unit, sentence)))
      )
        continue;
      if (verb === 'name' && !isOfficial && !AUTHORITY.test(text) && !/正式|拟/.test(text)) continue;
      acts.push({ verb, from, to, term: { start: offset + groups.verb.start, end: offset + groups.verb.end } });
      const start = Math.min(groups.verb.start, groups.from?.start ?? match.index);
      if (verb !== 'inherit')
        taken.push({ start, end: verb === 'rename' ? groups.verb.end : match.index + match[0].length });
    }
  }
  return acts;
}

function groupsOf(match: RegExpMatchArray, text: string): Groups & { verb: Span } {
  const spans = Object.entries(match.indices?.groups ?? {}).map(([name, [start, end]]) => [name, { start, end }]);
  const groups = Object.fromEntries(spans) as Groups & { verb: Span };
  const { from } = groups;
  if (from) from.start += (LEAD_IN.exec(text.slice(from.start, from.end)) as RegExpExecArray)[0].length;
  return groups;
}

function isSurelyPlace(unit: Unit, { mentions }: Sentence): boolean {
  return /(?:[县镇乡旗]|街道|苏木)$/.test(unit.name) || mentions.some(({ end }) => end === unit.end);
}
