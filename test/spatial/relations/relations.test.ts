import fc from 'fast-check';
import { expect, test } from 'vitest';
import { distanceAt } from '../../../src/spatial/relations/distance.js';
import { loadSpatialLexicon } from '../../../src/spatial/relations/lexicon.js';
import { parseText, relationsIn } from '../../../src/spatial/relations/relations.js';
import { foldText } from '../../../src/text/fold.js';

const lexicon = loadSpatialLexicon(null);

/** Braces mark the names that a tagger found. */
function read(marked, genre = 'prose') {
  const mentions = [];
  const text = marked.replace(/\{(.+?)\}/g, (_, name, at) => {
    const start = at - 2 * mentions.length;
    mentions.push({ name, start, end: start + name.length, type: null, confidence: 1 });
    return name;
  });
  return relationsIn(parseText(text, foldText(text), mentions, lexicon), genre);
}

/** `target reference topology direction metres`, without what is null; `_` is the place that the text is about. */
function shown(marked, genre) {
  return read(marked, genre).map(({ target, reference, topology, direction, metres }) =>
    [target?.name ?? '_', reference?.name ?? '_', topology, direction, metres].filter(Boolean).join(' '),
  );
}

test.each([
  ['约25公里', 25_000],
  ['二十余里', 10_000],
  ['三里半', 1750],
  ['12海里', 22_224],
  ['1.5KM', 1500],
  ['1,200 米', 1200],
  ['五千米', 5000],
  ['10-20公里', 15_000],
  ['500米至1公里', 750],
  ['两三公里', 2500],
  ['不足百米', 100],
  ['300米高', null],
  ['60km/h', null],
  ['30平方公里', null],
  ['0米', null],
])('the distance %s', (text, metres) => {
  expect(distanceAt(text, 0)?.metres ?? null).toBe(metres);
});

test.each([
  ['{青石村}位于{甘肃省}{敦煌市}东南25公里处。', ['青石村 敦煌市 SE 25000']],
  ['{青石村}位于{敦煌市}西北部。', ['青石村 敦煌市 within NW']],
  ['{青石村}位于{敦煌市}西北。', ['青石村 敦煌市 NW']],
  ['{青石村}座落於{白雲山}東麓。', ['青石村 白雲山 touches E']],
  ['{青石村}是{敦煌市}南郊的一个村子。', ['青石村 敦煌市 S']],
  ['{青石村}位于{柳河}下游，{白云山}北侧。', ['青石村 柳河 near', '青石村 白云山 N']],
  ['{青石村}地处{白云山}与{柳河}之间。', ['青石村 白云山 near', '青石村 柳河 near']],
  ['{青石村}位于{甲县}、{乙县}两县北部。', ['青石村 甲县 within N', '青石村 乙县 within N']],
  ['{青石村}隶属于{柳林镇}，毗邻{白云寺}。', ['青石村 柳林镇 within', '青石村 白云寺 touches']],
  ['{青石村}位于{石港}（一条河道）北侧。', ['青石村 石港 N']],
  ['{柳河}横贯{青石村}。', ['柳河 青石村 crosses']],
  ['{柳林镇}下辖{青石村}。', ['柳林镇 青石村 contains']],
  ['{护城河}环绕{柳林古城}。', ['护城河 柳林古城 surrounds']],
])('states a position: %s', (text, relations) => {
  expect(shown(text)).toEqual(relations);
});

