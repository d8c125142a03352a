import { pick, type Random } from '../../dist/domain/random.js';
import type { LabelledSpan, LabelledText } from '../../dist/ner/labels.js';
import { parseMarked } from './labelled.js';
import type { NamePool } from './name-pool.js';
import { type Division, shortNameOf } from './place-lists.js';

const SWAPPED_SHARE = 0.75;

/** The sentence with most of its names swapped for others of their kind. */
export function swapNames({ text, spans }: LabelledText, pool: NamePool, random: Random): LabelledText {
  let swapped = '';
  let copiedTo = 0;
  const moved = spans.map(({ start, end, kind }): LabelledSpan => {
    const name = text.slice(start, end);
    swapped += text.slice(copiedTo, start);
    const newStart = swapped.length;
    swapped += kind === 'place' && random() < SWAPPED_SHARE ? pool.like(name) : name;
    copiedTo = end;
    return { start: newStart, end: swapped.length, kind };
  });
  return { text: swapped + text.slice(copiedTo), spans: moved };
}

const OPENINGS = ['', '', '', '地址:', '地址：', '位于', '坐落在', '地处', '家住', '隶属于', '来到'];
const SITES = ['hotel', 'shop', 'complex', 'estate', 'school', 'park', 'station', 'bridge', 'zone', 'museum'];
const SIDES = ['', '内', '旁', '对面', '附近', '东侧', '西北角', '南200米', '向北500米路东', '西', '3楼', '2号楼'];

/** A true chain of divisions, each by its full or short name, then a made-up village, road or site. */
export function generateAddress(pool: NamePool, random: Random): LabelledText {
  const units: string[] = [];
  let division: Division | null = pick(pool.divisionsByDepth[pick([1, 2, 2, 3, 3], random)], random);
  const shortShare = pick([0, 0, 0.5, 1], random);
  for (; division !== null; division = division.parent) {
    const name = (random() < shortShare ? shortNameOf(division.name) : null) ?? division.name;
    if (units.length === 0 || random() < 0.75) units.unshift(`[${name}]`);
  }
  const house = `${1 + Math.floor(random() * 300)}号`;
  const road = (): string => `[${pool.ofGroup('road')}]`;
  const site = (): string => `[${pool.ofGroup(pick(SITES, random))}]${pick(SIDES, random)}`;
  const tails = [
    () => pick(['', '境内', '。', '东南部'], random),
    () => `[${pool.stem()}村]${pick(['', '三组', '东', house], random)}`,
    () => road() + house,
    () => road() + house + site(),
    () => `${road() + house}（${site()}）`,
    () => `${road()}与${road()}交叉口`,
    () => road() + site(),
  ];
  return parseMarked(pick(OPENINGS, random) + units.join('') + pick(tails, random)());
}

const SEPARATORS = [' ', ' ', '、', '|', ' | ', '，', '/', '-', '——', '→', ' > ', '_', ' · '];
const TOPICS =
  '旅游 酒店 天气 地图 新闻 美食 景点 租房 楼盘 招聘 攻略 特产 房产 团购 论坛 概况 简介 图片 门票 分站'.split(' ');

/** Names with no sentence around them, as in menus, routes and table cells. */
export function generateList(pool: NamePool, random: Random): LabelledText {
  const topic = random() < 0.3 ? pick(TOPICS, random) : '';
  const group = random() < 0.5 ? null : pick([...SITES, 'village', 'mountain', 'lake', 'temple', 'road'], random);
  const items = Array.from(
    { length: pick([1, 1, 1, 2, 3, 5, 8], random) },
    () => `[${group === null ? pool.shortName() : pool.ofGroup(group)}]${topic}`,
  );
  return parseMarked(items.join(pick(SEPARATORS, random)));
}

/** Common words alone or in a row, so that a bare word is no place by its bareness. */
export function generateMenu(commonWords: readonly string[], random: Random): LabelledText {
  const item = (): string => pick(commonWords, random) + (random() < 0.4 ? pick(commonWords, random) : '');
  const items = Array.from({ length: pick([1, 1, 1, 2, 3, 5], random) }, item);
  return { text: items.join(pick(SEPARATORS, random)), spans: [] };
}

/** The sentence with its small places' names swapped for common nouns, which are no names. */
export function swapInNouns({ text, spans }: LabelledText, nouns: () => string): LabelledText[] {
  const alone = spans.filter(
    ({ start, end, kind }) =>
      kind === 'place' && end - start > 2 && !spans.some((other) => other.end === start || other.start === end),
  );
  if (alone.length === 0) return [];
  let swapped = '';
  let copiedTo = 0;
  const kept = spans.flatMap((span) => {
    swapped += text.slice(copiedTo, span.start);
    copiedTo = span.end;
    const start = swapped.length;
    swapped += alone.includes(span) ? nouns() : text.slice(span.start, span.end);
    return alone.includes(span) ? [] : { ...span, start, end: swapped.length };
  });
  return [{ text: swapped + text.slice(copiedTo), spans: kept }];
}

const PERSON_FRAMES = [
  '@',
  '@',
  '@ @ @',
  '记者 @',
  '（记者 @ 通讯员 @）',
  '责任编辑：@',
  '作者：@',
  '@ 摄',
  '@：',
  '@表示，',
  '@说',
  '村民@介绍',
  '局长@、@出席',
  '主演：@ / @',
  '@与@',
  '@教授',
  '由@设计',
];

/** People's names, many of which end like places: 山, 江, 林, 峰. */
export function generatePeople(people: readonly string[], random: Random): LabelledText {
  return { text: pick(PERSON_FRAMES, random).replaceAll('@', () => pick(people, random)), spans: [] };
}
