import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';

/** Equal for two spellings of one label, such as 地址 and `地　址：`. */
export function labelKey(label: string): string {
  return foldText(label)
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toLowerCase();
}

/** By the key of each known label, all the labels that mean the same; the first names them all. */
export type LabelSynonyms = ReadonlyMap<string, readonly string[]>;

const SYNONYMS_BY_FOLDER = new Map<string | null, LabelSynonyms>();

export function labelSynonyms(userFolder: string | null = null): LabelSynonyms {
  const known = SYNONYMS_BY_FOLDER.get(userFolder);
  if (known !== undefined) return known;
  const synonyms = new Map<string, readonly string[]>();
  for (const { fields } of readLexicon('labels.txt', userFolder)) {
    const keys = fields.map(labelKey).filter((key) => key !== '');
    const group = [...new Set([...keys.flatMap((key) => synonyms.get(key) ?? []), ...keys])];
    for (const key of group) synonyms.set(key, group);
  }
  SYNONYMS_BY_FOLDER.set(userFolder, synonyms);
  return synonyms;
}
