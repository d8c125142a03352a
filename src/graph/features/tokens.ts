// Stored models hold these hashes: a change to any of them needs a new model format.

const START = 0x811c9dc5 | 0;
const PRIME = 0x01000193;
const HEAD_LENGTH = 4;
const TAIL_LENGTH = 3;
const FIRST_HAN = 0x3400;
const LAST_HAN = 0x9fff;

export function hashOf(text: string): number {
  let hash = START;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), PRIME);
  return hash >> 1;
}

/** The hash of a pair. Hashes keep to 31 bits, which V8 stores without boxing. */
export function combine(first: number, second: number): number {
  const mixed = Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + Math.imul(second + 1, 0x297a2d39);
  return (mixed ^ (mixed >>> 13)) >> 1;
}

/** The hashes of a text's words. A Chinese character counts as a word, so that pairs of words are its bigrams. */
export interface Tokens {
  words: number[];
  /** Each word's first characters, which make `publisher` and `published` alike; a short word's own hash. */
  heads: number[];
  /** The last characters of the longer words. */
  tails: number[];
}

/** Letters are taken in lower case and all digits as one. With `splitsCase`, `mainPrice` is two words. */
export function tokenise(folded: string, maxWords: number, splitsCase = false): Tokens {
  const tokens: Tokens = { words: [], heads: [], tails: [] };
  let at = 0;
  while (at < folded.length && tokens.words.length < maxWords) {
    let hash = START;
    let head = START;
    let tail = 0;
    const start = at;
    for (let previous = 0; at < folded.length; at++) {
      const unit = folded.charCodeAt(at);
      const letter = letterOf(unit);
      if (letter === 0) break;
      const isHan = letter >= FIRST_HAN && letter <= LAST_HAN;
      if (at > start && (isHan || previous >= FIRST_HAN || (splitsCase && previous >= 97 && unit < 97))) break;
      hash = Math.imul(hash ^ letter, PRIME);
      if (at - start < HEAD_LENGTH) head = hash;
      tail = ((tail << 8) | (letter & 0xff)) & ((1 << (8 * TAIL_LENGTH)) - 1);
      previous = unit;
    }
    if (at === start) {
      at++;
      continue;
    }
    tokens.words.push(hash >> 1);
    tokens.heads.push(head >> 1);
    if (at - start > HEAD_LENGTH) tokens.tails.push(tail);
  }
  return tokens;
}

/** 0 for what parts words. */
function letterOf(unit: number): number {
  if (unit >= 97 && unit <= 122) return unit;
  if (unit >= 65 && unit <= 90) return unit + 32;
  if (unit >= 48 && unit <= 57) return 48;
  return (unit >= 0xc0 && unit < 0x2000) || (unit > 0x3040 && unit < 0xd800) ? unit : 0;
}

/** 0, 1, 2, 3, then one step for each doubling; negative numbers mirror it. */
export function magnitude(count: number): number {
  if (count < 0) return -magnitude(-count);
  return count < 4 ? count : 33 - Math.clz32(count);
}

/** The hash of a text's look, such as `$9.9` or `Aa Aa`: each run of one kind of character counts once. */
export function shapeOf(folded: string, maxRuns: number): number {
  let shape = 0;
  for (let at = 0, runs = 0, previous = 0; at < folded.length && runs < maxRuns; at++) {
    const unit = folded.charCodeAt(at);
    const letter = letterOf(unit);
    const kind = letter === 0 ? unit : letter >= FIRST_HAN ? -1 : letter === 48 ? -2 : letter === unit ? -3 : -4;
    if (kind === previous) continue;
    shape = combine(shape, kind);
    previous = kind;
    runs++;
  }
  return shape;
}
