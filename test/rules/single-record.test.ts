import { describe, expect, test } from 'vitest';
import { Page } from '../../src/page/page.js';
import { compileRule } from '../../src/rules/apply.js';
import { learnRule } from '../../src/rules/learn/learn.js';
import { marksOf, pageOf, recordsOn, ruleFrom } from '../support/rules.js';

type Rows = [string, string][];
const each = (rows: Rows, write: (label: string, value: string) => string) => rows.map((row) => write(...row)).join('');

const LAYOUTS: Record<string, (rows: Rows) => string> = {
  'header cells': (rows) => `<table>${each(rows, (l, v) => `<tr><th>${l}</th><td>${v}</td></tr>`)}</table>`,
  'plain cells': (rows) => `<table>${each(rows, (l, v) => `<tr><td>${l}</td><td>${v}</td></tr>`)}</table>`,
  'pairs in one row': (rows) => `<table><tr>${each(rows, (l, v) => `<td>${l}：</td><td>${v}</td>`)}</tr></table>`,
  'a definition list': (rows) => `<dl>${each(rows, (l, v) => `<dt>${l}</dt>\n<dd>${v}</dd>`)}</dl>`,
  'bold labels': (rows) => `<p>${each(rows, (l, v) => `<b>${l}:</b> ${v}<br>`)}</p>`,
  'labels in the text': (rows) => `<ul>${each(rows, (l, v) => `<li>${l}：${v}</li>`)}</ul>`,
  'lines of one paragraph': (rows) => `<p>${each(rows, (l, v) => `${l}：${v}<br>`)}</p>`,
  'one line': (rows) => `<p>${each(rows, (l, v) => `${l}：${v} `)}</p>`,
  'spans of one class': (rows) =>
    each(rows, (l, v) => `<div class="row"><span class="k">${l}</span><span class="v">${v}</span></div>`),
};

const SAMPLE: Rows = [
  ['别名', '枫岭'],
  ['地址', '栖霞街88号'],
  ['电话', '025-5550101'],
  ['掌柜', '老周'],
];
const FIELDS = ['name=栖霞山庄', 'alias=枫岭', 'address=栖霞街88号', 'phone=025-5550101', 'host=老周'];

describe.each(Object.entries(LAYOUTS))('labelled fields in %s', (_, layout) => {
  const rule = () => ruleFrom(`<h1>栖霞山庄</h1>${layout(SAMPLE)}`, FIELDS);
  const read = (rows: Rows) => recordsOn(rule(), `<h1>江畔客栈</h1>${layout(rows)}`);
  const whole = { name: '江畔客栈', alias: '望江楼', address: '滨江路2号', phone: '025-5550202', host: '阿敏' };

  test('are found when rows are added and reordered', () => {
    const rows: Rows = [
      ['星级', '三星'],
      ['电话', '025-5550202'],
      ['掌柜', '阿敏'],
      ['别名', '望江楼'],
      ['地址', '滨江路2号'],
    ];
    expect(read(rows)).toEqual([whole]);
  });

  test('are null, not the neighbour or the footer, when their row is missing', () => {
    expect(
      read([
        ['别名', '望江楼'],
        ['星级', '三星'],
        ['掌柜', '阿敏'],
      ]),
    ).toEqual([{ ...whole, address: null, phone: null }]);
  });

  test('are null when their value is empty', () => {
    const rows: Rows = [
      ['别名', ''],
      ['地址', '滨江路2号'],
      ['电话', '025-5550202'],
      ['掌柜', '阿敏'],
    ];
    expect(read(rows)).toEqual([{ ...whole, alias: null }]);
  });
});

test('an unlabelled field is told from its neighbour by its shape', () => {
  const rule = ruleFrom(
    '<h1>栖霞山庄</h1><div class="info"><p>栖霞街88号</p><p>025-5550101</p></div>',
    FIELDS.slice(2, 4),
  );
  expect(recordsOn(rule, '<h1>江畔客栈</h1><div class="info"><p>025-5550202</p></div>')).toEqual([
    { address: null, phone: '025-5550202' },
  ]);
});

test('a field with a class of its own is null without it', () => {
  const rule = ruleFrom('<h1>栖霞山庄</h1><div><p class="aka">枫岭</p><p class="host">老周</p></div>', [
    FIELDS[0],
    FIELDS[1],
  ]);
  expect(recordsOn(rule, '<h1>江畔客栈</h1><div><p class="host">阿敏</p></div>')).toEqual([
    { name: '江畔客栈', alias: null },
  ]);
});

