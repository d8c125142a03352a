import { labelKey, labelSynonyms } from '../../page/labels.js';
import { foldText } from '../../text/fold.js';
import { tokenise } from '../features/tokens.js';
import { NAMING_CLUES } from './network.js';
import type { Clues } from './page-graph.js';

const MAX_KEY_WORDS = 8;
const LEAST_BEST_FIT = 0.55;

/** The ways in which a page may name one field, each as the hashes of its words' starts. */
export type FieldNames = readonly {
  heads: readonly number[];
  /** How many must be there: `Date` may name a publication date, but 地址 does not name a 地名. */
  least: number;
}[];

/** For each key: itself, and the labels that the word list gives as meaning the same. */
export function labelsOfKeys(keys: readonly string[], lexicons: string | null): string[][] {
  return keys.map((key) => [...new Set([key, ...(labelSynonyms(lexicons).get(labelKey(key)) ?? [])])]);
}

export function fieldNamesOf(spellings: readonly string[]): FieldNames {
  return spellings.map((spelling) => {
    const { heads } = tokenise(foldText(spelling), MAX_KEY_WORDS, true);
    return { heads, least: /\p{sc=Han}/u.test(spelling) ? Math.max(1, heads.length) : 1 };
  });
}

/** `ReaderInput.naming`. */
export function namingOf(clues: readonly Clues[], fields: readonly FieldNames[]): Float32Array {
  const classes = fields.length + 1;
  const naming = new Float32Array(clues.length * classes * NAMING_CLUES);
  const known = new Set(fields.flatMap((names) => names.flatMap(({ heads }) => heads)));
  const isKnown = (head: number): boolean => known.has(head);
  const bestLabels = fields.map(() => ({ at: -1, fit: LEAST_BEST_FIT }));
  for (const [leaf, { label, names }] of clues.entries()) {
    if (!label.heads.some(isKnown) && !names.some(isKnown)) continue;
    for (let field = 0; field < fields.length; field++) {
      const at = (leaf * classes + field + 1) * NAMING_CLUES;
      for (const { heads: name, least } of fields[field]) {
        const inLabel = sharedCount(name, label.heads);
        // `Price` names a price better than `Shipping price` does.
        if (inLabel >= least) naming[at] = Math.max(naming[at], (2 * inLabel) / (name.length + label.heads.length));
        const inNames = sharedCount(name, names);
        if (inNames >= least) naming[at + 1] = Math.max(naming[at + 1], inNames / name.length);
      }
      if (naming[at] > bestLabels[field].fit) bestLabels[field] = { at, fit: naming[at] };
    }
  }
  for (const { at } of bestLabels) if (at >= 0) naming[at + 2] = 1;
  return naming;
}

function sharedCount(name: readonly number[], words: readonly number[]): number {
  let count = 0;
  for (let at = 0; at < name.length; at++) if (words.includes(name[at])) count++;
  return count;
}
