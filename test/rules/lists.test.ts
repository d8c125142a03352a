import { describe, expect, test } from 'vitest';
import { compileRule } from '../../src/rules/apply.js';
import { pageOf, recordsOn, ruleFrom } from '../support/rules.js';

type Entry = { name: string; address: string | null };
const SAMPLE: Entry[] = [
  { name: '栖霞山庄', address: '栖霞街88号' },
  { name: '江畔客栈', address: '滨江路2号' },
  { name: '石城宾馆', address: '虎踞路5号' },
  { name: '白下旅社', address: '建康路7号' },
];
const OTHER: Entry[] = [
  { name: '梅园饭店', address: '长江路1号' },
  { name: '浦口驿站', address: null },
  { name: '汤山别院', address: '温泉路3号' },
];
const SIDE_LIST =
  '<div class="news"><ul><li><a href="/n/1">春游指南</a></li><li><a href="/n/2">订房须知</a></li></ul></div>';
const each = (entries: Entry[], write: (name: string, address: string, at: number) => string) =>
  entries.map(({ name, address }, at) => write(name, address ?? '', at)).join('\n');

const LAYOUTS: Record<string, (entries: Entry[]) => string> = {
  'a table with a header': (entries) =>
    `<table><tr><td colspan="3">旅馆一览</td></tr><tr><td>序号</td><td>名称</td><td>地址</td></tr>
     ${each(entries, (n, a, at) => `<tr><td>${at + 1}</td><td>${n}</td><td>${a}</td></tr>`)}</table>`,
  'a striped table without one': (entries) =>
    `<table>${each(entries, (n, a, at) => `<tr class="${at % 2 ? 'grey' : 'white'}"><td><a>${n}</a></td><td>${a}</td></tr>`)}</table>`,
  cards: (entries) =>
    each(
      entries,
      (n, a, at) =>
        `<div class="card${at === 1 ? ' hot' : ''}"><h3><a>${n}</a></h3>${a && `<p class="addr">${a}</p>`}<p class="more">详情</p></div>`,
    ),
  'cards in rows of two': (entries) =>
    [entries.slice(0, 2), entries.slice(2)]
      .map((row) => `<div class="row">${each(row, (n, a) => `<div class="col"><b>${n}</b><i>${a}</i></div>`)}</div>`)
      .join(''),
  'labelled items': (entries) =>
    `<ul>${each(entries, (n, a) => `<li><a>${n}</a><p>电话：5550</p>${a && `<p>地址：${a}</p>`}</li>`)}</ul>`,
  'a definition list': (entries) => `<dl>${each(entries, (n, a) => `<dt>${n}</dt>${a && `<dd>${a}</dd>`}`)}</dl>`,
  'headings and paragraphs': (entries) => each(entries, (n, a) => `<h3>${n}</h3>${a && `<p>${a}</p>`}`),
  'one table an entry': (entries) =>
    each(
      entries,
      (n, a) => `<table><tr><td>名称：</td><td>${n}</td></tr><tr><td>地址：</td><td>${a}</td></tr></table>`,
    ),
};

describe.each(Object.entries(LAYOUTS))('%s', (_, layout) => {
  const page = (entries: Entry[]) => `${SIDE_LIST}<div class="list">${layout(entries)}</div>`;

  test.each([0, 1, 3])('marking entry %i yields them all, with null for a missing field', (at) => {
    const rule = ruleFrom(page(SAMPLE), [`name=${SAMPLE[at].name}`, `address=${SAMPLE[at].address}`]);
    expect(recordsOn(rule, page(SAMPLE))).toEqual(SAMPLE);
    expect(recordsOn(rule, page(OTHER))).toEqual(OTHER);
    expect(recordsOn(rule, page(OTHER.slice(0, 1)))).toEqual(OTHER.slice(0, 1));
  });

  test.each([[['name=江畔客栈']], [['name=栖霞山庄', 'name=石城宾馆']]])(
    'marking only %s yields all names',
    (fields) => {
      expect(recordsOn(ruleFrom(page(SAMPLE), fields), page(OTHER))).toEqual(OTHER.map(({ name }) => ({ name })));
    },
  );
});

test('columns are found by their header wherever they move, and under its synonyms', () => {
  const rule = ruleFrom(LAYOUTS['a table with a header'](SAMPLE), ['name=栖霞山庄', 'address=栖霞街88号']);
  const moved = `<table><tr><th>详细地址</th><th>区</th><th>名 称</th></tr>
    <tr><td>长江路1号</td><td rowspan="2">玄武</td><td>梅园饭店</td></tr><tr><td></td><td>浦口驿站</td></tr></table>`;
  expect(recordsOn(rule, moved)).toEqual(OTHER.slice(0, 2));
});

