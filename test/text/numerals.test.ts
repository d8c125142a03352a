import fc from 'fast-check';
import { expect, test } from 'vitest';
import { datesIn } from '../../src/text/dates.js';
import { parseNumeral } from '../../src/text/numerals.js';

test.each([
  ['25', 25],
  ['1,200', 1200],
  ['1.5万', 15_000],
  ['十五', 15],
  ['两百', 200],
  ['一百五', 150],
  ['一百零五', 105],
  ['三点五', 3.5],
  ['一万二', 12_000],
  ['廿三', 23],
  ['二〇一九', 2019],
  ['两三', 2.5],
  ['七八十', 75],
  ['半', 0.5],
  ['十百', null],
  ['三点', null],
  ['', null],
])('the numeral %s is %s', (text, value) => {
  expect(parseNumeral(text)).toBe(value);
});

test('every number below ten thousand is read back from its Chinese spelling', () => {
  const spell = (value) =>
    [...String(value).padStart(4, '0')]
      .map((digit, place) => (digit === '0' ? '零' : '零一二三四五六七八九'[digit] + ['千', '百', '十', ''][place]))
      .join('')
      .replace(/^零+|零+$/g, '')
      .replace(/零+/g, '零');
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9999 }), (value) => parseNumeral(spell(value)) === value),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['自2019年3月1日起', ['2019-03-01']],
  ['二〇一九年十二月三十一日', ['2019-12-31']],
  ['二O一九年三月', ['2019-03']],
  ['1987年,1992年5月', ['1987', '1992-05']],
  ['2021/4/9 10:30', ['2021-04-09']],
  ['2021.04.09', ['2021-04-09']],
  ['2021-04-0910:30', ['2021-04-09']],
  ['2021年2月30日', []],
  ['1990年代,距今2000年前,12019年', []],
])('the dates in %s', (text, dates) => {
  expect(datesIn(text).map(({ date }) => date)).toEqual(dates);
});
