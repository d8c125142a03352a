import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldText, nameKey } from '../../src/text/fold.js';

test.each([
  ['廣東省東莞市', '广东省东莞市'],
  ['陕西省⻄安市⻓安区', '陕西省西安市长安区'],
  ['３１º１４＇Ｎ，０５″', "31º14'N,05″"],
])('%s folds to %s', (text, folded) => {
  expect(foldText(text)).toBe(folded);
});

test('folding keeps offsets, and folding twice changes nothing', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(foldText(text)).toHaveLength(text.length);
      expect(foldText(foldText(text))).toBe(foldText(text));
    }),
    { seed: 1 },
  );
});

test('spellings of one name share a key', () => {
  expect(nameKey('乾潭鎮')).toBe(nameKey(' 乾潭 镇'));
  expect(nameKey('萬科·ＣＩＴＹ')).toBe(nameKey('万科city'));
});
