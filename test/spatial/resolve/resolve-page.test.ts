import { expect, test } from 'vitest';
import { Page } from '../../../src/page/page.js';
import { resolvePage } from '../../../src/spatial/resolve/resolve-page.js';
import { type TestPlace, workspaceWith } from '../../support/workspace.js';
import { DIVISIONS, mentionsOf } from '../places.js';

async function resolve(html: string, names: string[], { hint = '', more = [] as TestPlace[] } = {}) {
  const { gazetteer, ids } = await workspaceWith([...DIVISIONS, ...more]);
  const page = new Page('http://example.test/', html);
  const referents = resolvePage(page, mentionsOf(page, names), gazetteer, hint ? [ids[hint]] : []);
  return (name: string, blockIndex?: number) => {
    const { placeId, parentId, ambiguousIds } = referents.of(name, blockIndex);
    const [place, parent] = [placeId, parentId].map((id) => (id === null ? null : gazetteer.summaryOf(id)?.name));
    return ambiguousIds.length > 0 ? `one of ${ambiguousIds.length}` : `${place ?? 'new'} in ${parent}`;
  };
}

test.each([
  ['朝阳区下雨了。', '朝阳区', 'one of 2'],
  ['长春市朝阳区下雨了。', '朝阳区', '朝阳区 in 长春市'],
  ['北京今天有雨，朝阳区最大。', '朝阳区', '朝阳区 in 北京市'],
  ['長春市朝陽區下雨了。', '朝陽區', '朝阳区 in 长春市'],
  ['敦煌县的旧志', '敦煌县', '敦煌市 in 酒泉市'],
  ['甘肃敦煌市有雨', '甘肃敦煌市', '敦煌市 in 酒泉市'],
  ['南京市栖霞区青岚宾馆开业。', '青岚宾馆', 'new in 栖霞区'],
  ['青岚宾馆位于南京市栖霞区。', '青岚宾馆', 'new in 栖霞区'],
  ['青岚宾馆，又名小白楼，位于甘肃省西端的敦煌市。', '青岚宾馆', 'new in 敦煌市'],
  ['青岚宾馆位于中国江苏省南京市。', '青岚宾馆', 'new in 南京市'],
  ['青岚宾馆是中国江苏省南京市栖霞区境内的一家老店。', '青岚宾馆', 'new in 栖霞区'],
  ['青岚塔，敦煌市的一座土塔。', '青岚塔', 'new in 敦煌市'],
  ['青岚塔矗立在敦煌市。', '青岚塔', 'new in 敦煌市'],
  ['南京市西南地区房价上涨。', '西南地区', 'new in null'],
  ['青岚宾馆不位于南京市。', '青岚宾馆', 'new in null'],
  ['青岚宾馆位于南京市以北。', '青岚宾馆', 'new in null'],
  ['<h3>青岚宾馆</h3><p>地址：南京市玄武区</p>', '青岚宾馆', 'new in 玄武区'],
  [
    '<div><table><tbody><tr><td>青岚宾馆</td></tr></tbody></table></div><p>地址：南京市玄武区</p>',
    '青岚宾馆',
    'new in null',
  ],
  ['敦煌市青岚小学开学了。', '敦煌市青岚小学', 'new in 敦煌市'],
  ['北京市南京路堵车。', '南京路', 'new in 北京市'],
  ['南京西路堵车。', '南京西路', 'new in null'],
  ['栖霞区七里镇', '七里镇', 'new in 栖霞区'],
  ['我们去爬华山。', '华山', 'new in null'],
  ['山东省华山很高。', '华山', 'new in 山东省'],
])('in "%s", %s is %s', async (html, name, expected) => {
  expect((await resolve(html, [name, '北京', '長春市', '中国']))(name)).toBe(expected);
});

test('the query tells namesakes apart, but places nothing new', async () => {
  const of = await resolve('朝阳区的变化很大，还开了青岚宾馆。', ['青岚宾馆'], { hint: '吉林省' });
  expect(of('朝阳区')).toBe('朝阳区 in 长春市');
  expect(of('青岚宾馆')).toBe('new in null');
});

test('one name may mean two places on a page', async () => {
  const of = await resolve('<p>北京市朝阳区</p><p>长春市朝阳区</p>', []);
  expect([of('朝阳区', 0), of('朝阳区', 1)]).toEqual(['朝阳区 in 北京市', '朝阳区 in 长春市']);
});

test("a page's region holds its local names, not those that it brings in from afar", async () => {
  const html = `<title>敦煌市游记</title><p>晚上住在青岚宾馆。</p><p>壁画让人想起故宫。</p>
    <p>回到南京市以后又去了云栖书店。</p><ul><li><a href="/2">周末去听涛山庄住了两个晚上</a></li></ul>
    <footer>白鹿大厦</footer><p>敦煌市很干燥。</p>`;
  const names = ['青岚宾馆', '故宫', '云栖书店', '听涛山庄', '白鹿大厦'];
  const of = await resolve(html, names);
  expect(names.map((name) => of(name))).toEqual(['new in 敦煌市', ...Array(4).fill('new in null')]);
});

test('a left-out subject is the place in the title', async () => {
  const of = await resolve('<title>青岚宾馆</title><p>位于南京市栖霞区，有客房百间。</p>', ['青岚宾馆']);
  expect(of('青岚宾馆')).toBe('new in 栖霞区');
});

test('a small known place is not taken for its namesake in another county', async () => {
  const more = [{ name: '青岚宾馆', parent: '栖霞区' }];
  expect((await resolve('青岚宾馆位于南京市。', ['青岚宾馆'], { more }))('青岚宾馆')).toBe('青岚宾馆 in 栖霞区');
  expect((await resolve('青岚宾馆位于敦煌市。', ['青岚宾馆'], { more }))('青岚宾馆')).toBe('new in 敦煌市');
});

test('resolves a name that the tagger did not find', async () => {
  const of = await resolve('<p>无</p>', []);
  expect([of('甘肃省敦煌市'), of('南京市玄武区青岚书屋')]).toEqual(['敦煌市 in 酒泉市', 'new in 玄武区']);
});

test('a known mountain reaches beyond its township, and a hotel does not', async () => {
  const more: TestPlace[] = [
    { name: '青岚山', type: 'landform', parent: '七里镇' },
    { name: '青岚宾馆', type: 'institution', parent: '七里镇' },
  ];
  const names = ['青岚山', '青岚宾馆', '白塔寺', '望月亭'];
  const of = await resolve('<p>白塔寺位于青岚山。</p><p>望月亭位于青岚宾馆内。</p>', names, { more });
  expect([of('白塔寺'), of('望月亭')]).toEqual(['new in 敦煌市', 'new in 七里镇']);
  const elsewhere = await resolve('<p>青岚山位于莫高镇。</p><p>青岚宾馆位于莫高镇。</p>', names, { more });
  expect([elsewhere('青岚山'), elsewhere('青岚宾馆')]).toEqual(['青岚山 in 七里镇', 'new in 莫高镇']);
});

test('a place that a page spells in two ways is not its own namesake', async () => {
  const more: TestPlace[] = [{ name: '青云关', parent: '阳关镇' }];
  const of = await resolve('<p>青云关很远。</p><p>青雲關很高。</p>', ['青云关', '青雲關'], { more });
  expect(of('青云关')).toBe('青云关 in 阳关镇');
});
