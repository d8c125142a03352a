import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMarkup } from '../../src/page/tree.js';
import { compileXPath } from '../../src/page/xpath/compile.js';
import { compileFull } from '../../src/page/xpath/full.js';
import { compileSimple } from '../../src/page/xpath/simple.js';
import { absolutePaths } from '../../src/page/xpath/write.js';

const markup = fc
  .array(
    fc.constantFrom(
      '<a>',
      '<b class="x y">',
      '<b class=" y">',
      '<c id="k">',
      '</a>',
      '</b>',
      '</c>',
      '甲',
      ' 甲 乙\n',
      ' ',
    ),
    {
      maxLength: 150,
      size: 'max',
    },
  )
  .map((pieces) => `<a>${pieces.join('')}</a>`);

const step = fc.oneof(
  fc.constantFrom('/..', '/.'),
  fc
    .tuple(
      fc.constantFrom('/', '//', '/descendant::', '/following-sibling::', '/preceding-sibling::'),
      fc.constantFrom('a', 'b', 'c', '*', 'text()', 'node()'),
      fc.constantFrom(
        '',
        '',
        '[@id]',
        "[@class='x y']",
        "[contains(concat(' ',normalize-space(@class),' '),' y ')]",
        "[normalize-space()='甲 乙']",
        '[normalize-space()]',
        "[starts-with(normalize-space(),'甲 ')]",
        "[contains(.,'乙')]",
      ),
      fc.constantFrom('', '', '[1]', '[2]', '[last()]', '[1][@class]', '[2][1]'),
    )
    .map((parts) => parts.join('')),
);

test('the direct evaluator agrees with fontoxpath', () => {
  let compared = 0;
  const path = fc.tuple(
    fc.constantFrom('//*', '//b', '.', '/a'),
    fc.array(step, { maxLength: 3 }),
    fc.constantFrom('', '', '/@class'),
  );
  fc.assert(
    fc.property(markup, path, fc.nat(), (source, [start, steps, end], pick) => {
      const xpath = start + steps.join('') + end;
      const tree = parseMarkup(source, 'xml');
      const context = tree[pick % tree.length];
      const direct = compileSimple(xpath)?.(tree, context);
      if (direct === undefined) return;
      const numbers = (items) => items.map((item) => item.start ?? `${item.owner.start}@${item.text}`);
      expect(numbers(direct)).toEqual(numbers(compileFull(xpath)(tree, context)));
      if (direct.length > 0) compared++;
    }),
    { seed: 1, numRuns: 800 },
  );
  expect(compared).toBeGreaterThan(150);
});

test('an absolute path selects its node, at any depth', () => {
  const tree = parseMarkup(`<p>一<br>二</p><o:p>三</o:p><a"b>四</a"b><p>${'<i>'.repeat(80)}五`, 'html');
  const pathOf = absolutePaths(tree);
  for (const node of tree.slice(1))
    expect(compileXPath(pathOf(node))(tree).map((found) => found.start)).toEqual([node.start]);
});

test('functions, unions and prefixes work without declarations', () => {
  const tree = parseMarkup('<kml xmlns="urn:k"><gx:when>2020</gx:when><name>甲村</name><name>乙村</name></kml>', 'xml');
  const texts = (xpath: string) => compileXPath(xpath)(tree).map((item) => item.tag ?? item.text);
  expect(texts('count(//name)')).toEqual(['2']);
  expect(texts('//name[position() > 1] | //gx:when')).toEqual(['gx:when', 'name']);
  expect(texts("substring-before(//name[1], '村')")).toEqual(['甲']);
});

test.each(['//td[', '//td[nope(1)]', "doc('file:///etc/hosts')", '$unset', ''])(
  'the bad XPath %s is named',
  (xpath) => {
    expect(() => compileXPath(xpath)).toThrow(`Bad XPath "${xpath}"`);
  },
);
