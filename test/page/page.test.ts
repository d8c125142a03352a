import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { evidenceIn } from '../../src/page/evidence.js';
import { linksOf } from '../../src/page/links.js';
import { Page } from '../../src/page/page.js';
import { readPage } from '../../src/page/read.js';
import { MAX_DEPTH } from '../../src/page/tree.js';

const url = 'http://example.test/a/b.html';

describe('text blocks', () => {
  test('join inline tags, and leave out scripts and footnote marks', () => {
    const page = new Page(url, '<p>青<b>溪</b>村<sup>[1]</sup>在  \n河边<script>x</script><br>第二行</p>尾');
    expect(page.blocks.map((block) => block.text)).toEqual(['青溪村在 河边', '第二行', '尾']);
  });

  test('know their zone', () => {
    const page = new Page(
      url,
      '<title>题</title><div class="top-nav"><li>菜单</li></div><h1>标题</h1><table><tr><td>格</td></tr></table><p>文</p>',
    );
    expect(page.blocks.map((block) => block.zone)).toEqual(['title', 'chrome', 'heading', 'cell', 'body']);
  });

  test('give the sentence and node of a name', () => {
    const page = new Page(url, '<p>天气好。我们到了<a>青溪村</a>！再走。</p>');
    const evidence = evidenceIn(page.blocks[0], { start: 8, end: 11 }, [{ role: 'target', start: 8, end: 11 }]);
    expect(evidence).toMatchObject({ sentence: '我们到了青溪村！', marks: [{ start: 4, end: 7 }], offset: 4 });
    expect(page.tree[evidence.node].text).toBe('青溪村');
  });
});

test('any markup gives a tree whose numbers nest', () => {
  const piece = fc.constantFrom(
    '<p>',
    '</p>',
    '<td>',
    '<a href=',
    '"',
    '>',
    '<br/>',
    '</div>',
    '<div>',
    '村',
    '<!--',
    '&amp;',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const { tree, blocks } = new Page(url, pieces.join(''));
      tree.forEach((node, at) => {
        expect(node.start).toBe(at);
        expect(node.end).toBe(node.children.at(-1)?.end ?? at);
      });
      for (const block of blocks) expect(block.folded).toHaveLength(block.text.length);
    }),
    { seed: 1 },
  );
});

test('links are absolute, and honour base and nofollow', () => {
  const { tree } = new Page(
    url,
    '<base href="/x/"><a href="c.html#d">村</a><a href="e" rel=nofollow></a><a href="mailto:a"></a>',
  );
  expect(linksOf(tree, url)).toEqual([{ url: 'http://example.test/x/c.html', anchor: '村' }]);
});

test('a page that only forwards has that link', () => {
  const { tree } = new Page(url, `<meta http-equiv="Refresh" content="0; URL='/home/'">`);
  expect(linksOf(tree, url)).toEqual([{ url: 'http://example.test/home/', anchor: '' }]);
});

describe('reading bytes', () => {
  test('a charset given only in a meta tag is used', () => {
    const body = iconv.encode('<meta charset="gb2312"><title>石𬒔村</title>', 'gb18030');
    expect(readPage({ url, body, contentType: 'text/html' }).title).toBe('石𬒔村');
  });

  test.each([
    ['binary', Buffer.from([0x89, 0x50, 0, 0, 1])],
    ['too-deep', Buffer.from('<div>'.repeat(MAX_DEPTH + 1))],
  ])('a page is refused as %s', (reason, body) => {
    expect(() => readPage({ url, body, contentType: null })).toThrow(expect.objectContaining({ reason }));
  });
});
