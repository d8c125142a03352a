import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/text/decode.js';

const text = '名称,所在\n青溪村,江宁区\n';

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', true],
  ['utf-16be', true],
  ['gbk', false],
])('%s, with a byte-order mark: %s', (encoding, addBOM) => {
  expect(decodeText(iconv.encode(text, encoding, { addBOM }))).toBe(text);
});
