import type { Mention } from '../domain/mention.js';
import type { Page } from '../page/page.js';
import { completeColumns } from './columns.js';
import { SureNames } from './sure-names.js';
import type { Tagger } from './tagger.js';

/**
 * The names in each of a page's blocks, with offsets into the block's text. Each block is read alone first; then
 * lists and columns of names are completed, and names that are sure anywhere are found everywhere.
 */
export function tagPage(tagger: Tagger, { blocks }: Page): Mention[][] {
  // Lists and menus repeat a fifth of a page's lines.
  const readings = new Map<string, Mention[]>();
  const mentions = blocks.map(({ text }) => {
    const reading = readings.get(text) ?? tagger.tag(text);
    readings.set(text, reading);
    return reading;
  });
  completeColumns(tagger, blocks, mentions);
  const names = new SureNames(tagger, blocks, mentions);
  return blocks.map((block, index) => names.findIn(block, mentions[index]));
}
