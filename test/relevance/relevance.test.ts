import { expect, test } from 'vitest';
import { Page } from '../../src/page/page.js';
import { loadLinkCues, scoreLinks } from '../../src/relevance/link-scores.js';
import { relevanceOf } from '../../src/relevance/relevance.js';
import { resolveSettings } from '../../src/settings/settings.js';

const topic = { name: '青溪大学松园宾馆', nameWords: ['青溪大学', '松园宾馆'], aliases: ['老招待所'], term: '西北' };

function judge(title: string, body: string, settings = {}) {
  return relevanceOf(new Page('http://a.example/', `<title>${title}</title>${body}`), topic, resolveSettings(settings));
}

test("the score is the paper's, with its weights of 0.3, 0.3 and 0.4", () => {
  const cosine = (counts: number[]) => {
    const weights = [0.3, 0.3, 0.4];
    const weighted = weights.map((weight, at) => weight * counts[at]);
    return (
      weighted.reduce((sum, each, at) => sum + each * weights[at], 0) / Math.hypot(...weights) / Math.hypot(...weighted)
    );
  };
  const { score, kept } = judge('青溪大学松园宾馆', '<p>青溪大学松园宾馆在青溪大学西北，门朝西北，西北有湖。</p>');
  expect(score).toBeCloseTo(0.6 * cosine([1, 1, 0]) + 0.4 * cosine([2, 1, 3]), 10);
  expect(kept).toBe(true);
});

test.each([
  ['only the term', '西北', '<p>西北有大风。</p>', 'place-not-named'],
  ['only the owner', '青溪大学', '<p>青溪大学西北有湖。</p>', 'place-not-named'],
  [
    'the name only in a menu',
    '西北',
    '<nav>青溪大学松园宾馆</nav><p>西北</p><p>有风</p><p>有雨</p>',
    'place-not-named',
  ],
  ['an alias', '住宿', '<p>老招待所西北有湖。</p>', 'relevant'],
  ['the other script, across tags', '住宿', '<p>青溪大學<b>松園賓館</b></p>', 'relevant'],
  ['the owner and the name apart', '住宿', '<p>松园宾馆由青溪大学经营。</p>', 'relevant'],
])('a page with %s', (_, title, body, reason) => {
  expect(judge(title, body).reason).toBe(reason);
});

test('the threshold can be raised', () => {
  expect(judge('住宿', '<p>老招待所</p>', { threshold: 0.9 })).toMatchObject({
    kept: false,
    reason: 'below-threshold',
  });
});

test('links are scored by text, URL and page; pictures and sign-in pages are left out', () => {
  const links = [
    ['/1', '更多'],
    ['/2', '周边景点'],
    [`/${encodeURIComponent('老招待所')}`, '更多'],
    ['/4', '青溪大学松园宾馆'],
    ['/5.jpg', '青溪大学松园宾馆'],
    ['/5.PPTX?v=2', '青溪大学松园宾馆'],
    ['/5.csv.gz', '青溪大学松园宾馆'],
    ['/6', '登录'],
  ].map(([path, anchor]) => ({ url: `http://a.example${path}`, anchor }));
  const scores = (pageScore: number) =>
    scoreLinks(links, topic, pageScore, loadLinkCues(null)).map(({ score }) => score);
  expect(scores(0.5)).toHaveLength(4);
  expect(scores(0.5)).toEqual([...new Set(scores(0.5))].sort());
  expect(scores(0.9)[0]).toBeGreaterThan(scores(0.5)[0]);
});
