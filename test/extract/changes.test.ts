import { expect, test } from 'vitest';
import { claimsOfHtml, claimsOfText } from '../support/extraction.js';

const shown = (changes) => changes.map(({ kind, from, to }) => `${kind} ${from ?? '-'} ${to ?? '-'}`).sort();
const inNotice = (text) => claimsOfText(`关于调整部分行政区划的批复\n${text}`).changes;

test.each([
  ['同意将云川市城关区更名为望江区。', ['rename 城关区 望江区']],
  ['云川市东区、西区分别更名为朝阳区、落霞区。', ['rename 东区 朝阳区', 'rename 西区 落霞区']],
  ['一、同意撤销青石县，设立云川市青石区（县级）。', ['rename 青石县 青石区']],
  ['設立青石苗族自治縣。撤銷青石縣。', ['rename 青石縣 青石苗族自治縣']],
  ['撤销太和县和柳林县，设立和风市。', ['merge 太和县 和风市', 'merge 柳林县 和风市']],
  ['二、东山村与西山村合并为双山村。', ['merge 东山村 双山村', 'merge 西山村 双山村']],
  ['三、南塘村并入北塘村。', ['merge 南塘村 北塘村']],
  ['撤销青石县建制，将其行政区域并入云川市。', ['merge 青石县 云川市']],
  ['同意将柳林镇分设为柳东镇、柳西镇。', ['split 柳林镇 柳东镇', 'split 柳林镇 柳西镇']],
  ['从华阳街道析出部分区域，设立梅岭街道。', ['split 华阳街道 梅岭街道']],
  ['将柳林镇的桥头村、河口村划归青石镇管辖。', ['transfer 桥头村 青石镇', 'transfer 河口村 青石镇']],
  ['将青石县的柳林、桃源2个乡划归云川市管辖。', ['transfer 柳林 云川市', 'transfer 桃源 云川市']],
  ['同意设立云川市滨湖区。撤销郭庄镇。', ['abolish 郭庄镇 -', 'create - 滨湖区']],
  [
    '撤销云川地区和县级云川市，设立地级云川市。云川市设立望江区，以原县级云川市的行政区域为望江区的行政区域。',
    ['rename 云川地区 云川市', 'rename 云川市 望江区'],
  ],
  ['将未央区红旗路街道划归莲湖区管辖。', ['transfer 红旗路街道 莲湖区']],
  ['不同意将茅岭镇更名为茅岭街道。', []],
  ['你市《关于撤销青石县设立青石市的请示》收悉。', []],
  ['撤销该处分，设立专项基金，会议时间改为下午。', []],
])('%s', (text, changes) => {
  expect(shown(inNotice(text))).toEqual(changes);
});

test("a notice's changes carry its own number and the day that it takes effect", () => {
  const text = [
    '你市2020年5月6日《关于区划调整的请示》（云政发〔2020〕45号）收悉。同意撤销青石乡，设立青石镇。',
    '江政复〔2021〕12号',
    '本批复自2021年4月1日起施行。',
    '二〇二一年三月九日',
  ];
  const [change] = inNotice(text.join('\n'));
  expect(change).toMatchObject({ date: '2021-04-01', documentNumber: '江政复〔2021〕12号', proposed: false });
  expect(change.historical).toBeUndefined();
  expect(inNotice(text.toSpliced(2, 1).join('\n'))[0].date).toBe('2021-03-09');
});

test('news renames places of any kind, but a rumour does not', () => {
  const { changes } = claimsOfText(
    '自2024年1月1日起，地铁“会展中心站”更名为“博览中心站”。网传云川北站将改名为望江站。',
  );
  expect(changes).toMatchObject([{ kind: 'rename', from: '会展中心站', to: '博览中心站', date: '2024-01-01' }]);
});

test('setting something up is a change only where an authority sets up a place', () => {
  expect(claimsOfText('商场增设休息区，该股明日恢复上市。').changes).toEqual([]);
});

test('撤县设区 is a renaming where the page spells both names', () => {
  expect(shown(claimsOfText('2016年，江川县正式撤县设区。今天的江川区属于玉溪市。').changes)).toEqual([
    'rename 江川县 江川区',
  ]);
  expect(claimsOfText('2016年，江川县正式撤县设区。').changes).toEqual([]);
});

test("a chronicle's old and superseded changes are historical", () => {
  const { changes } = claimsOfText(
    '1958年，柳林乡更名为红旗乡。\n2002年，撤销桃源乡，设立桃源镇。\n2012年，撤销桃源镇，设立桃源街道。',
  );
  expect(changes.map(({ to, date, historical }) => [to, date, historical === true])).toEqual([
    ['红旗乡', '1958', true],
    ['桃源镇', '2002', true],
    ['桃源街道', '2012', false],
  ]);
});

const NAMINGS = `<p>1、云栖路：东起人民路，西至解放大道，长1200米。</p>
  <p>（二）将北起中山东路、南至建设路的道路命名为“望湖街”。</p>
  <table><tr><th>序号<th>标准地名<th>原名<th>起点<th>止点<tr><td>1<td>青桐路<td>经一路<td>长江路<td>黄河路</table>`;

test('a naming notice creates roads, with their ends', () => {
  const { changes, relations } = claimsOfHtml(`<title>关于部分道路命名的通告</title>${NAMINGS}`);
  expect(shown(changes)).toEqual(['create - 云栖路', 'create - 望湖街', 'rename 经一路 青桐路']);
  expect(changes.some(({ proposed }) => proposed)).toBe(false);
  expect(relations.map(({ target, reference, topology }) => `${target} ${topology} ${reference}`)).toEqual([
    '云栖路 touches 人民路',
    '云栖路 touches 解放大道',
    '望湖街 touches 中山东路',
    '望湖街 touches 建设路',
    '青桐路 touches 长江路',
    '青桐路 touches 黄河路',
  ]);
});

test('names put out for comment are only proposed, and no places yet', () => {
  const { changes, places, names } = claimsOfHtml(`<title>关于部分道路命名方案的公示</title>${NAMINGS}`);
  expect(changes.map(({ proposed }) => proposed)).toEqual([true, true, true]);
  expect(places.map(({ name }) => name)).not.toContain('云栖路');
  expect(names).toEqual([]);
});
