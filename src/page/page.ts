import { type TextBlock, textBlocks } from './blocks.js';
import { type PageTree, parseMarkup, parsePlainText, textOf } from './tree.js';

export type PageFormat = 'html' | 'xml' | 'text';

/** A page, parsed once. Text blocks are made on first use, as site rules need only the tree. */
export class Page {
  readonly tree: PageTree;
  private cachedBlocks: TextBlock[] | undefined;
  private cachedTitle: string | undefined;

  constructor(
    readonly url: string,
    source: string,
    readonly format: PageFormat = 'html',
  ) {
    this.tree = format === 'text' ? parsePlainText(source) : parseMarkup(source, format);
  }

  get blocks(): readonly TextBlock[] {
    this.cachedBlocks ??= textBlocks(this.tree);
    return this.cachedBlocks;
  }

  /** The `<title>`, else the first `<h1>`; of plain text, a first line that is no sentence. */
  get title(): string {
    this.cachedTitle ??= this.findTitle();
    return this.cachedTitle;
  }

  private findTitle(): string {
    if (this.format === 'text') {
      const firstLine = this.blocks[0]?.text ?? '';
      return firstLine.length <= MAX_TEXT_TITLE_LENGTH && !firstLine.includes('。') ? firstLine : '';
    }
    const node = this.tree.find(({ tag }) => tag === 'title') ?? this.tree.find(({ tag }) => tag === 'h1');
    return node ? textOf(this.tree, node).slice(0, MAX_TITLE_LENGTH) : '';
  }
}

const MAX_TEXT_TITLE_LENGTH = 100;
const MAX_TITLE_LENGTH = 500;
