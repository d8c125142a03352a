import { type PageNode, type PageTree, TEXT, UNSEEN_TAGS } from '../page/tree.js';

const PARTING_TAGS = new Set('br p div li tr td th dt dd h1 h2 h3 h4 h5 h6'.split(' '));

/** Unlike XPath's string value, this leaves out scripts and keeps lines apart. */
export function shownText(tree: PageTree, node: PageNode, dropNotes = false): string {
  let text = node.text;
  for (let at = node.start + 1; at <= node.end; at++) {
    const inner = tree[at];
    if (inner.tag === TEXT) text += inner.text;
    else if (UNSEEN_TAGS.has(inner.tag)) at = inner.end;
    else if (dropNotes && text.trim() !== '' && isNote(inner)) break;
    else if (PARTING_TAGS.has(inner.tag)) text += ' ';
  }
  return text;
}

/** Sites colour the words that were searched for, which are part of the value. */
const HIGHLIGHT = /^(?:em|font|mark)$|hl|high|key|red/i;

function isNote({ tag, attributes, children }: PageNode): boolean {
  if (PARTING_TAGS.has(tag) || tag === 'small' || /^\s*[-–|]\s/.test(children[0]?.text ?? '')) return true;
  return (
    attributes.class !== undefined && children.length > 0 && !HIGHLIGHT.test(tag) && !HIGHLIGHT.test(attributes.class)
  );
}
