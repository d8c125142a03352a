import { ToposcoutError } from '../../domain/errors.js';
import type { Page } from '../../page/page.js';
import type { ReaderExample } from '../examples.js';
import type { FeatureBags } from '../features/bags.js';
import { combine, hashOf } from '../features/tokens.js';
import type { TypedEdges } from '../network/attention.js';
import { type FieldNames, namingOf } from './naming.js';
import { readerGraphOf } from './page-graph.js';
import { MAX_FIELDS, MAX_KEY_LENGTH } from './reader.js';
import { EXTENTS, type Extent, findValues, valueKey } from './values.js';

const MIN_PAGES = 5;
export const MIN_PAGES_PER_FIELD = 3;

/** An example with its values found among its nodes. It keeps nothing of the page's tree. */
export interface StudiedPage extends ReaderExample {
  bags: FeatureBags;
  edges: TypedEdges;
  naming: Float32Array;
  /** For each leaf: 0 for no field, else one more than its field's number. */
  classes: Int8Array;
  /** For each field. */
  extents: (Extent | 'absent' | 'not-found')[];
}

export function valuesOf({ fields }: ReaderExample, key: string): string[] {
  return Object.hasOwn(fields, key) ? fields[key].filter((value) => valueKey(value) !== '') : [];
}

/** In the order in which the examples first give them. */
export function keysOf(examples: readonly ReaderExample[]): string[] {
  const keysIn = (example: ReaderExample): string[] =>
    Object.keys(example.fields).filter((key) => valuesOf(example, key).length > 0);
  const keys = [...new Set(examples.flatMap(keysIn))];
  if (keys.length > MAX_FIELDS || keys.some(({ length }) => length > MAX_KEY_LENGTH)) {
    const limits = `at most ${MAX_FIELDS} fields, with keys of up to ${MAX_KEY_LENGTH} characters`;
    throw new ToposcoutError('limit', `A reader takes ${limits}. Give fewer or shorter keys.`);
  }
  return keys;
}

export function study(
  page: Page,
  example: ReaderExample,
  keys: readonly string[],
  names: readonly FieldNames[],
): StudiedPage {
  const { leaves, clues, bags, edges } = readerGraphOf(page);
  const classes = new Int8Array(leaves.length);
  const extents = keys.map((key, field) => {
    const values = valuesOf(example, key);
    if (values.length === 0) return 'absent';
    const found = findValues(leaves, values);
    // A node that holds two fields counts as the one on some pages, and as the other on the rest.
    const takesOver = combine(hashOf(example.source), field) % 2 === 0;
    for (const leaf of found?.at ?? []) if (classes[leaf] === 0 || takesOver) classes[leaf] = field + 1;
    return found?.extent ?? 'not-found';
  });
  return { ...example, bags, edges, naming: namingOf(clues, names), classes, extents };
}

export function checkEnough(pages: readonly StudiedPage[], keys: readonly string[]): void {
  if (pages.length < MIN_PAGES || keys.length === 0) {
    const found = pages.length < MIN_PAGES ? `there are ${pages.length}` : 'no page has a field';
    const need = `A reader needs at least ${MIN_PAGES} readable pages with fields`;
    throw new ToposcoutError('invalid', `${need}, but ${found}. Add examples, best from several sites.`);
  }
  for (const [field, key] of keys.entries()) {
    const count = pages.filter(({ extents }) => extents[field] !== 'absent' && extents[field] !== 'not-found').length;
    if (count >= MIN_PAGES_PER_FIELD) continue;
    throw new ToposcoutError(
      'invalid',
      `The text of "${key}" was found on ${count} of the pages, and a field needs ${MIN_PAGES_PER_FIELD}. ` +
        'Give it whole, as the page shows it, or leave the field out.',
    );
  }
}

/** The extent that most pages need. A label is cut if any page had one, as cutting none changes nothing. */
export function extentOf(pages: readonly StudiedPage[], field: number): Extent {
  const [text, afterLabel, line, lineAfterLabel] = EXTENTS.map(
    (extent) => pages.filter(({ extents }) => extents[field] === extent).length,
  );
  // A line that has one text counts as a text, so a few lines are enough to show that the field spans them.
  if (line + lineAfterLabel > (text + afterLabel) / 4) return lineAfterLabel > 0 ? 'line-after-label' : 'line';
  return afterLabel > 0 ? 'after-label' : 'text';
}
