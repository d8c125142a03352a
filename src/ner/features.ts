import * as characters from './characters.js';
import { Clauses } from './clauses.js';
import * as dictionaries from './dictionary.js';
import { MARGIN, Reading } from './reading.js';

// Copied so that V8 can fold them into the loops.
const { CHARACTER_KINDS, MARK, MAX_RUN_LENGTH } = characters;
const { clusterOf, costOf, endingClassOf, partOfSpeechOf, placeClassOf } = dictionaries;

// Any change here changes what a model's weights mean: raise the format's version in model-file.ts with it.

/** Tagging waits mostly on memory: a larger table would leave the processor's cache. */
const SLOT_BITS = 18;
/** A few more than the hash gives, as the variants of one feature take neighbouring slots and share a cache line. */
export const SLOT_COUNT = 2 ** SLOT_BITS + 8;
const MAX_FEATURES_PER_CHARACTER = 64;
const MAX_WORD_FEATURES = 16;
const WORDS_AHEAD = 4;

/** Where the weights of a template with the values `a` and `b` lie. */
function slot(template: number, a: number, b: number): number {
  return Math.imul(Math.imul(a + (template << 22), 0x9e3779b1) ^ b, 0x85ebca6b) >>> (32 - SLOT_BITS);
}

/** The part of speech, and whether the word is in a list of places or of endings. */
function kindOf(facts: number): number {
  return partOfSpeechOf(facts) | (placeClassOf(facts) === 0 ? 0 : 64) | (endingClassOf(facts) === 0 ? 0 : 128);
}

export interface FeatureList {
  /** In characters. */
  length: number;
  slots: Int32Array;
  /** Where each character's slots end. */
  ends: Int32Array;
}

/** The features of one run of text, in buffers that are reused. Each `add…` takes and returns the count so far. */
export class Features implements FeatureList {
  length = 0;
  readonly slots = new Int32Array(MAX_RUN_LENGTH * MAX_FEATURES_PER_CHARACTER);
  readonly ends = new Int32Array(MAX_RUN_LENGTH);
  private readonly reading: Reading;
  private readonly clauses = new Clauses();
  private readonly wordSlots = new Int32Array(MAX_WORD_FEATURES);

  constructor(dictionary: dictionaries.Dictionary) {
    this.reading = new Reading(dictionary);
  }

  extract(text: string, start: number, end: number): void {
    const { reading, slots, ends, wordSlots } = this;
    reading.read(text, start, end);
    this.clauses.find(reading);
    this.length = end - start;
    let count = 0;
    for (let word = MARGIN; word < reading.wordsEnd; word++) {
      const first = reading.wordStarts[word];
      const last = reading.wordStarts[word + 1] - 1;
      const wordCount = this.hashWord(word);
      for (let at = first; at <= last; at++) {
        const position = (at === first ? 1 : 0) + (at === last ? 2 : 0);
        for (let index = 0; index < wordCount; index++) slots[count++] = wordSlots[index] + position;
        count = this.addCharacter(count, at, position, word);
        if (at === first) count = this.addWordStart(count, word);
        if (at === last) count = this.addWordEnd(count, word);
        ends[at - MARGIN] = count;
      }
    }
  }

  /** What all characters of a word share. */
  private hashWord(word: number): number {
    const { wordSlots } = this;
    const { units, wordStarts, wordIds, wordFacts } = this.reading;
    const facts = wordFacts[word];
    const kind = kindOf(facts);
    const size = Math.min(wordStarts[word + 1] - wordStarts[word], 5);
    let count = 0;
    wordSlots[count++] = slot(1, wordIds[word], 0);
    wordSlots[count++] = slot(2, kind, kindOf(wordFacts[word - 1]));
    wordSlots[count++] = slot(3, kind, kindOf(wordFacts[word + 1]));
    if (CHARACTER_KINDS[units[wordStarts[word]]] === MARK) return count;
    wordSlots[count++] = slot(4, kind, size * 32 + (costOf(facts) >> 4));
    wordSlots[count++] = slot(5, clusterOf(facts), size);
    wordSlots[count++] = slot(6, this.clauses.endingsAhead[word], partOfSpeechOf(facts));
    wordSlots[count++] = slot(7, wordIds[word], wordIds[word - 1]);
    wordSlots[count++] = slot(8, wordIds[word], wordIds[word + 1]);
    return count;
  }

