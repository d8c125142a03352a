import type { Span } from '../domain/mention.js';
import type { TextBlock } from '../page/blocks.js';
import type { Page } from '../page/page.js';
import { type PageNode, TEXT, UNSEEN_TAGS } from '../page/tree.js';

/** A sentence to mark: its text node, and where it stands in that node's block. Without a length, the whole node. */
interface PageFocus {
  node: number;
  offset?: number;
  length?: number;
}

/** No script, frame, form, image or font, from anywhere. The origin stays, so that the app can read clicks. */
export const PAGE_VIEW_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

const KEPT_TAGS = new Set(
  `a article aside b blockquote caption code dd div dl dt em figcaption figure footer h1 h2 h3 h4 h5 h6 header i li
   main nav ol p pre section small span strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/),
);
const INLINE_TAGS = new Set('abbr big button cite del font ins label mark nobr q ruby s time tt var'.split(' '));
const EMPTY_TAGS = new Set(['br', 'hr']);
const DROPPED_TAGS = new Set([...UNSEEN_TAGS, 'meta', 'link', 'base', 'input', 'source']);
const MAX_SOURCE_LENGTH = 5_000;

const STYLE = `
:root{color-scheme:light dark}
body{margin:16px 20px;font:14px/1.7 system-ui,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;overflow-wrap:anywhere}
h1{font-size:20px}h2{font-size:17px}h3,h4,h5,h6{font-size:15px}ul,ol{padding-left:22px;margin:4px 0}p{margin:8px 0}
table{border-collapse:collapse;max-width:100%}td,th{border:1px solid #8884;padding:3px 8px;vertical-align:top}
td:has(table),td:not(:has(span)){border:0;padding:0}
a{color:light-dark(#1f5fa8,#8ab8f0)}pre{white-space:pre-wrap;font-size:12px}
.title{font-weight:600;border-bottom:1px solid #8884;padding-bottom:8px;margin-bottom:12px}
.image{opacity:.6;font-size:12px}.xml{margin-left:14px}.xml::before{content:attr(data-tag) " ";opacity:.55;font-size:12px}
mark,.focus{background:#ffd84d;color:#1a1a1a;border-radius:2px}.focus *{color:inherit}`;

/**
 * The page as plain structure and text. It is written afresh from the tree: nothing of the source is copied but
 * escaped text. Every element and text carries its node number as `data-node`.
 */
export function pageViewHtml(page: Page, focus: PageFocus | null): string {
  const { tree } = page;
  const markedTexts = focus?.length ? markedTextsOf(page.blocks, focus) : new Map<number, string>();
  const parts = [`<!doctype html><meta charset="utf-8"><title>${escaped(page.title)}</title><style>${STYLE}</style>`];
  parts.push('<body>');
  const open: { end: number; tag: string }[] = [];
  for (let at = 1; at < tree.length; at++) {
    while (open.length > 0 && at > open[open.length - 1].end) parts.push(`</${open.pop()?.tag}>`);
    const node = tree[at];
    const isFocus = focus?.node === at && markedTexts.size === 0;
    if (node.tag === TEXT) {
      const html = markedTexts.get(at) ?? escaped(node.text);
      parts.push(html.trim() === '' ? html : `${openingTag('span', node, isFocus ? 'focus' : '')}${html}</span>`);
    } else if (page.format === 'html' && DROPPED_TAGS.has(node.tag)) {
      if (focus && at <= focus.node && focus.node <= node.end) parts.push(sourceOf(tree[focus.node]));
      at = node.end;
    } else if (page.format === 'html' && EMPTY_TAGS.has(node.tag)) {
      parts.push(`<${node.tag}>`);
    } else {
      const [tag, kind] = shownAs(node, page);
      parts.push(openingTag(tag, node, `${kind} ${isFocus ? 'focus' : ''}`.trim()));
      if (node.tag === 'img' && node.attributes.alt) parts.push(`[${escaped(node.attributes.alt)}]`);
      if (isFocus && node.children.length === 0) parts.push(sourceOf(node));
      open.push({ end: node.end, tag });
    }
  }
  return parts.join('');
}

function shownAs({ tag }: PageNode, { format }: Page): [tag: string, kind: string] {
  if (format === 'xml') return ['div', 'xml'];
  if (KEPT_TAGS.has(tag)) return [tag, ''];
  if (tag === 'img') return ['span', 'image'];
  return INLINE_TAGS.has(tag) ? ['span', ''] : ['div', tag === 'title' ? 'title' : ''];
}

function openingTag(tag: string, node: PageNode, classes: string): string {
  let html = `<${tag} data-node="${node.start}"`;
  if (classes !== '') html += ` class="${classes}"`;
  if (classes.includes('xml')) html += ` data-tag="${escaped(node.tag)}"`;
  for (const name of ['colspan', 'rowspan']) {
    if (/^\d{1,3}$/.test(node.attributes[name] ?? '')) html += ` ${name}="${node.attributes[name]}"`;
  }
  return `${html}>`;
}

/** Evidence in a script or an attribute is shown as text. */
function sourceOf(node: PageNode): string {
  const attributes = Object.entries(node.attributes).map(([name, value]) => ` ${name}="${value}"`);
  const source = node.tag === TEXT ? node.text : `<${node.tag}${attributes.join('')}>`;
  return `<pre class="focus">${escaped(source.trim().slice(0, MAX_SOURCE_LENGTH))}</pre>`;
}

/** The HTML of each text node that the sentence runs through. */
function markedTextsOf(blocks: readonly TextBlock[], { node, offset = 0, length = 0 }: PageFocus): Map<number, string> {
  const marked = new Map<number, string>();
  const block = blocks.find(({ pieces }) => pieces.some((piece) => piece.node.start === node));
  block?.pieces.forEach((piece, at) => {
    const text = block.text.slice(piece.offset, block.pieces[at + 1]?.offset);
    const { start, end }: Span = { start: Math.max(0, offset - piece.offset), end: offset + length - piece.offset };
    if (end <= 0 || start >= text.length) return;
    const [before, inside, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)].map(escaped);
    marked.set(piece.node.start, `${before}<mark>${inside}</mark>${after}`);
  });
  return marked;
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
