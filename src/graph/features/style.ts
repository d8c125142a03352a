import type { PageNode } from '../../page/tree.js';
import { combine, hashOf, type Tokens, tokenise } from './tokens.js';

export const BOLD = 1;
const ITALIC = 2;
const LINKED = 4;
export const STRUCK = 8;
export const HIDDEN = 16;

/** How an element's text looks, as far as tags and inline styles tell. Style sheets are not read. */
export interface Style {
  /** A sum of the flags above. */
  font: number;
  /** From 1 to 7, as in `<font size>`; 3 is normal. */
  size: number;
  /** 1 inside `<h1>`, and so on; 0 outside headings. */
  heading: number;
  /** The hash of the tags and classes from the root down: equal for elements that a style sheet treats alike. */
  path: number;
  /** The words of its class, id and `itemprop`. */
  names: Tokens;
}

const FONT_OF_TAG = new Map([
  ...['b', 'strong', 'th', 'dt'].map((tag) => [tag, BOLD] as const),
  ...['i', 'em', 'cite', 'address'].map((tag) => [tag, ITALIC] as const),
  ...['s', 'strike', 'del'].map((tag) => [tag, STRUCK] as const),
  ['a', LINKED],
]);
const FONT_OF_STYLE: readonly [RegExp, number][] = [
  [/font-weight: ?(?:bold|[6-9]00)/i, BOLD],
  [/italic|oblique/i, ITALIC],
  [/line-through/i, STRUCK],
  [/display: ?none|visibility: ?hidden/i, HIDDEN],
];
/** The least pixels of sizes 2 to 7. */
const SIZE_STEPS = [11, 13, 17, 21, 28, 40];
const PIXELS_PER_UNIT: Readonly<Record<string, number>> = { px: 1, pt: 4 / 3, em: 16, rem: 16, '%': 0.16 };
const MAX_NAME_WORDS = 8;
const MAX_CLASS_LENGTH = 200;
const NO_NAMES = tokenise('', 0);
const PLAIN: Style = { font: 0, size: 3, heading: 0, path: 0, names: NO_NAMES };

/** The styles of one page's elements, each worked out on first use. */
export class Styles {
  private readonly known = new Map<PageNode, Style>();

  of(element: PageNode): Style {
    const unknown: PageNode[] = [];
    let style = PLAIN;
    for (let node: PageNode | null = element; node; node = node.parent) {
      const found = this.known.get(node);
      if (found) {
        style = found;
        break;
      }
      unknown.push(node);
    }
    for (let at = unknown.length - 1; at >= 0; at--) {
      style = styleInside(unknown[at], style);
      this.known.set(unknown[at], style);
    }
    return style;
  }
}

function styleInside({ tag, attributes }: PageNode, outer: Style): Style {
  const { style, id = '', itemprop = '' } = attributes;
  const classes = attributes.class?.slice(0, MAX_CLASS_LENGTH) ?? '';
  let font = outer.font | (FONT_OF_TAG.get(tag) ?? 0);
  let { size, heading } = outer;
  if (tag.length === 2 && tag[0] === 'h' && tag[1] >= '1' && tag[1] <= '6') {
    heading = Number(tag[1]);
    size = 7 - heading;
    font |= BOLD;
  } else if (tag === 'font' && attributes.size) {
    size = (/^[+-]/.test(attributes.size) ? 3 : 0) + (Number.parseInt(attributes.size, 10) || 3);
  } else if (tag === 'big' || tag === 'small') {
    size += tag === 'big' ? 1 : -1;
  }
  if (style) {
    for (const [pattern, flag] of FONT_OF_STYLE) if (pattern.test(style)) font |= flag;
    const [, amount, unit] = /font-size: ?([\d.]{1,6})(px|pt|r?em|%)/.exec(style) ?? [];
    if (unit) size = 1 + SIZE_STEPS.filter((step) => Number(amount) * PIXELS_PER_UNIT[unit] >= step).length;
  }
  const isNamed = classes !== '' || id !== '' || itemprop !== '';
  return {
    font,
    size: Math.min(7, Math.max(1, size)),
    heading,
    path: combine(combine(outer.path, hashOf(tag)), hashOf(classes)),
    names: isNamed ? tokenise(`${itemprop} ${id} ${classes}`, MAX_NAME_WORDS, true) : NO_NAMES,
  };
}