  private addCharacter(from: number, at: number, position: number, word: number): number {
    const { slots, clauses } = this;
    const { dictionary, units, wordStarts, wordIds, placeFrom, placeTo, placeThrough } = this.reading;
    const { endingFrom, endingTo, endingThrough } = this.reading;
    const left = units[at - 1];
    const unit = units[at];
    const right = units[at + 1];
    const cluster = clusterOf(dictionary.facts[unit]);
    const kinds = CHARACTER_KINDS[left] * 64 + CHARACTER_KINDS[unit] * 8 + CHARACTER_KINDS[right];
    let count = from;
    slots[count++] = slot(10, units[at - 2], 0);
    slots[count++] = slot(10, left, 0) + 1;
    slots[count++] = slot(10, unit, 0) + 2;
    slots[count++] = slot(10, right, 0) + 3;
    slots[count++] = slot(10, units[at + 2], 0) + 4;
    slots[count++] = slot(11, units[at - 2], left);
    slots[count++] = slot(11, left, unit) + 1;
    slots[count++] = slot(11, unit, right) + 2;
    slots[count++] = slot(11, right, units[at + 2]) + 3;
    slots[count++] = slot(12, cluster, clusterOf(dictionary.facts[left]));
    slots[count++] = slot(13, cluster, clusterOf(dictionary.facts[right]));
    slots[count++] = slot(14, kinds, clauses.brackets[word]);
    if (CHARACTER_KINDS[unit] === MARK) return count;
    const clauseStart = wordStarts[clauses.openers[word] + 1];
    const clauseEnd = wordStarts[clauses.closers[word]];
    const marks = (wordIds[clauses.openers[word]] << 16) | wordIds[clauses.closers[word]];
    const clausePosition = (at === clauseStart ? 1 : 0) + (at === clauseEnd - 1 ? 2 : 0);
    slots[count++] = slot(15, marks, Math.min(clauseEnd - clauseStart, 12)) + clausePosition;
    slots[count++] = slot(16, unit, Math.min(wordStarts[word + 1] - wordStarts[word], 5)) + position;
    slots[count++] = slot(17, placeFrom[at], placeTo[at - 1]) + position;
    slots[count++] = slot(18, placeTo[at], placeFrom[at + 1]) + position;
    slots[count++] = slot(19, placeThrough[at], endingThrough[at]) + position;
    slots[count++] = slot(20, endingTo[at], endingFrom[at + 1]) + position;
    slots[count++] = slot(21, endingTo[at - 1], endingFrom[at]) + position;
    slots[count++] = slot(22, placeTo[at], endingFrom[at + 1]) + position;
    return count;
  }

  private addWordStart(from: number, word: number): number {
    const { slots } = this;
    const { units, wordStarts, wordIds, wordFacts } = this.reading;
    const { endingsAhead, closers } = this.clauses;
    if (CHARACTER_KINDS[units[wordStarts[word]]] === MARK) return from;
    const facts = wordFacts[word];
    const before = wordFacts[word - 1];
    let count = from;
    slots[count++] = slot(30, wordIds[word - 2], 0);
    slots[count++] = slot(30, wordIds[word - 1], 0) + 1;
    slots[count++] = slot(30, wordIds[word + 1], 0) + 2;
    slots[count++] = slot(31, clusterOf(before), 0);
    slots[count++] = slot(32, partOfSpeechOf(before) * 64 + partOfSpeechOf(wordFacts[word - 2]), partOfSpeechOf(facts));
    slots[count++] = slot(33, wordIds[word - 1], partOfSpeechOf(facts));
    slots[count++] = slot(34, endingsAhead[word + 1], placeClassOf(facts) * 16 + placeClassOf(before));
    slots[count++] = slot(35, endingsAhead[word], partOfSpeechOf(before));
    for (let next = word + 1; next < closers[word] && next <= word + WORDS_AHEAD; next++) {
      slots[count++] = slot(36, units[wordStarts[next + 1] - 1], 0);
    }
    return count;
  }

  private addWordEnd(from: number, word: number): number {
    const { slots } = this;
    const { units, wordStarts, wordIds, wordFacts, endingTo } = this.reading;
    if (CHARACTER_KINDS[units[wordStarts[word]]] === MARK) return from;
    const facts = wordFacts[word];
    const after = wordFacts[word + 1];
    const ending = endingTo[wordStarts[word + 1] - 1];
    const size = Math.min(wordStarts[word + 1] - wordStarts[word], 5);
    let count = from;
    slots[count++] = slot(30, wordIds[word - 1], 0) + 3;
    slots[count++] = slot(30, wordIds[word + 1], 0) + 4;
    slots[count++] = slot(30, wordIds[word + 2], 0) + 5;
    slots[count++] = slot(31, clusterOf(after), 0) + 1;
    slots[count++] = slot(40, partOfSpeechOf(after) * 64 + partOfSpeechOf(wordFacts[word + 2]), partOfSpeechOf(facts));
    slots[count++] = slot(41, wordIds[word + 1], partOfSpeechOf(facts));
    slots[count++] = slot(42, this.clauses.endingsAhead[word + 1], placeClassOf(facts) * 256 + ending);
    slots[count++] = slot(43, ending, partOfSpeechOf(wordFacts[word - 1]) * 8 + size);
    for (let next = word + 1; next < this.clauses.closers[word] && next <= word + WORDS_AHEAD; next++) {
      slots[count++] = slot(36, units[wordStarts[next + 1] - 1], 0) + 1;
    }
    return count;
  }
}
