import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Page } from '../../src/page/page.js';
import { TEXT, textOf } from '../../src/page/tree.js';
import { pageViewHtml } from '../../src/server/page-view.js';

const nodeWith = (page, text) => page.tree.find((node) => node.text.includes(text)).start;

describe('the view of an archived page', () => {
  it('marks a sentence across inline tags', () => {
    const page = new Page('', '<p>村口有桥。 <b>柳泉村</b>在县城\n 以东。再往东是山。</p>');
    const [{ text }] = page.blocks;
    const sentence = '柳泉村在县城 以东。';
    const focus = { node: nodeWith(page, '柳泉村'), offset: text.indexOf(sentence), length: sentence.length };
    const view = new Page('', pageViewHtml(page, focus));
    expect(view.tree.flatMap((node) => (node.tag === 'mark' ? textOf(view.tree, node) : [])).join('')).toBe(sentence);
    expect(view.blocks.at(-1).text).toBe(text);
  });

  it('shows a script only where it is the evidence, and then as text', () => {
    const page = new Page('', '<script>point("<b>", 118.9, 32.1)</script>');
    expect(pageViewHtml(page, null)).not.toContain('118.9');
    expect(pageViewHtml(page, { node: nodeWith(page, '118.9'), length: 5 })).toContain(
      'point(&#34;&#60;b&#62;&#34;, 118.9',
    );
  });

  it('lets no active tag or attribute through, whatever the source', () => {
    const tags = 'script style svg math iframe object form a img title textarea xmp noscript td base meta x"y'.split(
      ' ',
    );
    const piece = fc.oneof(
      fc
        .constantFrom(...tags)
        .map((tag) => `<${tag} onclick="x()" href="javascript:x()" src=//e alt="<i>" colspan='1"on'>`),
      fc.constantFrom(...tags).map((tag) => `</${tag}>`),
      fc.constantFrom('<', '>', '"', '<!--', '&lt;script&gt;', '<![CDATA[<script>]]>', '村。'),
    );
    const focus = fc.record({ node: fc.nat(12), offset: fc.nat(3), length: fc.nat(20) });
    const property = fc.property(
      fc.array(piece, { maxLength: 25 }),
      fc.constantFrom('html', 'xml'),
      focus,
      (pieces, format, at) => {
        const view = new Page('', pageViewHtml(new Page('', pieces.join(''), format), at));
        for (const { tag, attributes } of view.tree.slice(view.tree.findIndex((node) => node.tag === 'body'))) {
          expect([TEXT, 'body', 'div', 'span', 'a', 'td', 'pre', 'mark']).toContain(tag);
          expect(Object.keys(attributes).filter((name) => !['data-node', 'data-tag', 'class'].includes(name))).toEqual(
            [],
          );
        }
      },
    );
    fc.assert(property, { seed: 7, numRuns: 300 });
  });
});
