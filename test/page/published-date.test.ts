import { expect, test } from 'vitest';
import { Page } from '../../src/page/page.js';
import { publishedDate } from '../../src/page/published-date.js';

const HEAD = '<title>青石村通了公路_示例网</title>';
const HEADLINE = '<h1>青石村通了公路</h1>';

test.each([
  ['a meta tag', '<meta property="article:published_time" content="2021-04-09T08:00:00+08:00">', '2021-04-09'],
  ['the meta tag of government sites', '<meta name="PubDate" content="2021年4月9日 10:30">', '2021-04-09'],
  ['JSON-LD', '<script type="application/ld+json">{"datePublished": "2021-04-09"}</script>', '2021-04-09'],
  ['a label', '<div>发布日期：２０２１－０４－０９</div>', '2021-04-09'],
  ['a label in the cell before', '<table><tr><td>成文日期<td>2021-04-09</table>', '2021-04-09'],
  ['a byline', `${HEADLINE}<div>2021-04-09 10:30 来源：示例日报</div>`, '2021-04-09'],
  ['no date of an event', `${HEADLINE}<p>2021年4月9日，公路通车。</p>`, null],
  ['no date of an infobox', `${HEADLINE}<dl><dt>设立<dd>1998年4月9日</dl>`, null],
  ['no date of a list of other articles', '<ul><li>另一条新闻 2021-04-09</ul>', null],
])('takes %s', (_, html, date) => {
  expect(publishedDate(new Page('http://example.org/', HEAD + html))).toBe(date);
});

test('falls back on a web address, but not on the name of a local folder', () => {
  expect(publishedDate(new Page('http://example.org/202104/t20210409_7.html', HEAD))).toBe('2021-04-09');
  expect(publishedDate(new Page('file:///saved/2021-04-09/a.html', HEAD))).toBeNull();
});