test('a grid of links is one list', () => {
  const row = (names: string) =>
    `<tr>${[...names].map((name) => `<td><a href="/${name}">${name}村</a></td>`).join('')}</tr>`;
  const grid = `<table>${row('甲乙丙')}${row('丁戊己')}${row('庚')}</table>`;
  expect(recordsOn(ruleFrom(grid, ['name=乙村']), grid).map(({ name }) => name)).toEqual(
    [...'甲乙丙丁戊己庚'].map((n) => `${n}村`),
  );
});

test('--no-list keeps to the one entry', () => {
  const body = LAYOUTS.cards(SAMPLE);
  expect(recordsOn(ruleFrom(body, ['name=江畔客栈'], { list: false }), body)).toEqual([{ name: '江畔客栈' }]);
});

const TOWNS = { 龙潭街道: ['陈店村', '大棚村'], 西岗街道: ['桦墅村'], 马群街道: ['黄马村', '狮子坝村', '白水桥村'] };
const towns = (write: (town: string, villages: string[]) => string) =>
  Object.entries(TOWNS)
    .map((town) => write(...town))
    .join('');
const items = (tag: string, villages: string[]) => villages.map((name) => `<${tag}>${name}</${tag}>`).join('');

describe.each([
  ['sections', towns((town, villages) => `<div class="town"><h3>${town}</h3><ul>${items('li', villages)}</ul></div>`)],
  ['headings', towns((town, villages) => `<h3>${town}</h3><ul>${items('li', villages)}</ul>`)],
  ['terms', `<dl>${towns((town, villages) => `<dt>${town}</dt>${items('dd', villages)}`)}</dl>`],
  [
    'rows of links',
    `<table>${towns((town, villages) => `<tr><td>${town}</td><td>${items('a', villages)}</td></tr>`)}</table>`,
  ],
  [
    'spanning cells',
    `<table><tr><th>街道</th><th>村</th></tr>${towns((town, villages) =>
      villages
        .map((name, at) => `<tr>${at ? '' : `<td rowspan="${villages.length}">${town}</td>`}<td>${name}</td></tr>`)
        .join(''),
    )}</table>`,
  ],
])('groups in %s', (_, body) => {
  test('give nested records', () => {
    expect(recordsOn(ruleFrom(body, ['name=龙潭街道', 'villages.name=大棚村']), body)).toEqual(
      Object.entries(TOWNS).map(([name, villages]) => ({
        name,
        villages: villages.map((village) => ({ name: village })),
      })),
    );
  });

  test('give each entry its own heading', () => {
    expect(recordsOn(ruleFrom(body, ['name=陈店村', 'parent=龙潭街道']), body)).toEqual(
      Object.entries(TOWNS).flatMap(([parent, villages]) => villages.map((name) => ({ name, parent }))),
    );
  });
});

test('a page heading is the outer record of its list', () => {
  const page = (town: string, villages: string[]) => `<h1>${town}</h1><ol>${items('li', villages)}</ol>`;
  const rule = ruleFrom(page('龙潭街道', TOWNS.龙潭街道), ['name=龙潭街道', 'villages.name=陈店村']);
  expect(recordsOn(rule, page('西岗街道', TOWNS.西岗街道))).toEqual([
    { name: '西岗街道', villages: [{ name: '桦墅村' }] },
  ]);
});

test.each([
  [
    'its usual text',
    undefined,
    (n: number) => `<a href="${n - 1}.html">上一页</a><a href="${n + 1}.html#top">下一页</a>`,
  ],
  ['a marked text', '更多', (n: number) => `<a href="${n + 1}.html">更多</a>`],
  [
    'a marked number',
    '2',
    (n: number) => [1, 2, 3, 4].map((m) => (m === n ? `<b>${m}</b>` : `<a href="${m}.html">${m}</a>`)).join(''),
  ],
])('the next page is found by %s', (_, value, pager) => {
  const page = (n: number) => `${LAYOUTS.cards(SAMPLE)}<p class="pager">${pager(n)}</p>`;
  const rule = ruleFrom(page(1), ['name=栖霞山庄'], { next: value === undefined ? undefined : { value } });
  expect(compileRule(rule)(pageOf(page(3), 'http://dir.example/list/3.html')).nextUrls).toEqual([
    'http://dir.example/list/4.html',
  ]);
});

test.each(['javascript:void(0)', '#', 'file:///etc/hosts'])('%s is no next page', (href) => {
  const body = `${LAYOUTS.cards(SAMPLE)}<a href="${href}">下一页</a>`;
  expect(compileRule(ruleFrom(body, ['name=栖霞山庄']))(pageOf(body)).nextUrls).toEqual([]);
});
