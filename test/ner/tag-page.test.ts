import { expect, test } from 'vitest';
import { tagPage } from '../../src/ner/tag-page.js';
import { loadTagger } from '../../src/ner/tagger.js';
import { Page } from '../../src/page/page.js';

const tagger = loadTagger();
const namesOn = (html) =>
  tagPage(tagger, new Page('http://example.test/', html)).map((block) => block.map(({ name }) => name));

test('finds a name across inline tags', () => {
  expect(namesOn('<p>酒店位于<b>栖霞</b>区<a>文苑</a>路1号</p>')).toEqual([['栖霞区', '文苑路']]);
});

test('a name that is sure once is found everywhere, in either script', () => {
  const casual = '<p>大家都说聽濤閣值得一看</p><p>听涛阁楼很高</p>';
  expect(namesOn(casual)[1]).toEqual([]);
  expect(namesOn(`<p>听涛阁位于青岛市崂山区。</p>${casual}`).slice(1)).toEqual([['聽濤閣'], ['听涛阁']]);
});

test('does not cut a sure name out of a longer one, or out of another word', () => {
  const names = namesOn('<p>他住在广东中山。</p><p>地址：南京市中山北路1号</p><p>孙中山先生说过这句话。</p>');
  expect(names).toEqual([['广东', '中山'], ['南京市', '中山北路'], []]);
});

test('completes a column of names, and leaves other columns and totals alone', () => {
  const rows = ['李家村', '王家庄', '大坪村', '石桥镇', '杨柳沟', '团结', '合计'];
  expect(tagger.tag('团结')).toEqual([]);
  const names = namesOn(`<table>${rows.map((name) => `<tr><td>${name}<td>水稻`).join('')}</table>`);
  expect(names.flat()).toEqual(rows.slice(0, -1));
});

test('repeated blocks get mentions of their own', () => {
  const [[first], [second]] = tagPage(tagger, new Page('http://example.test/', '<p>南京市</p><p>南京市</p>'));
  expect(second).toEqual(first);
  expect(second).not.toBe(first);
});
