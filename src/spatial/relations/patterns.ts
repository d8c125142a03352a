import type { Direction } from '../../domain/location.js';
import type { PlaceType } from '../../domain/place.js';
import type { RelativePosition } from '../../domain/relation.js';
import { oppositeOf } from '../geometry.js';
import type { Token } from './tokens.js';

/** A relation between tokens. `subject` stands for the clause's subject. */
export interface Statement extends Omit<RelativePosition, 'term'> {
  target: Token | 'subject';
  /** `earlier` is the place spoken of before the subject, which 其 points back to. */
  reference: Token | 'subject' | 'earlier';
  /** The tokens that state it. */
  terms: Token[];
  confidence: number;
}

export interface Match {
  /** The tokens of a named group that have one of these letters. */
  of(group: string, letters: string): Token[];
  /** A verb such as 位于 says that what follows is where the subject lies. */
  isGoverned: boolean;
  /** The clause before gave a distance, so that 云龙湖7公里 needs no verb. */
  followsDistance: boolean;
  folded: string;
}

interface Pattern {
  /** Over token letters; see `Letter`. */
  shape: RegExp;
  /** Null where the words turn out to state nothing, and other patterns may try. */
  read(match: Match): Statement[] | null;
}

/** A name with what may stand before it: 省会兰州, 河西重镇酒泉市. */
const NAME = '(?:[xNP]d?){0,2}[NC]';
const NAMES = `${NAME}(?:&${NAME})*`;
const BEARINGS = 'D(?:[&W]?D){0,3}';
/** …的民寨乡: a place that the words before describe. */
const DESCRIBED = `(?:(?:(?<of>d)[xP]?E?)?(?<described>N(?:&N(?![DSM]))*))`;

const SPREAD_TYPES: ReadonlySet<PlaceType | null> = new Set([
  'division',
  'area',
  'landform',
  'water',
  'sea',
  'transport',
]);

function pattern(source: string, read: Pattern['read']): Pattern {
  return { shape: new RegExp(source, 'yd'), read };
}

/** Tried in this order at each token. */
export const PATTERNS: readonly Pattern[] = [
  // 距郑州、洛阳分别为70公里和150公里
  pattern(`(?<verb>J)(?<references>${NAME}(?:&${NAME})+)(?:d?[EKJ]|x){0,2}(?<distance>M(?:&M)+)`, (match) => {
    const [references, distances] = [namesIn(match), match.of('distance', 'M')];
    if (references.length !== distances.length) return [];
    return distances.flatMap((distance, at) => {
      const position = { topology: null, direction: null, metres: distance.metres };
      return state(['subject'], [references[at]], [...match.of('verb', 'J'), distance], position, 0.85);
    });
  }),
  // 榆林窟位于其西南30公里
  pattern('(?<=^N)LPd?(?<term>D)(?<distance>M)?(?=$|d)', (match) => placed(match, ['subject'], ['earlier'], 0.8)),
  // 西距西安30公里, 距县城东北23公里的民寨乡
  pattern(
    `(?<from>D)?(?<verb>J)(?<references>${NAMES})P?(?:d?(?<to>D))?(?:d?[EKJ]|x){0,2}(?<distance>M)(?=(?:(?=d)${DESCRIBED})?)`,
    (match) => {
      const [from] = match.of('from', 'D');
      const to = match.of('to', 'D').filter(({ word }) => word?.topology === null);
      const [distance] = match.of('distance', 'M');
      const direction = from ? opposite(from) : (to[0]?.word?.direction ?? null);
      const position = { topology: null, direction, metres: distance.metres };
      return state(
        targetsOf(match, true),
        namesIn(match),
        [...match.of('from', 'D'), ...match.of('verb', 'J'), ...to, distance],
        position,
        0.92,
      );
    },
  ),
  // 南与南通市接壤, 东北与斯里兰卡相距675公里
  pattern(
    `(?:(?<bearings>${BEARINGS})(?:[xE]N|(?<across>x)(?=W))?)?[W&](?<references>${NAMES})[xPD]?(?<verb>V|K)E?(?<distance>M)?`,
    (match) => {
      // 西隔海峡与…相望, but not the rest of a run of bearings: 东南西三面与….
      const [across] = match.of('across', 'x');
      return across === undefined || '隔以沿跨'.includes(match.folded[across.start]) ? facing(match, 0.9) : null;
    },
  ),
  // 孔子墓西面为子贡庐墓处, 东北部有莲花山脉
  pattern(`(?:(?<references>N)d?|^P?d?)(?<term>D)(?<distance>M)?(?:Vd)?E(?<targets>${NAMES})(?![DSd])`, (match) => {
    if (match.isGoverned && namesIn(match).length > 0) return null;
    const references = namesIn(match);
    return placed(match, lastOfEach(match.of('targets', 'NC&')), references.length ? references : ['subject'], 0.8);
  }),
  // 东临大亚湾和大鹏湾, 东起中山路
  pattern(
    `(?<bearings>${BEARINGS})(?<verb>[AV])(?:x&)?(?<references>${NAMES}(?:W${NAMES}(?=V))?)(?<distance>M)?`,
    (match) => facing(match, 0.88),
  ),
  // 位于飞来峰与北高峰之间, 新城路与怀德街交叉口东300米
  pattern(`(?<references>${NAME}(?:[W&]${NAME})+)x?d?(?<term>I)(?:(?<bearing>D)(?<distance>M)?)?`, (match) => {
    if (!match.isGoverned) return null;
    const [bearing] = match.of('bearing', 'D');
    const [distance] = match.of('distance', 'M');
    const position = { direction: bearing?.word?.direction ?? null, metres: distance?.metres ?? null };
    const terms = [...match.of('term', 'I'), ...match.of('bearing', 'D'), ...match.of('distance', 'M')];
    return state(['subject'], namesIn(match), terms, { ...position, topology: 'near' }, 0.8);
  }),
  // 敦煌市东南25公里, 长江下游, 吐鲁番东部的飞跃火车站
  pattern(
    `(?<references>[NC](?:(?:&N){1,3}(?:x|(?=d?S)))?)P?d?S?(?<term>[DS])(?:d?S?(?<distance>M))?S?(?=${DESCRIBED}?(?<goesOn>P?d?D)?)`,
    (match) => {
      const [term] = match.of('term', 'DS');
      const [described] = match.of('described', 'N');
      // Outside a statement of position, 江南 or 山下 before a name is seldom a relation.
      const isPlain = term.end - term.start > 1 && (term.letter === 'D' || term.word?.topology === 'near');
      const isSpaced = described !== undefined && match.folded.slice(term.start - 1, described.start).includes(' ');
      if (!match.isGoverned && !(described && !isSpaced && (isPlain || match.of('distance', 'M').length > 0)))
        return null;
      return placed(match, targetsOf(match, false), namesIn(match), match.isGoverned ? 0.9 : 0.75);
    },
  ),
  // 距离市中心12公里,云龙湖7公里; 步行到西黄村站约300米
  pattern(`(?:(?<verb>A)|^|&)(?<references>${NAME})(?<distance>M)(?=$|&)`, (match) => {
    if (!match.followsDistance && match.of('verb', 'A').length === 0) return null;
    const distance = match.of('distance', 'M');
    const position = { topology: null, direction: null, metres: distance[0].metres };
    return state(['subject'], namesIn(match), [...match.of('verb', 'A'), ...distance], position, 0.78);
  }),
  // 毗邻香港, 横跨长江
  pattern(`(?<verb>V)(?<references>${NAMES})(?![d]?[DSM])`, (match) => facing(match, 0.8)),
  // 位于甘肃省敦煌市
  pattern('(?<verb>L)(?<references>N)(?=$|d[xX]|[LVJ])', (match) => {
    const [verb] = match.of('verb', 'L');
    // 在 alone mostly tells where something happened.
    if (verb.end - verb.start === 1) return null;
    return state(['subject'], namesIn(match), [verb], { topology: 'within', direction: null, metres: null }, 0.85);
  }),
];

