import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';

let segmenter: Jieba | undefined;

/** Loaded on first use, as reading jieba's dictionary takes longer than most commands do. */
function loadSegmenter(): Jieba {
  const require = createRequire(import.meta.url);
  const jieba: typeof import('@node-rs/jieba') = require('@node-rs/jieba');
  const { dict }: { dict: Uint8Array } = require('@node-rs/jieba/dict');
  return jieba.Jieba.withDict(dict);
}

/** Cuts a text into words. Punctuation and spaces are kept, so the words join up to the text. */
export function wordsOf(text: string): string[] {
  segmenter ??= loadSegmenter();
  return segmenter.cut(text, true);
}

/** Whether jieba's dictionary holds the text as one word. */
export function isDictionaryWord(text: string): boolean {
  segmenter ??= loadSegmenter();
  return segmenter.cut(text, false).length === 1;
}
