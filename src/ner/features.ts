import { CHARACTER_KINDS, MARK, MAX_RUN_LENGTH } from './characters.js';
import { clusterOf, costOf, type Dictionary, endingClassOf, partOfSpeechOf, placeClassOf } from './dictionary.js';
import { MARGIN, Reading } from './reading.js';

const SLOT_BITS = 20;
/** A few more than the hash gives, as one n-gram's features at its several offsets take neighbouring slots. */
export const SLOT_COUNT = 2 ** SLOT_BITS + 8;
const MAX_FEATURES_PER_CHARACTER = 64;

function slot(template: number, a: number, b: number): number {
  const mixed = Math.imul(a + Math.imul(template, 0x632be5ab), 0x9e3779b1);
  return Math.imul((mixed ^ (mixed >>> 15)) + b, 0x85ebca6b) >>> (32 - SLOT_BITS);
}

export interface FeatureList {
  length: number;
  slots: Int32Array;
  ends: Int32Array;
}

export class Features implements FeatureList {
  length = 0;
  readonly slots = new Int32Array(MAX_RUN_LENGTH * MAX_FEATURES_PER_CHARACTER);
  readonly ends = new Int32Array(MAX_RUN_LENGTH);
  readonly reading: Reading;
  private readonly ahead = new Int32Array(MAX_RUN_LENGTH + 2 * MARGIN);
  private readonly closers = new Int32Array(MAX_RUN_LENGTH + 2 * MARGIN);

  constructor(dictionary: Dictionary) {
    this.reading = new Reading(dictionary);
  }