function state(
  targets: readonly Statement['target'][],
  references: readonly Statement['reference'][],
  terms: Token[],
  position: Omit<RelativePosition, 'term'>,
  confidence: number,
): Statement[] {
  return targets.flatMap((target) =>
    references.map((reference) => ({ target, reference, terms, ...position, confidence })),
  );
}

/** The term tells where the targets lie. */
function placed(
  match: Match,
  targets: readonly Statement['target'][],
  references: readonly Statement['reference'][],
  confidence: number,
): Statement[] {
  const [term] = match.of('term', 'DS');
  const distance = match.of('distance', 'M');
  const metres = distance[0]?.metres ?? null;
  // 景区西部5公里 lies outside, whatever 部 means alone.
  const topology = metres !== null && term.letter === 'D' ? null : (term.word?.topology ?? null);
  const position = { topology, direction: term.word?.direction ?? null, metres };
  return state(targets, references, [term, ...distance], position, confidence);
}

/** Any bearing tells where the references lie, so the subject lies the other way. */
function facing(match: Match, confidence: number): Statement[] {
  const bearings = match.of('bearings', 'D');
  const [verb] = match.of('verb', 'AVK');
  const distance = match.of('distance', 'M');
  // Of several bearings and several names, the text does not say which goes with which.
  const bearing = bearings.length === 1 || namesIn(match).length === 1 ? bearings[0] : undefined;
  // In 向南流经, the bearing is that of the flow.
  const isCourse =
    verb.word?.topology === 'crosses' && bearing !== undefined && '向往'.includes(match.folded[bearing.start]);
  const position = {
    topology: distance.length > 0 ? 'disjoint' : (verb.word?.topology ?? null),
    direction: bearing && bearings.length === 1 && !isCourse ? opposite(bearing) : null,
    metres: distance[0]?.metres ?? null,
  };
  return state(['subject'], namesIn(match), [...(bearing ? [bearing] : []), verb, ...distance], position, confidence);
}

/** In 位于河西走廊西端的敦煌市西南, the first term places 敦煌市 and only the second the subject. */
function targetsOf(match: Match, isOwnVerb: boolean): Statement['target'][] {
  const described = match.of('described', 'N');
  if (described.length === 0) return match.isGoverned || isOwnVerb ? ['subject'] : [];
  if (!match.isGoverned) return described;
  if (match.of('of', 'd').length === 0) return ['subject'];
  const goesOn = match.of('goesOn', 'D').length > 0;
  if (match.of('distance', 'M').length === 0) return goesOn ? described : ['subject'];
  // 位于洛阳城南7公里的关林 places both. Of a township or a range, only the part that holds the subject is that far.
  return ['subject', ...described.filter(({ mention }) => !SPREAD_TYPES.has(mention?.type ?? null))];
}

function namesIn(match: Match): Token[] {
  return lastOfEach(match.of('references', 'NC&W'));
}

/** Of each item of a list, the name that its attributes lead up to. */
function lastOfEach(tokens: readonly Token[]): Token[] {
  const isName = (token: Token | undefined): boolean => token?.letter === 'N' || token?.letter === 'C';
  return tokens.filter((token, index) => isName(token) && !isName(tokens[index + 1]));
}

function opposite({ word }: Token): Direction | null {
  return word?.direction ? oppositeOf(word.direction) : null;
}