test.each([
  ['{华清宫}西距{西安}30公里。', ['华清宫 西安 E 30000']],
  ['{青石村}东临{柳河}和{月湖}。', ['青石村 柳河 touches W', '青石村 月湖 touches W']],
  ['{甲县}南与{乙县}接壤，东北与{丙岛}相距9公里。', ['甲县 乙县 touches N', '甲县 丙岛 disjoint SW 9000']],
  ['{白云寺}西面是{青石村}。', ['青石村 白云寺 W']],
  ['游客常去{柳林镇}东部的{白云寺}。', ['白云寺 柳林镇 within E']],
  ['{青石村}距{柳林镇}5公里，{白云寺}2公里。', ['青石村 柳林镇 5000', '青石村 白云寺 2000']],
  ['{青石村}位于{河西走廊}西端的{敦煌市}西南。', ['敦煌市 河西走廊 within W', '青石村 敦煌市 SW']],
  ['东起{甲路}，西至{乙路}的道路命名为{云栖路}。', ['云栖路 甲路 touches W', '云栖路 乙路 touches E']],
])('gets the roles right: %s', (text, relations) => {
  expect(shown(text)).toEqual(relations);
});

test.each([
  ['位于{敦煌市}以北。', ['_ 敦煌市 N']],
  ['{青石村}历史悠久。该村位于{敦煌市}以北。', ['青石村 敦煌市 N']],
  ['{白云寺}（旧称云寺）建于明代，其北侧为{月湖}。', ['月湖 白云寺 N']],
  ['{青石村}位于{民丰县}，距县城北150km。', ['青石村 民丰县 within', '青石村 民丰县 N 150000']],
  ['{月湾}在{三亚市}{海棠区}东部，离市区30公里。', ['月湾 海棠区 within E', '月湾 三亚市 30000']],
])('fills in what is left out: %s', (text, relations) => {
  expect(shown(text)).toEqual(relations);
});

test.each([
  '{青石村}并不位于{敦煌市}东南。',
  '{青石村}不与{乙县}接壤。',
  '震中位于{敦煌市}东南5公里。',
  '事故发生在{205国道}25公里处。',
  '{白云山}南北长40公里，坐北朝南。',
  '暴雨袭击{淮南}和{肥东}。',
  '{青石村}距今已有800年。',
  '他在{敦煌市}买了东西。',
  '在{敦煌市}西北20公里，人们发现了岩画。',
])('finds none: %s', (text) => {
  expect(shown(text)).toEqual([]);
});

test.each([
  ['听涛山庄位于{柳林镇}以东。', ['听涛山庄 柳林镇 E']],
  ['{青石村}位于{白云山}核心景区西侧。', ['青石村 白云山核心景区 W']],
  ['{青石村}{东临月牙湖}。', ['青石村 月牙湖 touches W']],
  ['{青石村}位于{白云山西}麓。', ['青石村 白云山 touches W']],
])('mends what the tagger missed: %s', (text, relations) => {
  expect(shown(text)).toEqual(relations);
});

test('an address needs no verb, and 县城 is told from the county', () => {
  expect(read('{浙江省}{松阳县}城西3公里', 'description')).toMatchObject([
    { target: null, reference: { name: '松阳县' }, seat: '城', term: '西', direction: 'W', metres: 3000 },
  ]);
  expect(shown('{甲路}与{乙路}交叉口东300米', 'description')).toEqual(['_ 甲路 near E 300', '_ 乙路 near E 300']);
  expect(shown('{松阳县}城西3公里')).toEqual([]);
});

test('a subject is less sure the further it is carried', () => {
  const [near, far] = read('{青石村}北邻{月湖}。天气很好。南邻{柳河}。');
  expect(far.confidence).toBeLessThan(near.confidence * 0.8);
});

test('any run of terms and names gives well-formed relations', () => {
  const words =
    '{青石村} {敦煌市} 位于 距 东 西北 部 临 与 接壤 的 是 5公里 县城 之间 不 又称 命名为 、 ， 。 （ ） 地址： 山庄 其';
  const texts = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 40 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, fc.constantFrom('prose', 'description'), (text, genre) => {
      for (const { term, termSpan, confidence } of read(text, genre)) {
        expect(term).not.toBe('');
        expect(termSpan.end).toBeGreaterThan(termSpan.start);
        expect(confidence).toBeGreaterThan(0);
        expect(confidence).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
