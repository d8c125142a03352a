import type { Mention } from '../domain/mention.js';
import type { Page } from '../page/page.js';
import type { Tagger } from './tagger.js';

/** The names in each of a page's blocks, with offsets into the block's text. */
export function tagPage(tagger: Tagger, page: Page): Mention[][] {
  return page.blocks.map((block) => tagger.tag(block.text));
}
