import type { Span } from '../../domain/mention.js';
import { divisionsIn, nameBefore, placeEnding, placeOpening, type Sentence, type Unit } from './units.js';

/** One thing that a sentence does to places. A notice takes several acts to make one change. */
export interface Act {
  verb:
    | 'rename'
    | 'retype'
    | 'name'
    | 'replace'
    | 'merge'
    | 'split'
    | 'absorb'
    | 'transfer'
    | 'inherit'
    | 'abolish'
    | 'create';
  from: Unit[];
  to: Unit[];
  /** The verb's place in the block. */
  term: Span;
}

type Groups = Partial<Record<'from' | 'to', Span>>;

interface Form {
  verb: Act['verb'];
  words: RegExp;
  read?(sentence: Sentence, groups: Groups): [from: Unit[], to: Unit[]] | null;
}

const RUN = '[^,:]{2,120}?';
const CLAUSE_START = '(?<=^|[,:(])';
/** What opens a clause before its first name: an item's number, a date, or who decided. */
const LEAD_IN =
  /^(?:.*(?:同意(?:你[省市区县])?|批准|批复|决定|关于|[\d一二三四五六七八九十][年月日]起?|[将把](?![军乐]))| *[\d一二三四五六七八九十]{1,3}[、.)])? */;
const NOW = '(?:正式|现已|已经|已|现|又|再|被|拟|即将|将|也|同时|一并|整建制|成建制|整体){0,3}';
const CREATE = '(?:合并|恢复|同时|并|分别)?(?:设立|设置|恢复|组建|成立|建立|改设为?|改建为?|新设立?|增设|设|建)';
const LIST_END = '(?=$|[,:]|的(?:批复|通知|公告|请示|决定)|给|后|并|、[设撤])';
const AREA = '(?:的|所辖的?)?(?:全部|原)?(?:行政区域|行政区划|区域|辖区|管辖范围)';

function form(verb: Act['verb'], source: string, read?: Form['read']): Form {
  return { verb, words: new RegExp(source, 'dg'), read };
}

/** A later form does not read a verb that an earlier one has. */
const FORMS: readonly Form[] = [
  form(
    'rename',
    `${CLAUSE_START}(?<from>[^,:为]{5,120}?)(?:分别|依次)?(?<verb>[更改]名为)(?<to>${RUN})${LIST_END}`,
    inParallel,
  ),
  form(
    'rename',
    `(?:(?<=、)|${CLAUSE_START})(?<from>[^,:(、]{0,60}?)(?:的?名称)?${NOW}(?<verb>(?:更名|改名|易名|改称|更改|变更)[为成]?|改为|改设为|升格为|升为|规范为)(?<to>[^,:)、]{2,40})`,
    renamed,
  ),
  form('rename', '(?<verb>改)(?<from>[^,:为]{2,12})为(?<to>[^,:]{2,20})', (sentence, groups) => both(sentence, groups)),
  form('name', '(?<verb>[命定]名为):?(?<to>[^,:]{2,40})', (sentence, { to }) => {
    const unit = placeOpening(sentence, to as Span);
    // 被命名为示范基地 is an honour, and 故命名为… tells how an old name came about.
    return unit && !/[被故而乃]|所以|因此/.test(sentence.text.slice(0, (to as Span).start)) ? [[], [unit]] : null;
  }),
  form(
    'retype',
    `${CLAUSE_START}(?<from>[^,:、]{2,40}?)${NOW}(?<verb>撤[县市乡镇][设改建](?:[区市镇]|街道))`,
    (sentence, { from }) => {
      const unit = placeEnding(sentence, from as Span);
      return unit && [[unit], []];
    },
  ),
  form('replace', `(?<verb>撤[销消])(?<from>${RUN})[,、]? ?${CREATE}(?<to>${RUN})${LIST_END}`),
  form('replace', `设立(?<to>${RUN})[,、](?:同时)?(?<verb>撤[销消])(?<from>${RUN})${LIST_END}`),
  form(
    'merge',
    `撤[销消](?<from>${RUN}),将?(?:其|该.)(?:${AREA})?${NOW}(?<verb>并入|划归)(?<to>${RUN})(?:管[辖理]|${LIST_END})`,
  ),
  form(
    'merge',
    `${CLAUSE_START}(?<from>${RUN})${NOW}(?<verb>合并|整合),?(?:为|成为?|称|设立|组建|成立|建立)(?<to>${RUN})${LIST_END}`,
  ),
  form(
    'split',
    `${CLAUSE_START}(?<from>${RUN})${NOW}(?<verb>分设为?|拆分[为成]|分拆为|析[出置设](?:设立)?)(?<to>${RUN})${LIST_END}`,
  ),
  form(
    'split',
    `(?<verb>从|析)(?<from>${RUN})(?:部分[地区]域)?(?:中?[析划分]出[^,:]{0,60}?,?)?(?:设立|新设|增设|置)(?<to>${RUN})${LIST_END}`,
  ),
  form('inherit', `以(?<from>${RUN})${AREA}[^,:]{0,80}?(?<verb>作?为)(?<to>${RUN})${AREA}`),
  form('inherit', `以(?<from>${RUN})${AREA}(?<verb>设立)(?<to>${RUN})${LIST_END}`),
  form('inherit', `以(?<from>${RUN})和[^,:]{2,120}?(?<verb>为)(?<to>${RUN})${AREA}`),
  form('inherit', `${CLAUSE_START}(?<to>[^,:、]{2,20}?):?(?<verb>辖|的行政区域[为包括]{1,2})(?<from>原${RUN})${AREA}`),
  form('absorb', `${CLAUSE_START}(?<from>${RUN})(?:${AREA})?${NOW}(?<verb>并入)(?<to>${RUN})(?:管[辖理])?${LIST_END}`),
  form(
    'transfer',
    `${CLAUSE_START}(?<from>${RUN})(?:${AREA})?${NOW}(?<verb>划归|划入|划给|改隶|改属|改由)(?<to>${RUN})(?:管[辖理]|领导|代管|${LIST_END})`,
  ),
  form('abolish', `(?<verb>撤[销消])(?<from>${RUN})${LIST_END}`),
  form('create', `(?<verb>新设立?|设立|增设|恢复)(?!的)(?<to>${RUN})${LIST_END}`),
];

