import { expect, test } from 'vitest';
import { fieldClaims } from '../../src/extract/field-claims.js';
import { createRuleReader } from '../../src/extract/rule-reader.js';
import { Page } from '../../src/page/page.js';
import { teachRule } from '../../src/rules/teach.js';
import { fetchedOf, htmlOf, marksOf, pageOf, QIXIA } from '../support/rules.js';
import { workspaceWith } from '../support/workspace.js';

async function claimsOf(fields: Record<string, string>, datum?: 'gcj02') {
  const { gazetteer, ids } = await workspaceWith(QIXIA);
  const record = Object.fromEntries(Object.entries(fields).map(([role, text]) => [role, { text, node: 1 }]));
  return {
    ids,
    claims: fieldClaims([record], { page: pageOf(''), gazetteer, method: 'rule:test', confidence: 0.9, datum }),
  };
}

test('a code puts a village under its township, or under the county if that is unknown', async () => {
  const { ids, claims } = await claimsOf({ name: '陈店村', code: '320113006202' });
  expect(claims).toMatchObject([
    { kind: 'mention', code: '320113006202', type: 'community', about: { placeId: null, parentId: ids.龙潭街道 } },
  ]);
  expect((await claimsOf({ name: '陈店村', code: '320113099202' })).claims[0].about.parentId).toBe(ids.栖霞区);
  expect((await claimsOf({ name: '龙潭街道', code: '320113006' })).claims[0].about.placeId).toBe(ids.龙潭街道);
});

test('an address gives the parent, but a road named after a division does not', async () => {
  const { ids, claims } = await claimsOf({
    name: '江畔客栈',
    address: '南京市栖霞区龙潭街道滨江路2号',
    alias: '望江楼、江畔客栈',
  });
  expect(claims).toMatchObject([
    { kind: 'mention', about: { parentId: ids.龙潭街道 } },
    { kind: 'name', other: '望江楼' },
    { kind: 'relation', topology: 'within', reference: '龙潭街道' },
  ]);
  expect((await claimsOf({ name: '江畔客栈', address: '南京东路2号' })).claims).toMatchObject([
    { about: { parentId: null } },
  ]);
});

test.each(['118.95,32.15', '32.15, 118.95', '118.95,32.15,12', '北纬32°09′ 东经118°57′', '经度：118.95 纬度：32.15'])(
  'the coordinate %s is read',
  async (coordinate) => {
    const [, { written }] = (await claimsOf({ name: '江畔客栈', coordinate })).claims;
    expect([written.lon, written.lat]).toEqual([expect.closeTo(118.95), expect.closeTo(32.15)]);
  },
);

test('a stated datum is converted, and an unset or unclear position is left out', async () => {
  const [, claim] = (await claimsOf({ name: '江畔客栈', longitude: '118.95000', latitude: '32.15000' }, 'gcj02'))
    .claims;
  expect(claim.point.lon).toBeCloseTo(118.945, 3);
  for (const coordinate of ['0,0', '12.5,41.9'])
    expect((await claimsOf({ name: '江畔客栈', coordinate })).claims).toHaveLength(1);
});

test.each(['市辖区', '暂无', '—'])('%s is no place', async (name) => {
  expect((await claimsOf({ name })).claims).toEqual([]);
});

test('a rule reads its own site and saved copies, and reports a redesign', async () => {
  const { db, gazetteer, ids } = await workspaceWith(QIXIA);
  const list = htmlOf(
    '<h1>龙潭街道</h1><ul class="villages"><li>陈店村</li><li>大棚村</li></ul><a href="2.html">下一页</a>',
  );
  const url = 'http://dir.example/town/1.html';
  expect(createRuleReader(db, gazetteer).version).toBe('');
  teachRule(db, 'villages', [
    { page: fetchedOf(url, list), marks: marksOf('parent=龙潭街道', 'villages.name=陈店村') },
  ]);
  const { read, version } = createRuleReader(db, gazetteer);
  const names = (at: string, html = list) => read(new Page(at, html)).claims.filter(({ kind }) => kind === 'mention');

  expect(version).not.toBe('');
  expect(names(url)).toMatchObject([
    { place: '陈店村', method: 'rule:villages', about: { parentId: ids.龙潭街道 } },
    { place: '大棚村' },
  ]);
  expect(read(new Page(url, list)).nextUrls).toEqual(['http://dir.example/town/2.html']);
  expect(names('file:///saved/a.html')).toHaveLength(2);
  expect(names('http://other.example/town/1.html')).toEqual([]);
  expect(names('file:///saved/b.html', '<h1>菜谱</h1><ul><li>盐水鸭</li><li>桂花糕</li></ul>')).toEqual([]);
  const redesigned = '<main><p>陈店村</p></main>';
  expect(read(new Page('http://dir.example/town/7.html', redesigned)).warnings).toEqual([
    expect.stringContaining('"villages"'),
  ]);
  expect(read(new Page('http://dir.example/about.html', redesigned)).warnings).toEqual([]);
});
