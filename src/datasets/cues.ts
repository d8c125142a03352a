import { ToposcoutError } from '../domain/errors.js';
import { labelKey } from '../page/labels.js';
import { foldText } from '../text/fold.js';
import { readLexicon } from '../text/lexicon.js';
import { TEXT_FIELDS, type TextField } from './profile.js';

const CUE_KINDS = ['title', 'hint', 'against', 'self', 'section', 'data-file', 'packed-file', 'document-file'] as const;
type CueKind = (typeof CUE_KINDS)[number];

/** The word lists of this folder. */
export class DatasetCues {
  private readonly words: Record<CueKind, Set<string>>;
  private readonly sections: ReadonlySet<string>;
  private readonly fields = new Map<string, TextField>();

  constructor(lexicons: string | null = null) {
    this.words = groupsOf('dataset-cues.txt', CUE_KINDS, lexicons);
    this.sections = new Set([...this.words.section].map(labelKey));
    const labels = groupsOf('dataset-fields.txt', TEXT_FIELDS, lexicons);
    for (const field of TEXT_FIELDS)
      for (const label of [field, ...labels[field]]) this.fields.set(labelKey(label), field);
  }

  /** Whether a text uses a word of this kind. */
  occursIn(kind: 'title' | 'hint' | 'against' | 'self', text: string): boolean {
    const spaced = ` ${foldText(text)
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')} `;
    return [...this.words[kind]].some((word) => spaced.includes(/^[a-z]/.test(word) ? ` ${word} ` : word));
  }

  isSection(label: string): boolean {
    return this.sections.has(labelKey(label));
  }

  fieldOf(label: string): TextField | null {
    return this.fields.get(labelKey(label)) ?? null;
  }

  kindOfFile(ending: string): 'data-file' | 'packed-file' | 'document-file' | null {
    return (
      (['data-file', 'packed-file', 'document-file'] as const).find((kind) => this.words[kind].has(ending)) ?? null
    );
  }
}

function groupsOf<Kind extends string>(
  fileName: string,
  kinds: readonly Kind[],
  lexicons: string | null,
): Record<Kind, Set<string>> {
  const groups = Object.fromEntries(kinds.map((kind) => [kind, new Set<string>()])) as Record<Kind, Set<string>>;
  for (const { fields, where } of readLexicon(fileName, lexicons)) {
    const [kind, ...words] = fields;
    if (!kinds.includes(kind as Kind)) {
      throw new ToposcoutError('invalid', `${where}: a line must start with one of ${kinds.join(', ')}.`);
    }
    for (const word of words) groups[kind as Kind].add(word.toLowerCase().replaceAll('_', ' '));
  }
  return groups;
}
