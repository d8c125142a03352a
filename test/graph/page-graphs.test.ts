import fc from 'fast-check';
import { expect, test } from 'vitest';
import { skeletonOf } from '../../src/graph/features/skeleton.js';
import { BOLD, STRUCK, Styles } from '../../src/graph/features/style.js';
import { tokenise } from '../../src/graph/features/tokens.js';
import { filterGraphOf } from '../../src/graph/filter/page-graph.js';
import { structureGraph } from '../../src/graph/filter/structure.js';
import { EDGE } from '../../src/graph/reader/edges.js';
import { MAX_LEAVES } from '../../src/graph/reader/leaves.js';
import { readerGraphOf } from '../../src/graph/reader/page-graph.js';
import { Page } from '../../src/page/page.js';
import { TEXT } from '../../src/page/tree.js';

const pageOf = (html: string) => new Page('http://example.org/', html);

/** The texts from which edges of a type lead to a text. */
function neighbours(html: string, text: string, type: keyof typeof EDGE) {
  const { leaves, edges } = readerGraphOf(pageOf(html));
  const node = leaves.findIndex((leaf) => leaf.text === text);
  return [...edges.sources.entries()]
    .slice(edges.offsets[node], edges.offsets[node + 1])
    .flatMap(([edge, source]) => (edges.types[edge] === EDGE[type] ? leaves[source].text : []));
}

test('words ignore case and the value of digits, and each Chinese character is one', () => {
  expect(tokenise('Room 101, 宾馆', 9).words).toEqual(tokenise('room 254 宾 馆', 9).words);
  expect(tokenise('mainPrice', 9, true).words).toEqual(tokenise('main-price', 9).words);
  expect(tokenise('publisher', 9).heads).toEqual(tokenise('published', 9).heads);
  expect(tokenise('publisher', 9).words).not.toEqual(tokenise('published', 9).words);
});

test('fonts are inherited from tags and inline styles', () => {
  const { tree } = pageOf('<b><span style="text-decoration: line-through; font-size: 24px"><u>x</u></span></b>');
  expect(new Styles().of(tree[3])).toMatchObject({ font: BOLD + STRUCK, size: 5 });
});

test('the structure graph joins near nodes, both ways, and not far ones', () => {
  const size = 40;
  const graph = structureGraph(Int32Array.from({ length: size }, (_, node) => node - 1));
  expect(graph[20 * size + 21]).toBeGreaterThan(graph[20 * size + 26]);
  expect(graph[21 * size + 20]).toBe(graph[20 * size + 21]);
  expect(graph[5 * size + 35]).toBe(0);
});

test('tables and lists give vertical and horizontal edges', () => {
  const html = `<table><tr><th colspan="2">名称</th><th>海拔</th></tr><tr><td>甲</td><td>东山</td><td><b>980米</b></td></tr></table>
    <ul><li>一号</li><li>二号</li></ul><dl><dt>电话</dt><dd>无人接</dd></dl>`;
  expect(neighbours(html, '980米', 'above')).toEqual(['海拔']);
  expect(neighbours(html, '980米', 'left')).toEqual(['东山']);
  expect(neighbours(html, '二号', 'above')).toEqual(['一号']);
  expect(neighbours(html, '二号', 'sameStyle')).toEqual(['一号']);
  expect(neighbours(html, '一号', 'siblingAfter')).toEqual(['二号']);
  expect(neighbours(html, '电话', 'right')).toEqual(['无人接']);
});

test('on a rendered page they follow the layout, not the order of the markup', () => {
  const at = (box: string, text: string) => `<div data-toposcout-box="${box}">${text}</div>`;
  const html =
    at('0,0,50,20', '地址') + at('0,20,50,20', '电话') + at('60,0,90,20', '东街') + at('60,20,90,20', '暂无');
  expect(neighbours(html, '东街', 'left')).toEqual(['地址']);
  expect(neighbours(html, '暂无', 'left')).toEqual(['电话']);
  expect(neighbours(html, '暂无', 'above')).toEqual(['东街']);
});

test('a huge page is capped, and its menus give way to its content', () => {
  const page = pageOf(`<nav>${'<p>栏目</p>'.repeat(3_000)}</nav><h1>正题</h1>${'<p>正文</p>'.repeat(3_000)}`);
  const { leaves } = readerGraphOf(page);
  expect(leaves).toHaveLength(MAX_LEAVES);
  expect(leaves[0].text).toBe('正题');
  expect(Math.sqrt(filterGraphOf(page).structure.length)).toBeLessThan(80);
});

const PIECES = [
  '<div>',
  '</div>',
  '<p>',
  '<b>',
  '</b>',
  '<table>',
  '<tr>',
  '<td colspan="9e9">',
  '<li>',
  '<dd>',
  '<br>',
];
const markup = fc
  .array(fc.oneof(fc.constantFrom(...PIECES, '地址：', ':', ' ', '甲', '<title>', '</title>'), fc.string()), {
    maxLength: 60,
  })
  .map((pieces) => pieces.join(''));

test('any markup gives sound graphs', () => {
  const isSound = (html: string) => {
    const page = pageOf(html);
    const { nodes, parents } = skeletonOf(page.tree.filter(({ tag }) => tag === TEXT));
    for (const [at, { start }] of nodes.entries()) {
      const holders = nodes.filter((other) => other.start < start && other.end >= start);
      expect(nodes[parents[at]]).toBe(holders.sort((a, b) => b.start - a.start)[0]);
    }
    const { edges } = readerGraphOf(page);
    expect(edges.sources.every((source) => source >= 0 && source < edges.offsets.length - 1)).toBe(true);
    expect(filterGraphOf(page).structure.every((weight) => weight >= 0 && weight <= 1.001)).toBe(true);
  };
  fc.assert(fc.property(markup, isSound), { seed: 1, numRuns: 200 });
});