/** A quick test for whole blocks. */
export const MAY_CHANGE =
  /[更改易命定]名|改[称为设隶属由]|撤[销消县市乡镇]|设立|[新增分]设|合并|并入|划[归入给]|析[出置设]|升格?为|[拆分][分拆]|行政区域|整合|规范为|[变更][更改]为/;
const DENIED = /(?:不|未|没有|无意|暂不|不得|不予|不会|不再|是否|会否|反对|传言|谣言|网传|如果|若)[^,:]{0,12}$/;

export function actsIn(sentence: Sentence): Act[] {
  const acts: Act[] = [];
  const taken: Span[] = [];
  for (const { verb, words, read = both } of FORMS) {
    for (const match of sentence.text.matchAll(words)) {
      const spans = Object.entries(match.indices?.groups ?? {}).map(([name, [start, end]]) => [name, { start, end }]);
      const groups = Object.fromEntries(spans) as Groups & { verb: Span };
      if (groups.from)
        groups.from.start += (
          LEAD_IN.exec(sentence.text.slice(groups.from.start, groups.from.end)) as RegExpExecArray
        )[0].length;
      const isRead =
        verb !== 'inherit' && taken.some(({ start, end }) => start <= groups.verb.start && groups.verb.start < end);
      if (isRead || DENIED.test(sentence.text.slice(0, groups.verb.start))) continue;
      const units = read(sentence, groups);
      if (units === null) continue;
      const term = { start: sentence.offset + groups.verb.start, end: sentence.offset + groups.verb.end };
      acts.push({ verb, from: units[0], to: units[1], term });
      if (verb === 'inherit') continue;
      taken.push({
        start: Math.min(groups.verb.start, groups.from?.start ?? match.index),
        end: verb === 'rename' ? groups.verb.end : match.index + match[0].length,
      });
    }
  }
  return acts;
}

function both(sentence: Sentence, groups: Groups): [Unit[], Unit[]] | null {
  const [from, to] = [groups.from, groups.to].map((span) => (span ? divisionsIn(sentence, span) : []));
  return (groups.from && from.length === 0) || (groups.to && to.length === 0) ? null : [from, to];
}

function renamed(sentence: Sentence, groups: Groups): [Unit[], Unit[]] | null {
  const { from, to } = groups as Required<Groups>;
  const isPlain = /名|称/.test(sentence.text.slice(from.end, to.start));
  // Anything can be 改为 anything; only between divisions is it surely a new name.
  if (!isPlain) return both(sentence, groups);
  const after = placeOpening(sentence, to);
  const before = placeEnding(sentence, from);
  const isLeftOut = /^(?:于?[\d年月日 ]*|该.{1,2}|其)后?$/.test(sentence.text.slice(from.start, from.end));
  const old = isLeftOut ? nameBefore(sentence, from.start) : before;
  return after && old && [[old], [after]];
}

/** 城区、郊区分别更名为京口区、润州区. */
function inParallel(sentence: Sentence, groups: Groups): [Unit[], Unit[]] | null {
  const units = both(sentence, groups);
  return units !== null && units[0].length > 1 && units[0].length === units[1].length ? units : null;
}
