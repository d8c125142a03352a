import { foldText } from '../../text/fold.js';
import { readLexicon } from '../../text/lexicon.js';
import { tokenise } from '../features/tokens.js';
import { NAMING_CLUES } from './network.js';
import type { Clues } from './page-graph.js';

const MAX_KEY_WORDS = 8;

/** The ways in which a page may name one field, each as the hashes of its words' starts. */
export type FieldNames = readonly (readonly number[])[];

/** For each key: itself, and the labels that the word list gives as meaning the same. */
export function labelsOfKeys(keys: readonly string[], lexicons: string | null): string[][] {
  const groups = readLexicon('field-labels.txt', lexicons).map(({ fields }) => fields);
  return keys.map((key) => {
    const folded = foldText(key).toLowerCase();
    return [...new Set([key, ...groups.filter((group) => group.includes(folded)).flat()])];
  });
}

export function fieldNamesOf(spellings: readonly string[]): FieldNames {
  return spellings.map((spelling) => tokenise(foldText(spelling), MAX_KEY_WORDS, true).heads);
}

/** `ReaderInput.naming`. */
export function namingOf(clues: readonly Clues[], fields: readonly FieldNames[]): Float32Array {
  const classes = fields.length + 1;
  const naming = new Float32Array(clues.length * classes * NAMING_CLUES);
  for (const [leaf, { label, names }] of clues.entries()) {
    for (let field = 0; field < fields.length; field++) {
      const at = (leaf * classes + field + 1) * NAMING_CLUES;
      for (const name of fields[field]) {
        const inLabel = sharedCount(name, label.heads);
        // `Price` names a price better than `Shipping price` does.
        if (inLabel > 0) naming[at] = Math.max(naming[at], (2 * inLabel) / (name.length + label.heads.length));
        const inNames = sharedCount(name, names);
        if (inNames > 0) naming[at + 1] = Math.max(naming[at + 1], inNames / name.length);
      }
    }
  }
  return naming;
}

function sharedCount(name: readonly number[], words: readonly number[]): number {
  let count = 0;
  for (let at = 0; at < name.length; at++) if (words.includes(name[at])) count++;
  return count;
}
