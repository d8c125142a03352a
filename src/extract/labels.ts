import { ToposcoutError } from '../domain/errors.js';
import { isNameHeader } from '../spatial/coordinates/tables.js';
import { readLexicon } from '../text/lexicon.js';

const LABEL_ROLES = [
  'name',
  'alias',
  'former',
  'code',
  'start',
  'end',
  'position',
  'history',
  'section',
  'own',
  'fluff',
] as const;
export type LabelRole = (typeof LABEL_ROLES)[number];

const MAX_LABEL_LENGTH = 24;

/** The words of `page-labels.txt`. */
export class Labels {
  private readonly roles = new Map<string, LabelRole>();
  /** Longest first. */
  readonly fluff: readonly string[];

  constructor(userFolder: string | null) {
    const fluff: string[] = [];
    for (const { fields, where } of readLexicon('page-labels.txt', userFolder)) {
      const role = LABEL_ROLES.find((known) => known === fields[0]);
      if (role === undefined) {
        throw new ToposcoutError('invalid', `${where}: a row must start with one of ${LABEL_ROLES.join(', ')}.`);
      }
      // 地址 ends titles, and is a label all the same.
      if (role === 'fluff') fluff.push(...fields.slice(1));
      for (const word of fields.slice(1)) if (role !== 'fluff' || !this.roles.has(word)) this.roles.set(word, role);
    }
    this.fluff = fluff.sort((a, b) => b.length - a.length);
  }

  /** Of a whole block, however it is spaced out (别 名), numbered or punctuated. */
  roleOf(folded: string): LabelRole | null {
    if (folded.length > MAX_LABEL_LENGTH) return null;
    const plain = IS_DECORATED.test(folded) ? folded.replace(DECORATION, '') : folded;
    return this.roles.get(folded) ?? this.roles.get(plain) ?? (isNameHeader(plain) ? 'name' : null);
  }
}

const IS_DECORATED = /[、. :【】辑]/;
const DECORATION = /^[\d一二三四五六七八九十]+[、. ]|\[?编辑\]?$|[ :【】]/g;
