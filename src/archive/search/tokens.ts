import { labelKey } from '../../page/labels.js';
import { foldText } from '../../text/fold.js';

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]+)|\p{N}+|(?:(?![${UNSPACED}])[\p{L}\p{M}])+`, 'gu');
const MAX_TOKEN_LENGTH = 64;
const MAX_SUFFIXED_LABEL_LENGTH = 10;

/**
 * Words, numbers, and for each Chinese character the pair that it starts; the last of a run stands alone. Any part
 * of a text is then a phrase of its tokens, whatever the word boundaries.
 */
export function tokensOf(text: string): string[] {
  const tokens: string[] = [];
  for (const [run, unspaced] of foldText(text).toLowerCase().matchAll(RUN)) {
    if (unspaced === undefined) {
      tokens.push(run.slice(0, MAX_TOKEN_LENGTH));
      continue;
    }
    let previous = '';
    for (const character of run) {
      if (previous !== '') tokens.push(previous + character);
      previous = character;
    }
    tokens.push(previous);
  }
  return tokens;
}

const ONE_UNSPACED = new RegExp(`^[${UNSPACED}]$`, 'u');

/** The FTS5 phrase that finds a text; null if it has nothing to search for. */
export function phraseOf(text: string, isPrefix: boolean): string | null {
  const tokens = tokensOf(text);
  const last = tokens.at(-1);
  if (last === undefined) return null;
  // On the page, the text's last character may start a pair.
  const isOpen = ONE_UNSPACED.test(last);
  const before = [...(tokens.at(-2) ?? '')];
  if (isOpen && before.length === 2 && before[1] === last && foldText(text).includes(before.join(''))) {
    return `"${tokens.slice(0, -1).join(' ')}"`;
  }
  return `"${tokens.join(' ')}"${isOpen || isPrefix ? ' *' : ''}`;
}

/** A label's key, and the endings that name its kind: 酒店地址 is a 地址. */
export function labelTokens(label: string): string[] {
  const key = labelKey(label).slice(0, MAX_TOKEN_LENGTH);
  if (key.length > MAX_SUFFIXED_LABEL_LENGTH || !/^\p{sc=Han}+$/u.test(key)) return key === '' ? [] : [key];
  const characters = [...key];
  return [key, ...characters.slice(1, -1).map((_, at) => characters.slice(at + 1).join(''))];
}
