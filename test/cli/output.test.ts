import { expect, test } from 'vitest';
import { counted, describeDetail } from '../../src/cli/describe.js';
import { tableLines } from '../../src/cli/output.js';

const headers = ['Id', 'Name', 'Evidence'];
const rows = [
  [1, '青沙窟', '青沙窟位于敦煌市东南。'],
  [2, '白泉', null],
];

test('a table that fits has a line a row', () => {
  expect(tableLines(headers, rows, 80)).toEqual([
    'Id  Name    Evidence',
    '1   青沙窟  青沙窟位于敦煌市东南。',
    '2   白泉',
  ]);
});

test('what does not fit the terminal goes whole under its row', () => {
  expect(tableLines(headers, rows, 30)).toEqual([
    'Id  Name    Evidence',
    '1   青沙窟',
    '    青沙窟位于敦煌市东南。',
    '2   白泉',
  ]);
});

test('counts agree with their nouns', () => {
  expect([0, 1, 2].map((count) => counted(count, 'query', 'queries'))).toEqual(['0 queries', '1 query', '2 queries']);
});

test('a relevance code is put in words, and messages and URLs stay', () => {
  expect(describeDetail('place-not-named; cut short')).toBe('does not name the place; cut short');
  expect(describeDetail('http://a-b.example/c-d')).toBe('http://a-b.example/c-d');
});
