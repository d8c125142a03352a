import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ToposcoutError } from '../../src/domain/errors.js';
import { Page } from '../../src/page/page.js';
import { compileRule } from '../../src/rules/apply.js';
import { learnRule } from '../../src/rules/learn/learn.js';
import { formatRule } from '../../src/rules/rule.js';
import { parseRule } from '../../src/rules/rule-file.js';
import { listRules } from '../../src/rules/store.js';
import { teachRule } from '../../src/rules/teach.js';
import { fetchedOf, htmlOf, marksOf, recordsOn } from '../support/rules.js';
import { workspaceWith } from '../support/workspace.js';

const FIRST_VERSION = readFileSync(new URL('../fixtures/rule-v1.json', import.meta.url), 'utf8');

test('a file of the first version is read whole', () => {
  const rule = parseRule(FIRST_VERSION, 'towns.json');
  const body = `<div class="town" data-at="119.06,32.17;z12"><h3>龙潭街道<br>Longtan</h3>
    <table><tr><th>序号</th><th>名称</th></tr><tr><td>1</td><td>陈店村</td></tr></table></div>`;
  expect(recordsOn(rule, body)).toEqual([
    { name: '龙潭街道', lat: '32.17', count: '1', villages: [{ name: '陈店村' }] },
  ]);
  expect(parseRule(formatRule(rule), 'again.json')).toEqual(rule);
});

test('the rule in the manual reads a list', () => {
  const manual = readFileSync(new URL('../../docs/site-rules.md', import.meta.url), 'utf8');
  const rule = parseRule(
    manual.split(/```(?:json)?/).find((part) => part.includes('toposcout-rule')),
    'manual',
  );
  const body = '<ul class="inns"><li><h3>江畔客栈</h3><p>地址：滨江路2号</p></li><li><h3>浦口驿站</h3></li></ul>';
  expect(recordsOn(rule, body)).toEqual([
    { name: '江畔客栈', address: '滨江路2号' },
    { name: '浦口驿站', address: null },
  ]);
});

test.each([
  ['"h3"', '"h3["', 'towns.json: Bad XPath "h3["'],
  ['"version": 1', '"version": 2', 'newer toposcout'],
  ['"shape": "text"', '"shapes": "text"', 'fields[0] has the unknown key "shapes"'],
  ['"shape": "text"', '"shape": "word"', 'fields[0].shape must be one of: "number", "text", "any".'],
  ['"key": "lat",', '', 'fields[1].key is missing'],
  ['"key": "lat"', '"key": 3', 'fields[1].key must be a text in double quotes.'],
  ['"key": "lat"', '"key": ""', 'fields[1].key is empty'],
  ['"pages": ["', '"pages": ["https://', 'pages[0] must be a host and a path'],
  ['"key": "lat"', '"key": "name"', 'two fields have the key "name"'],
  ['"gcj02",', '"gcj02"', 'not valid JSON in line 8'],
  ['toposcout-rule', 'other', 'not a rule file'],
])('changing %s to %s is refused', (from, to, message) => {
  expect(() => parseRule(FIRST_VERSION.replace(from, to), 'towns.json')).toThrow(message);
});

test('a rule is refined by another layout and by a correction, and a failed lesson changes nothing', async () => {
  const { db } = await workspaceWith();
  const teach = (body: string, ...fields: string[]) =>
    teachRule(db, 'inns', [{ page: fetchedOf('file:///a.html', htmlOf(body)), marks: marksOf(...fields) }]);
  const card = (name: string, seat: string) => `<h1>${name}</h1><p>原址：<i>老街</i></p><p>驻地：<i>${seat}</i></p>`;
  const poster = (name: string, seat: string) =>
    `<div class="poster"><b class="big">${name}</b><u class="seat">${seat}</u></div>`;

  expect(recordsOn(teach(card('甲村', '桥头'), 'name=甲村', 'seat=老街'), card('乙村', '渡口'))).toEqual([
    { name: '乙村', seat: '老街' },
  ]);
  expect(recordsOn(teach(card('甲村', '桥头'), 'seat=桥头'), card('乙村', '渡口'))).toEqual([
    { name: '乙村', seat: '渡口' },
  ]);
  const rule = teach(poster('丙村', '山脚'), 'name=丙村', 'seat=山脚');
  for (const layout of [card, poster])
    expect(recordsOn(rule, layout('丁村', '河湾'))).toEqual([{ name: '丁村', seat: '河湾' }]);
  expect(() => teach(card('戊村', '桥头'), 'name=己村')).toThrow('己村');
  expect(listRules(db)).toMatchObject([{ rule, samples: 2 }]);
});

test('marking a field as missing stops a neighbour from standing in', async () => {
  const { db } = await workspaceWith();
  const body = (...lines: string[]) => `<h1>甲村</h1><div class="about">${lines.join('')}</div>`;
  const teach = (html: string, field: string) =>
    teachRule(db, 'inns', [{ page: fetchedOf('file:///a.html', htmlOf(html)), marks: marksOf('name=甲村', field) }]);
  expect(recordsOn(teach(body('<p>枫岭</p>', '<p>盛产茶叶</p>'), 'alias=枫岭'), body('<p>盛产水稻</p>'))[0].alias).toBe(
    '盛产水稻',
  );
  const rule = teach(body('<p>盛产水稻</p>'), 'alias=');
  expect(recordsOn(rule, body('<p>盛产棉花</p>'))[0].alias).toBeNull();
  expect(recordsOn(rule, body('<p>望江</p>', '<p>盛产棉花</p>'))[0].alias).toBe('望江');
});

test('on any tag soup, a mark is refused or gives a rule that reads it back from its file', () => {
  const tags = [
    '<ul>',
    '<li>',
    '</ul>',
    '<table><tr>',
    '<tr>',
    '<td>',
    '<th>',
    '</table>',
    '<p class="a\'b c">',
    '<a"b>',
    '<b id="x">',
    '</b>',
    '<br>',
  ];
  const soup = fc.array(fc.constantFrom(...tags, '甲村', '地址：', `"'`, '12', ' ', '乙[村]'), {
    maxLength: 40,
    size: 'max',
  });
  let learnt = 0;
  fc.assert(
    fc.property(soup, soup, fc.constantFrom(undefined, true, false), (before, after, list) => {
      const page = new Page('file:///a.html', `${before.join('')}<i>仙林</i>${after.join('')}`);
      try {
        const rule = parseRule(
          formatRule(learnRule('soup', [{ page, marks: marksOf('name=仙林') }], { list })),
          'soup.json',
        );
        expect(compileRule(rule)(page).records.map(({ fields }) => fields[0]?.text)).toContain('仙林');
        learnt++;
      } catch (error) {
        if (!(error instanceof ToposcoutError) || error.message.includes('soup.json')) throw error;
      }
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(learnt).toBeGreaterThan(380);
});
