import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutLookAlikes } from '../../src/extract/look-alikes.js';
import { Page } from '../../src/page/page.js';
import { mentionAt } from '../../src/spatial/relations/recover-names.js';
import { claimsOfHtml, claimsOfText, extractor } from '../support/extraction.js';

const subjectOf = (html) => claimsOfHtml(html).places.find(({ isSubject }) => isSubject)?.name ?? null;
const placed = ({ relations }) =>
  relations.map(({ target, direction, reference }) => `${target} ${direction} ${reference}`);

test.each([
  ['白云寺 - 敦煌旅游攻略', '白云寺'],
  ['白云寺（甘肃省寺庙）_示例百科', '白云寺'],
  ['白云寺旅游攻略|门票|示例网', '白云寺'],
  ['示例旅行网-白云寺', '白云寺'],
  ['游客挤满了白云寺_新闻频道', null],
  ['城市频道_示例网', null],
])('the subject of a page titled %s', (title, subject) => {
  expect(subjectOf(`<title>${title}</title><h2>白云寺</h2><p>白云寺是一座古寺。欢迎收看。</p>`)).toBe(subject);
});

test.each(['都江堰', '将军山公园', '庞各庄镇'])('a subject may hold a character that is also grammar: %s', (name) => {
  expect(subjectOf(`<title>${name}_示例网</title><p>${name}位于城南。</p>`)).toBe(name);
});

test('a left-out subject is the entry above, the heading, the row, or else the page', () => {
  const html = `<title>敦煌市_示例百科</title><h1>敦煌市</h1><p>敦煌市位于河西。</p>
    <h2>地理环境</h2><p>东邻瓜州县。</p>
    <h2>白云寺</h2><p>位于三危山北侧。</p>
    <h2>景点</h2><p>2、听涛山庄</p><p>位于党河水库以西。</p>
    <table><tr><th>名称<th>位置<tr><td>青石村<td>七里镇南3公里<tr><td>柳林村<td>七里镇北2公里</table>`;
  expect(placed(claimsOfHtml(html)).filter((relation) => !relation.includes('null'))).toEqual([
    '敦煌市 W 瓜州县',
    '白云寺 N 三危山',
    '听涛山庄 W 党河水库',
    '青石村 S 七里镇',
    '柳林村 N 七里镇',
  ]);
});

test('a page without a subject says nothing of a place that it leaves out', () => {
  expect(claimsOfHtml('<title>今日新闻</title><p>位于敦煌市东南25公里。</p>').relations).toEqual([]);
});

test('evidence is the sentence, with its parts marked', () => {
  const [{ evidence, where }] = claimsOfHtml('<p>天气很好。<b>白云</b>寺位于敦煌市东南25公里。欢迎。</p>').relations;
  expect(evidence).toBe('白云寺位于敦煌市东南25公里。');
  expect(where.marks.map(({ role, start, end }) => [role, evidence.slice(start, end)])).toEqual([
    ['target', '白云寺'],
    ['reference', '敦煌市'],
    ['term', '东南25公里'],
  ]);
});

test('a name makes one claim, from the text rather than the menu, and menus state no relations', () => {
  const html = `<nav><p>兰州市位于西宁市以东。</p></nav>${'<p>正文。</p>'.repeat(5)}<p>我们今天到了兰州市。</p>`;
  const { places, relations } = claimsOfHtml(html);
  expect(places.filter(({ name }) => name === '兰州市')).toMatchObject([{ count: 2, where: { zone: 'body' } }]);
  expect(relations).toEqual([]);
});

test('places that only the history section has are historical', () => {
  const html = `<h2>历史沿革</h2><p>汉代属于安定郡，后来迁到青石镇。</p>
    <h2>交通</h2><p>始建于唐代的白云寺位于青石镇北部。</p>`;
  const { places, relations } = claimsOfHtml(html);
  expect(places.filter(({ historical }) => historical).map(({ name }) => name)).toEqual(['安定郡']);
  expect(relations.find(({ target }) => target === '白云寺')).not.toHaveProperty('historical');
});

test('subdistricts named after roads are not taken for roads', () => {
  const text = '该区辖文昌路、人民路2个街道,区政府驻解放路。';
  const roads = [3, 7, 19].map((start) => mentionAt(text, { start, end: start + 3 }));
  expect(withoutLookAlikes(text, roads).map(({ name }) => name)).toEqual(['解放路']);
});

test('an owner and its part are one name where the title has them so', () => {
  const html = '<title>南京师范大学仙林宾馆周边</title><p>南山专家楼位于南京师范大学仙林宾馆西北600米。</p>';
  expect(placed(claimsOfHtml(html))).toEqual(['南山专家楼 NW 南京师范大学仙林宾馆']);
});

test('any page gives plain, repeatable claims whose marks lie in their sentences', () => {
  const words =
    '<h1> <h2> <p> <table> <tr> <td> <dt> <dd> <title> </title> </table> 名称 原名 起点 历史沿革 青石村 敦煌市 云栖路 位于 东起 西北 5公里 又称 撤销 设立 更名为 划归 命名为 命名 撤县设区 将 和 2019年 、 ， 。 （ ） “ ” ：';
  const pages = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 50 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(pages, (html) => {
      const read = extractor.extract(new Page('http://example.org/', html));
      expect(JSON.parse(JSON.stringify(read))).toStrictEqual(extractor.extract(new Page('http://example.org/', html)));
      for (const { place, confidence, evidence } of read.claims) {
        expect(html.replace(/<.+?>/g, '')).toContain(place);
        expect(confidence >= 0 && confidence <= 1).toBe(true);
        for (const { start, end } of evidence.marks) expect(start >= 0 && end <= evidence.sentence.length).toBe(true);
      }
    }),
    { seed: 1, numRuns: 600, size: 'max' },
  );
});

// A pattern that grew with the square of the text would run past the test's time limit.
test.each(['青石村东', '位于', '东、', '1', '一', '撤销青石县、', '以原甲县和', '又称', '（', '青石村距', '2019年'])(
  'a long run of %s ends',
  (unit) => {
    expect(claimsOfText(unit.repeat(30_000 / unit.length)).coordinates).toEqual([]);
  },
);
