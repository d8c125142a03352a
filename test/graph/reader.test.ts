import { expect, test } from 'vitest';
import { EMPTY_GAZETTEER } from '../../src/domain/gazetteer-view.js';
import { readerClaims } from '../../src/extract/reader-claims.js';
import { readTogether } from '../../src/graph/reader/agreement.js';
import type { FieldOption, Reading } from '../../src/graph/reader/reader.js';
import { trainReader } from '../../src/graph/reader/train.js';
import { Page } from '../../src/page/page.js';
import {
  DIRECTORIES,
  entryOf,
  exampleOf,
  fieldsOf,
  newsPage,
  range,
  readerExamples,
} from '../support/directory-pages.js';

const { reader, report } = await trainReader(readerExamples('table', 'list'));
const pageOf = (html: string) => new Page('http://elsewhere.org/1', html);
const textsOf = (reading: Reading) => Object.fromEntries([...reading].map(([key, { text }]) => [key, text]));

test('it reads a site that it has not seen, and cuts the labels that this site writes with the values', () => {
  expect(report).toMatchObject({ trainedOn: 20, heldBack: 4, scores: { overall: 1 } });
  for (const entry of range(5, 900).map(entryOf))
    expect(textsOf(reader.read(pageOf(DIRECTORIES.inline(entry))))).toEqual(entry);
});

test('it passes over a text that is struck through, and finds nothing on an empty page', () => {
  const entry = entryOf(901);
  const html = DIRECTORIES.table(entry).replace(entry.phone, `<del>0937-1111111</del> ${entry.phone}`);
  expect(reader.read(pageOf(html)).get('phone')?.text).toBe(entry.phone);
  expect(reader.read(pageOf('')).size).toBe(0);
});

test('a value may span the inline tags of a line', async () => {
  const split = (seed: number) => {
    const { address } = entryOf(seed);
    return DIRECTORIES.table(entryOf(seed)).replace(
      address,
      `<a href="#">${address.slice(0, 3)}</a>${address.slice(3)}`,
    );
  };
  const trained = await trainReader(
    range(8).map((seed) => ({ ...exampleOf(`${seed}`, split(seed)), fields: fieldsOf(entryOf(seed)) })),
  );
  expect(textsOf(trained.reader.read(pageOf(split(50))))).toEqual(entryOf(50));
});

test("an entry's fields become claims; articles, footers and lists give none", () => {
  const entry = entryOf(902);
  const claims = readerClaims(reader, pageOf(DIRECTORIES.inline(entry)), EMPTY_GAZETTEER);
  expect(claims).toMatchObject([{ kind: 'mention', place: entry.name, method: 'reader' }]);
  expect(claims[0].evidence.sentence).toContain(entry.address);
  expect(readerClaims(reader, pageOf(newsPage(1)), EMPTY_GAZETTEER)).toEqual([]);

  const headline = DIRECTORIES.inline({ ...entry, name: '秋季养生小常识' });
  expect(readerClaims(reader, pageOf(headline), EMPTY_GAZETTEER)).toEqual([]);
  const footer = `<title>${entry.name}</title><h1>${entry.name}</h1><footer><p>地址：${entry.address}</p></footer>`;
  expect(readerClaims(reader, pageOf(footer), EMPTY_GAZETTEER)).toEqual([]);

  const items = range(6)
    .map(entryOf)
    .map(
      ({ name, address, phone }) =>
        `<h2>${name}</h2><dl><dt>位置：</dt><dd>${address}</dd><dt>电话：</dt><dd>${phone}</dd></dl>`,
    );
  expect(readerClaims(reader, pageOf(`<title>住宿一览</title>${items.join('')}`), EMPTY_GAZETTEER)).toEqual([]);
});

test('pages of one template correct each other, and leave other templates alone', () => {
  const option = (text: string, probability: number, slot: number): FieldOption => ({
    text,
    node: 0,
    probability,
    slots: [slot, slot],
  });
  const sure = range(4).map((at) => [option(`right ${at}`, 0.9, 1), option(`wrong ${at}`, 0.1, 2)]);
  const misled = [option('wrong', 0.6, 2), option('right', 0.5, 1)];
  const elsewhere = [option('first', 0.6, 8), option('second', 0.5, 9)];
  const readings = readTogether([...sure, misled, elsewhere].map((options) => new Map([['name', options]])));
  expect(readings.slice(4).map(textsOf)).toEqual([{ name: 'right' }, { name: 'first' }]);
});

test('too few pages, and a field that is not on them, are refused', async () => {
  const examples = readerExamples('table');
  await expect(trainReader(examples.slice(0, 4))).rejects.toThrow('at least 5 readable pages');
  const withStars = examples.map((example) => ({ ...example, fields: { ...example.fields, stars: ['五星'] } }));
  await expect(trainReader(withStars)).rejects.toThrow('The text of "stars" was found on 0 of the pages');
});
