import { expect, test } from 'vitest';
import { claimsOfHtml, claimsOfText } from '../support/extraction.js';

const shown = ({ names }) => names.map(({ place, kind, other }) => `${place} ${kind} ${other}`);

test.each([
  ['白云寺，俗称大佛寺，位于山顶。', ['白云寺 alias 大佛寺']],
  [
    '月牙湖古称沙池、药泉，又名“半月潭”或“月潭”。',
    ['月牙湖 former 沙池', '月牙湖 former 药泉', '月牙湖 alias 半月潭', '月牙湖 alias 月潭'],
  ],
  ['沿湖有望江楼（原名临江阁）和一座花园。', ['望江楼 former 临江阁']],
  ['白云寺始建于明代。该寺又叫云峰禅院。', ['白云寺 alias 云峰禅院']],
  ['青石村的特产是石磨豆腐（俗称水豆腐）。', []],
  ['张三，又名张小山，生于青石村。', []],
  ['青石村小学（以下简称学校）今天开学。', []],
])('%s', (text, names) => {
  expect(shown(claimsOfText(text))).toEqual(names);
});

test('an ancient name is historical, and praise is no name', () => {
  const { names } = claimsOfText('青石镇，古称石门驿，原名青石乡，又称“天下第一村”。');
  expect(names.map(({ other, historical }) => [other, historical])).toEqual([
    ['石门驿', true],
    ['青石乡', undefined],
  ]);
});

test("an infobox names the page's subject", () => {
  const html = `<title>白云寺_示例百科</title><h1>白云寺</h1><p>白云寺位于山顶。</p>
    <dl><dt>别　名<dd>大佛寺、云寺<dt>曾用名<dd>云峰禅院<dt>门票<dd>免费</dl>`;
  expect(shown(claimsOfHtml(html))).toEqual(['白云寺 alias 大佛寺', '白云寺 alias 云寺', '白云寺 former 云峰禅院']);
});

test('an alias is no place of its own, and what is said under it is said of the main name', () => {
  const { places, relations } = claimsOfText('白云寺，俗称大佛寺。大佛寺位于敦煌市以北3公里。');
  expect(places.map(({ name }) => name)).toEqual(['白云寺', '敦煌市']);
  expect(relations).toMatchObject([{ target: '白云寺', reference: '敦煌市' }]);
});

test('a likely abbreviation is proposed, with little confidence', () => {
  const { names } = claimsOfText('南京师范大学今天开学。南师大的新生来自各地。南大街很热闹。');
  expect(names).toMatchObject([{ place: '南京师范大学', other: '南师大', method: 'abbreviation' }]);
  expect(names[0].confidence).toBeLessThan(0.5);
});
