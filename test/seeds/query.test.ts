import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ToposcoutError } from '../../src/domain/errors.js';
import { EMPTY_GAZETTEER } from '../../src/domain/gazetteer-view.js';
import { withKnownPlace } from '../../src/seeds/known-query.js';
import { parseQuery, queryLabel } from '../../src/seeds/query.js';
import { loadSpatialLexicon } from '../../src/spatial/relations/lexicon.js';
import { reviewWorkspace } from '../support/claims.js';

const lexicon = loadSpatialLexicon(null);
const parse = (text: string, gazetteer = EMPTY_GAZETTEER) => parseQuery(text, lexicon, gazetteer);

test.each(['青溪村+东南', '青溪村＋東南', ' 青溪村\u3000东南 ', '“青溪村” + 东南'])('%s', (text) => {
  expect(parse(text)).toMatchObject({ name: '青溪村', direction: 'SE' });
});

test.each([
  ['', /is empty/],
  [' + ', /is empty/],
  ['+东南', /Put a place before it/],
  ['青溪村+好吃', /not a known spatial term/],
  ['村'.repeat(101), /over 100 characters/],
])('"%s" is refused', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('a leading division picks the namesake, whose aliases come along', async () => {
  const { gazetteer, ids } = await reviewWorkspace([
    { name: '白云观', parent: '西林县' },
    { name: '白云观', parent: '东林县', names: [{ name: '老君庙', kind: 'alias', trust: 'user' }] },
    { name: '机要站', internal: true },
  ]);
  const known = (text: string) => withKnownPlace(parse(text, gazetteer), gazetteer);
  expect(known('东林县 白云观 附近')).toMatchObject({
    qualifier: '东林县',
    term: '附近',
    aliases: ['老君庙'],
    hintIds: [ids.白云观],
  });
  expect(known('白云观')).toMatchObject({ aliases: [], hintIds: [] });
  expect(() => known('机要站+东')).toThrow(/internal/);
});

test('any text gives a one-line query with a name, or a clear refusal', () => {
  const piece = fc.oneof(
    fc.constantFrom('+', '＋', ' ', '东南', '青溪村', '"', '\n', 'A'),
    fc.string({ unit: 'grapheme', maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      let label: string;
      try {
        label = queryLabel(parse(pieces.join('')));
      } catch (error) {
        expect(error).toBeInstanceOf(ToposcoutError);
        return;
      }
      expect(label).not.toMatch(/^\+|\n|^$/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
