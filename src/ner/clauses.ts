import { CHARACTER_KINDS, MARK } from './characters.js';
import { CAPACITY, MARGIN, type Reading } from './reading.js';

const DE = '的'.charCodeAt(0);
const OPENING_BRACKETS = [...'(《“'].map((mark) => mark.charCodeAt(0));
const CLOSING_BRACKETS = [...')》”'].map((mark) => mark.charCodeAt(0));
const MAX_WORDS_TO_ENDING = 5;

/** What lies further from a word than its neighbours, up to the marks around it. Arrays are by word, and reused. */
export class Clauses {
  /** The words that are the marks before and after it, or the places just outside the run. */
  readonly openers = new Int32Array(CAPACITY);
  readonly closers = new Int32Array(CAPACITY);
  /** The bracket or quote that it stands in; 0 for none. */
  readonly brackets = new Uint16Array(CAPACITY);
  /** The next generic ending and the words up to it, as one number; 0 for none. It tells where a long name begins. */
  readonly endingsAhead = new Int32Array(CAPACITY);

  find({ units, wordStarts, wordsEnd, endingTo }: Reading): void {
    const { openers, closers, brackets, endingsAhead } = this;
    for (let word = MARGIN, opener = MARGIN - 1, bracket = 0; word < wordsEnd; word++) {
      const unit = units[wordStarts[word]];
      openers[word] = opener;
      brackets[word] = bracket;
      if (CHARACTER_KINDS[unit] !== MARK) continue;
      opener = word;
      if (OPENING_BRACKETS.includes(unit)) bracket = unit;
      else if (CLOSING_BRACKETS.includes(unit)) bracket = 0;
    }
    endingsAhead[wordsEnd] = 0;
    for (let word = wordsEnd - 1, closer = wordsEnd, ahead = 0; word >= MARGIN; word--) {
      const last = wordStarts[word + 1] - 1;
      closers[word] = closer;
      if (CHARACTER_KINDS[units[last]] === MARK) {
        closer = word;
        ahead = 0;
      } else if (endingTo[last] !== 0) {
        ahead = endingTo[last] << 3;
      } else if (ahead !== 0) {
        ahead = units[last] === DE || (ahead & 7) === MAX_WORDS_TO_ENDING ? 0 : ahead + 1;
      }
      endingsAhead[word] = ahead;
    }
  }
}