test('a value that also stands in a menu or a side list is read from its own place', () => {
  const page = (name: string, county: string) =>
    `<ul class="nav"><li><a>鼓楼区</a></li><li><a>栖霞区</a></li></ul><h1>${name}</h1>${county && `<p><b>所属：</b><a>${county}</a></p>`}
     <ul class="hot"><li><a>栖霞山庄</a></li><li><a>石城宾馆</a></li><li><a>白下旅社</a></li></ul>`;
  const rule = ruleFrom(page('栖霞山庄', '栖霞区'), ['name=栖霞山庄', 'parent=栖霞区']);
  expect(recordsOn(rule, page('江畔客栈', '浦口区'))).toEqual([{ name: '江畔客栈', parent: '浦口区' }]);
  expect(recordsOn(rule, page('江畔客栈', ''))).toEqual([{ name: '江畔客栈', parent: null }]);
});

test('a link, a highlight or a badge does not change the value', () => {
  const page = (name: string, address: string) =>
    `<h1>${name}</h1><table><tr><th>地址</th><td>${address}</td></tr></table>`;
  const rule = ruleFrom(page('栖霞山庄', '<a href="/m">栖霞街88号</a>'), [FIELDS[0], FIELDS[2]]);
  expect(recordsOn(rule, page('江畔<em>客栈</em><span class="badge">新开业</span>', '滨江路2号'))).toEqual([
    { name: '江畔客栈', address: '滨江路2号' },
  ]);
});

test.each([
  ['attributes', (x: string, y: string) => `<div id="map" data-lng="${x}" data-lat="${y}"></div>`],
  ['one attribute', (x: string, y: string) => `<div id="map" data-point="${x},${y}"></div>`],
  ['a link', (x: string, y: string) => `<a class="map" href="/map?z=3&amp;lng=${x}&amp;lat=${y}&amp;t=1">地图</a>`],
  ['a script', (x: string, y: string) => `<script>init()</script><script>var at = new Map.Point(${x}, ${y});</script>`],
])('coordinates are read from %s', (_, write) => {
  const rule = ruleFrom(`<h1>栖霞山庄</h1>${write('118.96', '32.15')}`, [FIELDS[0], 'lng=118.96', 'lat=32.15']);
  expect(recordsOn(rule, `<h1>江畔客栈</h1>${write('118.7012', '32.0934')}`)).toEqual([
    { name: '江畔客栈', lng: '118.7012', lat: '32.0934' },
  ]);
});

test('a typed value may differ in width, script, case and spaces', () => {
  const rule = ruleFrom('<h1>棲霞山莊 Ａ座</h1>', ['name=栖霞山庄a座']);
  expect(recordsOn(rule, '<h1>江畔客栈</h1>')).toEqual([{ name: '江畔客栈' }]);
});

test('a mark by node picks that occurrence of a repeated value', () => {
  const body = (from: string, to: string) => `<p class="from">${from}</p><p class="to">${to}</p>`;
  const page = pageOf(body('龙潭', '龙潭'));
  const node = page.tree.findIndex(({ attributes }) => attributes.class === 'to');
  expect(recordsOn(learnRule('test', [{ page, marks: [{ key: 'to', node }] }]), body('西岗', '马群'))).toEqual([
    { to: '马群' },
  ]);
});

test('a second sample settles which of two equal values was meant', () => {
  const body = (old: string, now: string) => `<p>原名：<i>${old}</i></p><p>今名：<i>${now}</i></p>`;
  const rule = learnRule('test', [
    { page: pageOf(body('龙潭', '龙潭')), marks: marksOf('now=龙潭') },
    { page: pageOf(body('摄山', '栖霞')), marks: marksOf('now=栖霞') },
  ]);
  expect(recordsOn(rule, body('靖安', '长江'))).toEqual([{ now: '长江' }]);
});

test('a redesigned page is reported and not read', () => {
  const rule = ruleFrom(`<div class="card"><h1>栖霞山庄</h1>${LAYOUTS['header cells'](SAMPLE)}</div>`, FIELDS);
  const redesigned = new Page('http://dir.example/places/2.html', '<main><h1>系统升级公告</h1><p>敬请期待</p></main>');
  expect(compileRule(rule)(redesigned)).toMatchObject({ records: [], problem: expect.stringContaining('redesigned') });
  expect(compileRule(rule)(pageOf('<section><h1>江畔客栈</h1><p>滨江路2号</p></section>')).records).toEqual([]);
});

test('a value that is not on the sample is named', () => {
  expect(() => ruleFrom('<h1>栖霞山庄</h1>', ['name=江畔客栈'])).toThrow(
    /"江畔客栈" \(field "name"\) is not on the sample/,
  );
  expect(() => ruleFrom('<h1>栖霞山庄</h1>', ['name='])).toThrow(/No path leads to "name"/);
  expect(() => ruleFrom('<h1>栖霞山庄</h1>', [FIELDS[0]], { roles: { nome: 'name' } })).toThrow(/no field "nome"/);
});
