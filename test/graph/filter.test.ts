import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ToposcoutError } from '../../src/domain/errors.js';
import { PageFailure } from '../../src/domain/fetched-page.js';
import { holdBack } from '../../src/graph/examples.js';
import { loadFilter } from '../../src/graph/filter/filter.js';
import { trainFilter } from '../../src/graph/filter/train.js';
import { loadReader } from '../../src/graph/reader/reader.js';
import { Page } from '../../src/page/page.js';
import { DIRECTORIES, entryOf, filterExamples, newsPage, range } from '../support/directory-pages.js';
import { scratchFolder } from '../support/scratch.js';

const trained = await trainFilter(filterExamples());
const hotel = new Page('http://elsewhere.org/1', DIRECTORIES.inline(entryOf(500)));

function saved(bytes: Uint8Array, folder = scratchFolder()) {
  writeFileSync(join(folder, 'model'), bytes);
  return join(folder, 'model');
}

test('it labels pages of a site that it has not seen, the same after saving', () => {
  const filter = loadFilter(saved(trained.bytes));
  expect(filter.version).toBe(trained.filter.version);
  expect(filter.classify(hotel).label).toBe('relevant');
  expect(filter.classify(hotel).confidence).toBeCloseTo(trained.filter.classify(hotel).confidence, 4);
  expect(filter.judge(new Page('http://elsewhere.org/2', newsPage(77))).keep).toBe(false);
  expect(filter.classify(new Page('', '')).confidence).toBeGreaterThanOrEqual(0.5);
});

test('a seed gives the same model again, and another seed another', async () => {
  expect((await trainFilter(filterExamples())).bytes.equals(trained.bytes)).toBe(true);
  expect((await trainFilter(filterExamples(), { seed: 2 })).filter.version).not.toBe(trained.filter.version);
});

test('the current model is scored on the same pages, and an unreadable page is skipped', async () => {
  const broken = { source: 'x', label: 'other', load: () => Promise.reject(new PageFailure('binary', 'it is binary')) };
  const { report } = await trainFilter([...filterExamples('other', 'relevant'), broken], { current: trained.filter });
  expect(report).toMatchObject({ trainedOn: 16, heldBack: 4, scores: { overall: 1 }, currentScores: { overall: 0 } });
  expect(report.skipped).toEqual([{ source: 'x', reason: 'it is binary' }]);
});

test('pages that were trained on seldom become held back as examples are added', () => {
  const items = range(400).map((number) => ({ source: `http://example.org/${number}` }));
  const trainedOn = new Set(holdBack(items.slice(0, 200), 0.2).training);
  expect(holdBack(items, 0.2).heldBack.filter((item) => trainedOn.has(item)).length).toBeLessThan(8);
});

test('too few examples are refused', async () => {
  await expect(trainFilter([])).rejects.toThrow('there are no examples');
  await expect(trainFilter(filterExamples().slice(0, 9))).rejects.toThrow('"other" has 4');
  await expect(trainFilter(filterExamples('a', 'a'))).rejects.toThrow('all are "a"');
});

test('a file of another kind or version is named as such', () => {
  const newer = gzipSync(
    Buffer.from(gunzipSync(trained.bytes).toString('latin1').replace('"version":1', '"version":2'), 'latin1'),
  );
  expect(() => loadReader(saved(trained.bytes))).toThrow('is a page filter, not a page reader');
  expect(() => loadFilter(saved(newer))).toThrow('newer toposcout');
  expect(() => loadFilter(saved(trained.bytes.subarray(0, 500)))).toThrow('damaged');
});

test('a model with any byte changed is refused, or still gives a probability', () => {
  const [content, folder] = [gunzipSync(trained.bytes), scratchFolder()];
  const offset = fc.oneof(fc.nat(120), fc.nat(content.length - 1));
  const survives = (at: number, byte: number) => {
    const changed = Buffer.from(content).fill(byte, at, at + 1);
    try {
      return loadFilter(saved(gzipSync(changed, { level: 0 }), folder)).classify(hotel).confidence <= 1;
    } catch (error) {
      return error instanceof ToposcoutError;
    }
  };
  fc.assert(fc.property(offset, fc.nat(255), survives), { seed: 1, numRuns: 60 });
});