  extract(text: string, start: number, end: number): void {
    const { reading, slots, ends, ahead, closers } = this;
    reading.read(text, start, end);
    const { units, wordStarts, wordIds, wordFacts, wordsEnd } = reading;
    const { placeFrom, placeTo, placeThrough, endingFrom, endingTo, endingThrough } = reading;
    const { facts: unitFacts } = reading.dictionary;
    this.length = end - start;
    // The nearest generic ending ahead of each word, and the mark that closes its clause.
    let next = 0;
    let closer = wordsEnd;
    ahead[wordsEnd] = 0;
    for (let word = wordsEnd - 1; word >= MARGIN; word--) {
      const last = wordStarts[word + 1] - 1;
      closers[word] = closer;
      if (CHARACTER_KINDS[units[last]] === MARK) {
        next = 0;
        closer = word;
      } else if (endingTo[last] !== 0) next = endingTo[last] << 3;
      else if (units[last] === 0x7684) next = 0;
      else if (next !== 0) next = (next & 7) < 5 ? next + 1 : 0;
      ahead[word] = next;
    }
    let n = 0;
    let opener = MARGIN - 1;
    let bracket = 0;
    for (let word = MARGIN; word < wordsEnd; word++) {
      const from = wordStarts[word];
      const to = wordStarts[word + 1];
      const facts = wordFacts[word];
      const before = wordFacts[word - 1];
      const after = wordFacts[word + 1];
      const size = Math.min(to - from, 5);
      const tag = tagOf(facts);
      const tagBefore = tagOf(before);
      const tagAfter = tagOf(after);
      const isMark = CHARACTER_KINDS[units[from]] === MARK;
      const clauseStart = opener < MARGIN ? MARGIN : wordStarts[opener + 1];
      const clauseEnd = wordStarts[closers[word]];
      const clause = isMark ? 0 : (wordIds[opener] << 16) | wordIds[closers[word]];
      const clauseSize = Math.min(clauseEnd - clauseStart, 12);
      for (let at = from; at < to; at++) {
        const place = (at === from ? 1 : 0) + (at === to - 1 ? 2 : 0);
        const c0 = units[at];
        const l1 = units[at - 1];
        const l2 = units[at - 2];
        const r1 = units[at + 1];
        const r2 = units[at + 2];
        slots[n++] = slot(1, l2, 0);
        slots[n++] = slot(1, l1, 0) + 1;
        slots[n++] = slot(1, c0, 0) + 2;
        slots[n++] = slot(1, r1, 0) + 3;
        slots[n++] = slot(1, r2, 0) + 4;
        slots[n++] = slot(2, l2, l1);
        slots[n++] = slot(2, l1, c0) + 1;
        slots[n++] = slot(2, c0, r1) + 2;
        slots[n++] = slot(2, r1, r2) + 3;
        const k0 = clusterOf(unitFacts[c0]);
        slots[n++] = slot(3, k0, clusterOf(unitFacts[l1]));
        slots[n++] = slot(4, k0, clusterOf(unitFacts[r1]));
        slots[n++] = slot(5, CHARACTER_KINDS[l1] * 64 + CHARACTER_KINDS[c0] * 8 + CHARACTER_KINDS[r1], bracket);
        slots[n++] = slot(6, wordIds[word], 0) + place;
        slots[n++] = slot(7, tag, size * 32 + (costOf(facts) >> 4)) + place;
        slots[n++] = slot(8, tag, tagBefore) + place;
        slots[n++] = slot(9, tag, tagAfter) + place;
        slots[n++] = slot(10, c0, size) + place;
        slots[n++] = slot(11, clusterOf(facts), size) + place;
        slots[n++] = slot(12, ahead[word], partOfSpeechOf(facts)) + place;
        slots[n++] = slot(13, placeFrom[at], placeTo[at - 1]) + place;
        slots[n++] = slot(14, placeTo[at], placeFrom[at + 1]) + place;
        slots[n++] = slot(15, placeThrough[at], endingThrough[at]) + place;
        slots[n++] = slot(16, endingTo[at], endingFrom[at + 1]) + place;
        slots[n++] = slot(17, endingTo[at - 1], endingFrom[at]) + place;
        slots[n++] = slot(18, placeTo[at], endingFrom[at + 1]) + place;
        slots[n++] = slot(19, clause, clauseSize * 4 + (at === clauseStart ? 1 : 0) + (at === clauseEnd - 1 ? 2 : 0));
        if (at === from) {
          slots[n++] = slot(20, wordIds[word - 1], 0);
          slots[n++] = slot(21, wordIds[word - 2], 0);
          slots[n++] = slot(22, wordIds[word + 1], 0);
          slots[n++] = slot(23, clusterOf(before), 0);
          slots[n++] = slot(
            24,
            partOfSpeechOf(before) * 64 + partOfSpeechOf(wordFacts[word - 2]),
            partOfSpeechOf(facts),
          );
          slots[n++] = slot(25, wordIds[word - 1], partOfSpeechOf(facts));
          slots[n++] = slot(26, ahead[word + 1], placeClassOf(facts) * 16 + placeClassOf(before));
          slots[n++] = slot(27, ahead[word], partOfSpeechOf(before));
        }
        if (at === to - 1) {
          slots[n++] = slot(30, wordIds[word + 1], 0);
          slots[n++] = slot(31, wordIds[word + 2], 0);
          slots[n++] = slot(32, wordIds[word - 1], 0);
          slots[n++] = slot(33, clusterOf(after), 0);
          slots[n++] = slot(
            34,
            partOfSpeechOf(after) * 64 + partOfSpeechOf(wordFacts[word + 2]),
            partOfSpeechOf(facts),
          );
          slots[n++] = slot(35, wordIds[word + 1], partOfSpeechOf(facts));
          slots[n++] = slot(36, ahead[word + 1], placeClassOf(facts) * 256 + endingTo[at]);
          slots[n++] = slot(37, endingTo[at], partOfSpeechOf(before) * 8 + size);
        }
        ends[at - MARGIN] = n;
      }
      if (isMark) {
        opener = word;
        const unit = units[from];
        if (unit === 0x28 || unit === 0x300a || unit === 0x201c) bracket = unit;
        else if (unit === 0x29 || unit === 0x300b || unit === 0x201d) bracket = 0;
      }
    }
  }
}

function tagOf(facts: number): number {
  return partOfSpeechOf(facts) | (placeClassOf(facts) === 0 ? 0 : 64) | (endingClassOf(facts) === 0 ? 0 : 128);
}
