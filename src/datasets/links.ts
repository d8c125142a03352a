import { linksOf } from '../page/links.js';
import type { Page } from '../page/page.js';
import { DATASET_PATH } from './recognise.js';
import { searchKey } from './store.js';

const MAX_LINKS = 200;

export function mentionsKeyword(text: string, keyword: string): boolean {
  const key = searchKey(text);
  return searchKey(keyword)
    .split(' ')
    .every((word) => key.includes(word));
}

/** The links that may lead to data sets on the keyword, as those of a portal's list do; best first. */
export function promisingLinks(page: Page, keyword: string): { url: string; score: number }[] {
  return linksOf(page.tree, page.url)
    .map(({ url, anchor }) => {
      const speaksOfData = DATASET_PATH.test(url) || /data|数据|數據|资料|資料/i.test(anchor);
      return { url, score: (mentionsKeyword(anchor, keyword) ? 0.6 : 0) + (speaksOfData ? 0.3 : 0) };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_LINKS);
}
