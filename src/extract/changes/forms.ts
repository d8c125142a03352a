import type { Span } from '../../domain/mention.js';
import { divisionsIn, nameBefore, placeEnding, placeOpening, type Sentence, type Unit } from './units.js';

export type Verb =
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

export type Groups = Partial<Record<'from' | 'to', Span>>;

interface Form {
  verb: Verb;
  words: RegExp;
  read(sentence: Sentence, groups: Groups): [from: Unit[], to: Unit[]] | null;
}

const RUN = '[^,:]{2,120}?';
const CLAUSE_START = '(?<=^|[,:(])';
const NOW = '(?:正式|现已|已经|已|现|又|再|被|拟|即将|将|也|同时|一并|整建制|成建制|整体){0,3}';
const CREATE = '(?:合并|恢复|同时|并|分别)?(?:设立|设置|恢复|组建|成立|建立|改设为?|改建为?|新设立?|增设|设|建)';
const LIST_END = '(?=$|[,:]|的(?:批复|通知|公告|请示|决定)|给|后|并|、[设撤])';
const AREA = '(?:的|所辖的?)?(?:全部|原)?(?:行政区域|行政区划|区域|辖区|管辖范围)';

function form(verb: Verb, source: string, read: Form['read'] = both): Form {
  return { verb, words: new RegExp(source, 'dg'), read };
}

/** A later form does not read a verb that an earlier one has. */
export const FORMS: readonly Form[] = [
  // 城区、郊区分别更名为京口区、润州区
  form(
    'rename',
    `${CLAUSE_START}(?<from>[^,:为]{5,120}?)(?:分别|依次)?(?<verb>[更改]名为)(?<to>${RUN})${LIST_END}`,
    inParallel,
  ),
  // 青石县更名为云川县
  form(
    'rename',
    `(?:(?<=、)|${CLAUSE_START})(?<from>[^,:(、]{0,60}?)(?:的?名称)?${NOW}(?<verb>(?:更名|改名|易名|改称|更改|变更)[为成]?|改为|改设为|升格为|升为|规范为)(?<to>[^,:)、]{2,40})`,
    renamed,
  ),
  // 改禹州为禹县
  form('rename', '(?<verb>改)(?<from>[^,:为]{2,12})为(?<to>[^,:]{2,20})'),
  // 命名为云栖路
  form('name', '(?<verb>[命定]名为):?(?<to>[^,:]{2,40})', (sentence, { to }) => {
    const unit = placeOpening(sentence, to as Span);
    // 被命名为示范基地 is an honour, and 故命名为… tells how an old name came about.
    return unit && !/[被故而乃曾]|所以|因此/.test(sentence.text.slice(0, (to as Span).start)) ? [[], [unit]] : null;
  }),
  // 江川县撤县设区
  form(
    'retype',
    `${CLAUSE_START}(?<from>[^,:、]{2,40}?)${NOW}(?<verb>撤[县市乡镇][设改建](?:[区市镇]|街道))`,
    (sentence, { from }) => {
      const unit = placeEnding(sentence, from as Span);
      return unit && [[unit], []];
    },
  ),
  // 撤销青石县,设立青石区
  form('replace', `(?<verb>撤[销消])(?<from>${RUN})[,、]? ?${CREATE}(?<to>${RUN})${LIST_END}`),
  // 设立青石区,撤销青石县
  form('replace', `设立(?<to>${RUN})[,、](?:同时)?(?<verb>撤[销消])(?<from>${RUN})${LIST_END}`),
  // 撤销青石县,将其并入云川市
  form(
    'merge',
    `撤[销消](?<from>${RUN}),将?(?:其|该.)(?:${AREA})?${NOW}(?<verb>并入|划归)(?<to>${RUN})(?:管[辖理]|${LIST_END})`,
  ),
  // 东山村与西山村合并为双山村
  form(
    'merge',
    `${CLAUSE_START}(?<from>${RUN})${NOW}(?<verb>合并|整合),?(?:为|成为?|称|设立|组建|成立|建立)(?<to>${RUN})${LIST_END}`,
  ),
  // 柳林镇分设为柳东镇、柳西镇
  form(
    'split',
    `${CLAUSE_START}(?<from>${RUN})${NOW}(?<verb>分设为?|拆分[为成]|分拆为|析[出置设](?:设立)?)(?<to>${RUN})${LIST_END}`,
  ),
  // 从华阳街道析出部分区域,设立梅岭街道
  form(
    'split',
    `(?<verb>从|析)(?<from>${RUN})(?:部分[地区]域)?(?:中?[析划分]出[^,:]{0,60}?,?)?(?:设立|新设|增设|置)(?<to>${RUN})${LIST_END}`,
  ),
  // 以原青石县的行政区域为青石区的行政区域
  form('inherit', `以(?<from>${RUN})${AREA}[^,:]{0,80}?(?<verb>作?为)(?<to>${RUN})${AREA}`),
  // 以原青石县的行政区域设立青石区
  form('inherit', `以(?<from>${RUN})${AREA}(?<verb>设立)(?<to>${RUN})${LIST_END}`),
  // 以原青石县和柳林县的两个乡为青石区的行政区域
  form('inherit', `以(?<from>${RUN})和[^,:]{2,120}?(?<verb>为)(?<to>${RUN})${AREA}`),
  // 青石区辖原青石县的行政区域
  form('inherit', `${CLAUSE_START}(?<to>[^,:、]{2,20}?):?(?<verb>辖|的行政区域[为包括]{1,2})(?<from>原${RUN})${AREA}`),
  // 南塘村并入北塘村
  form('absorb', `${CLAUSE_START}(?<from>${RUN})(?:${AREA})?${NOW}(?<verb>并入)(?<to>${RUN})(?:管[辖理])?${LIST_END}`),
  // 将桥头村划归青石镇管辖
  form(
    'transfer',
    `${CLAUSE_START}(?<from>${RUN})(?:${AREA})?${NOW}(?<verb>划归|划入|划给|改隶|改属|改由)(?<to>${RUN})(?:管[辖理]|领导|代管|${LIST_END})`,
  ),
  // 撤销郭庄镇
  form('abolish', `(?<verb>撤[销消])(?<from>${RUN})${LIST_END}`),
  // 设立滨湖区
  form('create', `(?<verb>新设立?|设立|增设|恢复)(?!的)(?<to>${RUN})${LIST_END}`),
];

/** A quick test for whole blocks. */
export const MAY_CHANGE =
  /[更改易命定]名|改[称为设隶属由]|撤[销消县市乡镇]|设立|[新增分]设|合并|并入|划[归入给]|析[出置设]|升格?为|[拆分][分拆]|行政区域|整合|规范为|[变更][更改]为/;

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

function inParallel(sentence: Sentence, groups: Groups): [Unit[], Unit[]] | null {
  const units = both(sentence, groups);
  return units !== null && units[0].length > 1 && units[0].length === units[1].length ? units : null;
}
