import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createProfiler } from '../../src/datasets/profiler.js';
import { EMPTY_GAZETTEER } from '../../src/domain/gazetteer-view.js';
import { trainFilter } from '../../src/graph/filter/train.js';
import { trainReader } from '../../src/graph/reader/train.js';
import { Page } from '../../src/page/page.js';
import { GANSU, GLACIER_PAGE, markedPage } from '../support/dataset-pages.js';
import { DIRECTORIES, entryOf, filterExamples, range, readerExamples } from '../support/directory-pages.js';
import { workspaceWith } from '../support/workspace.js';

const SETTINGS = { lexicons: null, taggerModel: null };
const profiler = createProfiler(SETTINGS, EMPTY_GAZETTEER);
const pageOf = (html: string) => new Page('http://example.org/record/17', html);
const profileOf = (html: string) => profiler.examine(pageOf(html)).profile;

test('a page without markup is profiled from its labels, and located through the gazetteer', async () => {
  const { gazetteer, ids } = await workspaceWith(GANSU);
  expect(createProfiler(SETTINGS, gazetteer).examine(pageOf(GLACIER_PAGE)).profile).toMatchObject({
    title: '敦煌市冰川编目数据集（2010-2020）',
    summary: expect.stringMatching(/^本数据集记录了/),
    keywords: ['冰川', '遥感'],
    publisher: '示例数据中心',
    publishedAt: '2021-03-05',
    period: '2010-2020',
    licence: 'CC BY 4.0',
    downloads: [
      { url: 'http://example.org/files/glaciers.csv', format: 'CSV' },
      { url: 'http://example.org/get?id=2', format: 'SHP' },
    ],
    places: [{ name: '敦煌市', placeId: ids.敦煌市, parents: ['甘肃省'], point: { lon: 94.66, lat: 40.14 } }],
  });
});

test('schema.org markup is read in its several spellings', () => {
  expect(profileOf(markedPage())).toMatchObject({
    title: 'Reef temperatures',
    summary: 'Hourly readings & daily means. Five loggers.',
    keywords: ['coral', 'temperature'],
    publisher: 'Example Archive',
    publishedAt: '2019-07-01',
    updatedAt: '2020-03-03',
    thumbnail: 'http://example.org/reef.png',
    licence: 'CC0 1.0',
    downloads: [{ url: 'http://example.org/get/1', format: 'CSV' }],
    places: [{ name: 'Fiji', point: null }],
    bbox: [177, -20, -178, -16],
  });
  const microdata = `<div itemscope itemtype="https://schema.org/Dataset">
    <p itemprop="creator" itemscope itemtype="https://schema.org/Organization"><b itemprop="name">A lab</b></p>
    <h2 itemprop="name">Well levels</h2></div>`;
  expect(profileOf(microdata)?.title).toBe('Well levels');
});

test.each([
  [{ latitude: '40.1', longitude: 94.6 }, [94.6, 40.1, 94.6, 40.1]],
  [{ box: '42,96 39,92' }, [92, 39, 96, 42]],
  [{ box: '-90 -180 90 180' }, [-180, -90, 180, 90]],
  [{ box: '120 30 121 31' }, null],
  [{ latitude: 40 }, null],
])('the area %j is the box %j', (geo, box) => {
  expect(profileOf(markedPage({ spatialCoverage: { geo } }))?.bbox).toEqual(box);
});

const files = (count: number, ending: string) =>
  range(count)
    .map((at) => `<a href="/f${at}.${ending}">File</a>`)
    .join('');

test.each([
  [
    'a catalogue',
    `<title>Results</title>${'<div itemscope itemtype="http://schema.org/Dataset">One</div>'.repeat(10)}`,
  ],
  ['a list of files', `<title>Monthly data tables</title>${files(60, 'xlsx')}`],
  ['news of a data set', '<title>冰川数据集发布_新闻</title><h1>冰川数据集发布</h1><p>该数据集今日上线。</p>'],
  ['a form', `<title>Grant application form</title>${files(1, 'xlsx')}`],
  [
    'a paper',
    `<title>A dataset of wells</title><meta name="citation_journal_title" content="Wells">${files(1, 'csv')}`,
  ],
  ['broken markup', '<script type="application/ld+json">{"@type": "Dataset",</script>'],
])('%s is no data set', (_kind, html) => {
  expect(profileOf(html)).toBeNull();
});

test('only web addresses become links', () => {
  const dataset = { thumbnailUrl: 'javascript:void(0)', distribution: { contentUrl: 'data:text/html,x' } };
  expect(profileOf(markedPage(dataset))).toMatchObject({ thumbnail: null, downloads: [] });
});

test('markup of any shape gives a profile', () => {
  const keys = [
    'name',
    'description',
    'keywords',
    'license',
    'distribution',
    'spatialCoverage',
    'datePublished',
    'image',
  ];
  const inner = fc.dictionary(
    fc.constantFrom('geo', 'box', 'name', 'url', 'contentUrl'),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const datasets = fc.dictionary(fc.constantFrom(...keys), fc.oneof(inner, fc.jsonValue({ maxDepth: 2 })));
  fc.assert(
    fc.property(datasets, (dataset) => typeof profileOf(markedPage(dataset))?.title === 'string'),
    { seed: 1, numRuns: 150 },
  );
});

test('a trained filter decides in place of the cues, and a trained reader fills fields', async () => {
  const { filter } = await trainFilter(filterExamples('dataset'));
  const examples = readerExamples('table').map((example) => ({
    ...example,
    fields: { 发布机构: example.fields.address },
  }));
  const { reader } = await trainReader(examples);
  const html = DIRECTORIES.table(entryOf(700));
  expect(profileOf(html)).toBeNull();
  const { profile } = createProfiler(SETTINGS, EMPTY_GAZETTEER, { filter, reader }).examine(pageOf(html));
  expect(profile?.publisher).toBe(entryOf(700).address);
});
